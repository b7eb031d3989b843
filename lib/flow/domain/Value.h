// The values that registers and memory hold during the analysis, and the
// objects and datatypes that they point to.

#ifndef MPITC_FLOW_DOMAIN_VALUE_H
#define MPITC_FLOW_DOMAIN_VALUE_H

#include "flow/domain/Assumptions.h"
#include "flow/domain/Integer.h"
#include "ir/Unit.h"
#include "typemap/Typemap.h"

namespace mpitc::flow {

struct Activation;
struct CallFact;
struct MemoryFact;
struct Decision;
struct Handover;
struct Value;

/// What a block out of sight was allocated with; see Allocations.h.
struct PresumedSize {
  /// The same number, in terms of different variables.
  llvm::ArrayRef<Int> Bytes;
  ir::Span Where;
};

/// A piece of memory that pointer arithmetic never leaves.
struct Object {
  enum class Form : uint8_t {
    Local,
    Global,
    Heap,
    /// The elements of a container.
    Storage,
    /// Whatever an unknown pointer leads to. It may be part of a larger object,
    /// or the same memory as another one.
    Foreign,
  };

  Form Kind = Form::Foreign;
  uint32_t Id = 0;
  Int Address;
  /// In bytes. That of container storage changes, and is part of the state.
  std::optional<Int> Size;
  /// What an allocator was asked for that may count in elements, and so holds
  /// where those are bytes.
  std::optional<Int> SizeIfBytes;
  /// What these rest on.
  const Assumption *Assumed = nullptr;
  /// Of a local or a global.
  const ir::Variable *Declared = nullptr;
  const ir::Global *Global = nullptr;
  /// Where it is declared or allocated.
  ir::Span Where;
  const Activation *CreatedIn = nullptr;
  /// The path on which a block is allocated.
  const Decision *CreatedOn = nullptr;
  /// It stands for the elements of a strided Fortran section.
  bool IsStrided = false;
  /// Or for a section that may be contiguous, and then lies in a larger array.
  bool MayBeLarger = false;
  /// How it was last freed, on any path.
  mutable const MemoryFact *Freed = nullptr;
  /// Of a foreign object, once MPI has been given it.
  mutable const PresumedSize *Presumed = nullptr;

  /// The same, of the type that every setter of its `void *` has seen.
  mutable const layout::Type *PresumedView = nullptr;
  mutable ir::Span PresumedAt;
  /// Of one that a join has made: the block that it is on one of the paths.
  const Object *MayBe = nullptr;
  /// The global or member that a new block was first put in.
  mutable const Value *Home = nullptr;
  /// The call that has delivered the pointer to it as data.
  mutable const CallFact *DeliveredBy = nullptr;
  /// Of the storage of a container out of sight, while all paths have seen it
  /// with one size. A pointer to it would not survive its growing. Or of a
  /// root's dummy argument, as it is declared.
  mutable std::optional<Int> SoleSize;
  mutable bool IsResized = false;
  /// Of the storage of a container: it may grow without moving.
  mutable bool HasRoom = false;

  /// Where the unknown pointer to it was read, if that is known.
  const Value *readAt() const {
    return Address.symbol() ? Address.symbol()->ReadAt : nullptr;
  }
};

/// The addresses among the terms of an integer.
struct AddressTerms {
  explicit AddressTerms(Int Number);
  /// Whether it may be far from zero: an address, or a distance between objects
  /// that are known to be separate.
  bool isWide() const { return Weight != 0 || (Added && !AnyForeign); }

  /// One of the objects whose address is added, and one that is subtracted.
  const Object *Added = nullptr, *Subtracted = nullptr;
  /// How many more are added than subtracted.
  int64_t Weight = 0;
  /// A foreign pointer may lead into the same array as any other.
  bool AnyForeign = false;
};

/// One result of a constructor, or a predefined type. Copies of a handle point
/// to the same Datatype.
struct Datatype {
  const typemap::Typemap *Map = nullptr;
  /// Null for a predefined type.
  const CallFact *Built = nullptr;
  /// Set for a predefined type, and for MPI_DATATYPE_NULL.
  const mpi::Predefined *Named = nullptr;
  const Assumption *Assumed = nullptr;
  uint32_t Id = 0;
  /// A displacement, here or further in, involves the address of an object.
  bool HasAddresses = false;
  /// It stands for several different types, and Built is only one of theirs.
  bool IsSummary = false;
  /// Some path commits it, or hands it to code that might.
  mutable bool MayBeCommitted = false;
  /// The program asks for its extent, on which the libraries disagree.
  mutable bool IsExtentProbed = false;

