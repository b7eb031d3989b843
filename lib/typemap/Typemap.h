// The typemap of an MPI datatype, kept as a tree so that a count of two billion
// costs no more than a count of two. Start with a Factory:
//
//   Factory Make(Machine);
//   const Typemap *Column = Make.vector(4, 1, 2, Make.predefined(Double));
//   Column->bounds(Dialect::Standard).extent();   // 56
//
// Any argument may be unknown. What depends on it is then unknown too, and the
// rest stays known: a vector of unknown stride still has a size and elements.

#ifndef MPITC_TYPEMAP_TYPEMAP_H
#define MPITC_TYPEMAP_TYPEMAP_H

#include "mpi/Predefined.h"
#include "typemap/Number.h"
#include "llvm/ADT/ArrayRef.h"
#include <array>
#include <memory>
#include <vector>

namespace mpitc::typemap {

/// The libraries round extents differently from the standard and from each
/// other, which also moves the elements of the types built on top.
enum class Dialect : uint8_t { Standard, OpenMPI, MPICH };
constexpr std::array<Dialect, 3> AllDialects = {
    Dialect::Standard, Dialect::OpenMPI, Dialect::MPICH};

/// As MPI reports them.
struct Bounds {
  Number Lower, Upper;
  /// The first byte of data, and one past the last. MPICH also counts the
  /// places of members that hold no data; a Shape never does.
  Number TrueLower, TrueUpper;

  Number extent() const { return subtract(Upper, Lower); }
  Number trueExtent() const { return subtract(TrueUpper, TrueLower); }
  bool operator==(const Bounds &) const = default;
};

/// Where the elements of a type lie. All constructors reduce to these forms.
/// Shapes are shared, so a walk must not assume that the tree is small.
struct Shape {
  enum class Form : uint8_t {
    Unknown,
    Empty,
    /// One element at offset 0; never a pair or a marker.
    Element,
    /// Count copies of Child, copy i at i * Stride. Count is never below 1.
    Repeat,
    /// The Parts, in signature order.
    Sequence,
  };

  struct Part {
    Number Offset;
    const Shape *Child = nullptr;
    /// The block's position in the constructor's arrays.
    unsigned Index = 0;

    bool operator==(const Part &) const = default;
  };

  Form Kind = Form::Unknown;
  const mpi::Predefined *Element = nullptr;
  Number Count, Stride;
  const Shape *Child = nullptr;
  std::vector<Part> Parts;

  /// Bytes of data.
  Number Size;
  /// The first byte of data and one past the last; both 0 if there is none.
  Number Begin, End;
  /// The levels below this shape; never above MaxShapeDepth.
  unsigned Depth = 0;
};

/// Walks of a shape recurse, so a deeper nest becomes unknown. A constructor
/// adds about two levels: this allows over two hundred nested constructors, and
/// stays far from the end of a thread's stack.
constexpr unsigned MaxShapeDepth = 512;

/// Owned by its Factory.
struct Typemap {
  /// Set if this is a predefined type itself, not a dup of one.
  const mpi::Predefined *Named = nullptr;
  /// Set if all data is of one predefined type, which may be a pair.
  const mpi::Predefined *Uniform = nullptr;
  /// Whether all dialects give the same shape, lower bound and extent.
  bool Portable = true;
  /// Of a dup, or a type that merely wraps one copy of another: the innermost
  /// type, which MPICH takes it for.
  const Typemap *Original = nullptr;

  const Bounds &bounds(Dialect D) const { return in(D).Limits; }
  const Shape &shape(Dialect D = Dialect::Standard) const {
    return *in(D).Elements;
  }
  Number size() const { return shape().Size; }

  /// The type as one dialect sees it.
  struct Reading {
    const Shape *Elements = nullptr;
    Bounds Limits;
    /// Whether a resize, MPI_LB or MPI_UB set the bound.
    bool LowerMarked = false, UpperMarked = false;
    /// The strictest alignment among the elements.
    Number Align;
    /// The upper bound before it was rounded to the alignment.
    Number Unpadded;
    /// Whether an unknown component may hold markers of its own.
    bool Opaque = false;

    bool operator==(const Reading &) const = default;
  };
  std::array<Reading, AllDialects.size()> Readings;

  const Reading &in(Dialect D) const {
    return Readings[static_cast<size_t>(D)];
  }
};

struct Block {
  Number Length, Displacement;
  const Typemap *Type = nullptr;
};

enum class Order : uint8_t { C, Fortran };

struct SubarrayDimension {
  Number Size, Subsize, Start;
};

enum class Distribution : uint8_t { None, Block, Cyclic };

struct DarrayDimension {
  Number Size;
  Distribution Distributed = Distribution::None;
  /// Whether MPI_DISTRIBUTE_DFLT_DARG stands in place of Argument.
  bool DefaultArgument = true;
  Number Argument;
  Number Processes;
};

/// Builds typemaps and owns them. Arguments that MPI would refuse, such as a
/// negative count, give unknown(). No pointer taken or returned is null.
class Factory {
public:
  explicit Factory(const mpi::Target &Machine);
  ~Factory();

  const Typemap *unknown();
  /// The same pointer for the same type. Unknown for MPI_DATATYPE_NULL.
  const Typemap *predefined(const mpi::Predefined &Type);
  /// Some unknown number, at least one, of \p Old, the first at an unknown
  /// multiple of its extent: an indexed type whose arrays are not known.
  const Typemap *scattered(const Typemap *Old);

  const Typemap *contiguous(Number Count, const Typemap *Old);
  const Typemap *vector(Number Count, Number Length, Number Stride,
                        const Typemap *Old);
  const Typemap *hvector(Number Count, Number Length, Number ByteStride,
                         const Typemap *Old);
  /// These four ignore Block::Type. The _block forms, whose lengths are all
  /// the same, differ from the others only where there is no data.
  const Typemap *indexed(llvm::ArrayRef<Block> Blocks, const Typemap *Old);
  const Typemap *hindexed(llvm::ArrayRef<Block> Blocks, const Typemap *Old);
  const Typemap *indexedBlock(llvm::ArrayRef<Block> Blocks, const Typemap *Old);
  const Typemap *hindexedBlock(llvm::ArrayRef<Block> Blocks,
                               const Typemap *Old);
  const Typemap *structure(llvm::ArrayRef<Block> Blocks);
  const Typemap *subarray(llvm::ArrayRef<SubarrayDimension> Dimensions,
                          Order Storage, const Typemap *Old);
  const Typemap *darray(Number Rank, llvm::ArrayRef<DarrayDimension> Dimensions,
                        Order Storage, const Typemap *Old);
  const Typemap *resized(const Typemap *Old, Number Lower, Number Extent);
  const Typemap *dup(const Typemap *Old);

private:
  struct Store;
  std::unique_ptr<Store> Owned;
};

/// Whether two types of one Factory are built alike, unknown parts in the same
/// places.
bool sameStructure(const Typemap &A, const Typemap &B);

} // namespace mpitc::typemap

#endif // MPITC_TYPEMAP_TYPEMAP_H