  bool isNull() const { return Named && Named->Means == mpi::Meaning::Null; }
};

struct Value {
  enum class Form : uint8_t {
    /// Never written.
    Unset,
    /// Number. Unknown handles are integers too.
    Integer,
    /// Number bytes into object().
    Pointer,
    Datatype,
    Operation,
    Function,
    /// The ir::Special in Number.
    Special,
    /// The communicator, window, file, request or user operation that
    /// createdBy() returned.
    MpiObject,
    // Only memory holds these, in stretches of any length.
    Zeros,
    /// Unknown; Number tells one unknown content from another.
    Bytes,
  };

  Form Kind = Form::Unset;
  /// An integer that comes from a sizeof, and so may count bytes.
  bool CountsBytes : 1 = false;
  /// One that surely does: a size or the length of a text, never divided.
  bool IsInBytes : 1 = false;
  /// It is a product of unknowns that was computed or kept in 32 bits.
  bool IsNarrowProduct : 1 = false;
  /// The value was passed to a function, so other callers may pass another.
  bool Passed = false;
  /// ViewOffset stands for some element of the member array that is there.
  bool Inexact = false;
  /// For a pointer: it points ViewOffset bytes into a View, which may be one of
  /// an array. The same for an address as an integer. For an offsetof or a
  /// difference of addresses: it names the member at ViewOffset of View.
  int32_t ViewOffset = 0;
  const layout::Type *View = nullptr;
  Int Number;
  const void *Target = nullptr;
  /// Where a constant was written.
  const ir::Literal *SourceLiteral = nullptr;
  /// The one sizeof that it is a multiple of; or that of a predefined handle,
  /// however it has gone into the value.
  const ir::Literal *SizeOf = nullptr;
  /// Null if the function that holds the value has chosen it; see Provenance.h.
  const Handover *Provenance = nullptr;
  const Assumption *Assumed = nullptr;

  static Value integer(Int Number) {
    return {.Kind = Form::Integer, .Number = Number};
  }
  static Value pointer(const Object &To, Int Offset = {}) {
    return {.Kind = Form::Pointer, .Number = Offset, .Target = &To};
  }
  static Value handle(const Datatype &Type) {
    return {.Kind = Form::Datatype, .Target = &Type};
  }

  // Each of these is null or empty for a value of another form.
  const Object *object() const { return target<Object>(Form::Pointer); }
  const Datatype *datatype() const { return target<Datatype>(Form::Datatype); }
  const mpi::Operation *operation() const {
    return target<mpi::Operation>(Form::Operation);
  }
  const ir::Callee *function() const {
    return target<ir::Callee>(Form::Function);
  }
  const CallFact *createdBy() const {
    return target<CallFact>(Form::MpiObject);
  }
  std::optional<int64_t> known() const {
    return Kind == Form::Integer ? Number.known() : std::nullopt;
  }

  bool is(ir::Special Which) const {
    return Kind == Form::Special &&
           Number.Constant == static_cast<int64_t>(Which);
  }
  /// Equal to the program; how the value came about may differ.
  bool equals(const Value &Other) const {
    return Kind == Other.Kind && Number == Other.Number &&
           Target == Other.Target;
  }
  /// Whether its offset is made up; see layout::Type::IsPartial.
  bool isInPartialRecord() const { return View && View->IsPartial; }
  void dropView() {
    View = nullptr;
    ViewOffset = 0;
    Inexact = false;
  }

private:
  template <typename T> const T *target(Form Wanted) const {
    return Kind == Wanted ? static_cast<const T *>(Target) : nullptr;
  }
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_DOMAIN_VALUE_H
