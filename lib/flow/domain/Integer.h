// Integers as a constant plus a sum of symbols, such as `8 * n + 4`. An unknown
// integer is a symbol of its own, and so is the address of each object, which
// lets `&s.b - &s` cancel to a constant. Equal expressions compare equal.

#ifndef MPITC_FLOW_DOMAIN_INTEGER_H
#define MPITC_FLOW_DOMAIN_INTEGER_H

#include "ir/Unit.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include <limits>
#include <optional>

namespace mpitc::flow {

struct CallFact;
struct Object;
struct Slot;
struct Symbol;
struct Value;

/// Where an unknown comes from, which tells how far a branch on it can be
/// trusted to go both ways. An expression takes the last of its parts' origins.
enum class Origin : uint8_t {
  /// The rank or the size of a communicator.
  Ranks,
  /// The command line, or the result of a system function.
  Input,
  /// A parameter of a function that is analysed without a caller.
  Parameter,
  /// The program may well fix it in a way that we did not see.
  Opaque,
  /// It was known until a budget ran out, or until a loop was widened.
  Merged,
  Widened,
  /// The build fixes it, by the size of a type whose header is absent.
  Unread,
};

struct Term {
  const flow::Symbol *Symbol = nullptr;
  int64_t Times = 0;

  bool operator==(const Term &) const = default;
};

/// Sums are looked up often, and LLVM's hash of a range is slow.
struct TermsInfo : llvm::DenseMapInfo<llvm::ArrayRef<Term>> {
  static unsigned getHashValue(llvm::ArrayRef<Term> Terms) {
    unsigned Hash = 0;
    for (const Term &T : Terms)
      Hash = llvm::DenseMapInfo<uint64_t>::getHashValue(
          (uint64_t(Hash) << 32U |
           uint32_t(reinterpret_cast<uintptr_t>(T.Symbol))) +
          (uint64_t(T.Times) << 20U));
    return Hash;
  }
};

struct Sum {
  /// Never empty; in the order in which the symbols were made.
  llvm::ArrayRef<Term> Terms;
  Origin From = Origin::Opaque;

  // Most sums and tests are made of a new symbol, and are found here sooner
  // than in a table. Only the algebra that has made the sum may use these.
  uint32_t Maker = 0;
  /// The next of the few that end in the same symbol.
  mutable const Sum *Next = nullptr;
  /// The first test of it.
  mutable const flow::Symbol *Test = nullptr;
};

struct Int {
  int64_t Constant = 0;
  const Sum *Symbolic = nullptr;

  bool operator==(const Int &) const = default;
  std::optional<int64_t> known() const {
    return Symbolic ? std::nullopt : std::optional(Constant);
  }
  llvm::ArrayRef<Term> terms() const {
    return Symbolic ? Symbolic->Terms : llvm::ArrayRef<Term>();
  }
  Origin origin() const { return Symbolic ? Symbolic->From : Origin::Ranks; }
  /// The symbol, if the integer is nothing else.
  const Symbol *symbol() const;
};

struct Range {
  static constexpr int64_t Lowest = std::numeric_limits<int64_t>::min();
  static constexpr int64_t Highest = std::numeric_limits<int64_t>::max();

  /// Inclusive; Lowest and Highest stand for no bound.
  int64_t Low = Lowest, High = Highest;

  std::optional<int64_t> single() const {
    return Low == High ? std::optional(Low) : std::nullopt;
  }
};

/// Bits that an integer lost in a conversion or an overflow.
struct Loss {
  /// The value before.
  Int Whole;
  const layout::Type *Into = nullptr;
  const ir::Function *In = nullptr;
  /// The type name of the cast, if the program wrote one.
  const ir::Literal *Cast = nullptr;
  /// The first variable that held the result.
  const ir::Variable *Holder = nullptr;
};

/// An offset into an object; or null and a hash, for a member of any record of
/// some type.
using Field = std::pair<const void *, int64_t>;

struct Symbol {
  enum class Form : uint8_t {
    Plain,
    /// Of Addressed.
    Address,
    /// Of Factors.
    Product,
    /// 1 if Operand is zero, and 0 otherwise.
    IsZero,
    /// 1 if Operand is at most zero, and 0 otherwise.
    IsAtMostZero,
    /// An address, or a distance between objects, cut short as Lost says.
    Truncated,
    /// A constant that did not fit its type, as Lost says.
    Wrapped,
    /// Operand and Second, joined by Operator.
    Operation,
    /// The size of a communicator, and the rank in one whose size is Operand.
    Size,
    Rank,
    /// 1 if the function at Callee returns.
    Returns,
    /// The address of a string literal, whose hash is Operand.
    Text,
  };

  Form Kind = Form::Plain;
  uint32_t Id = 0;
  Range Bounds;
  /// It is a factor of the size of some block, and so no mere flag. Of a
  /// product: it is a term of such a size.
  mutable bool IsDimension = false;
  /// It numbers the iterations of a loop that only its own test ends.
  mutable bool CountsToEnd = false;
  /// It is the address of a global.
  bool IsStatic = false;
  ir::Operator Operator = ir::Operator::Add;
  Int Operand, Second;
  const ir::Callee *Callee = nullptr;
  llvm::ArrayRef<const Symbol *> Factors;
  const Object *Addressed = nullptr;
  Loss *Lost = nullptr;
  /// If it was read from unknown memory: through which pointer, how many bytes,
  /// at which address, and which variable or member.
  mutable const Value *ReadAt = nullptr;
  mutable int64_t ReadSize = 0;
  mutable std::optional<Int> Address;
  mutable Field Source;
  /// When code in sight had last written that; zero if never.
  mutable uint32_t WrittenAt = 0;
  /// The call whose message or status holds it.
  mutable const CallFact *DeliveredBy = nullptr;
  /// The global or member that an unknown handle was read from, and where in
  /// it.
  mutable Slot *ReadFrom = nullptr;
  mutable std::optional<int64_t> SlotOffset;

  Term Once;
  Sum Alone;
  Int value() const { return {0, &Alone}; }
};

inline const Symbol *Int::symbol() const {
  return Constant == 0 && terms().size() == 1 && terms()[0].Times == 1
             ? terms()[0].Symbol
             : nullptr;
}

/// The first symbol of the form \p Wanted among the terms of \p Value.
const Symbol *findSymbol(Int Value, Symbol::Form Wanted);

/// The symbols that \p T multiplies, which last as long as it does.
llvm::ArrayRef<const Symbol *> factorsOf(const Term &T);

using Factors = llvm::SmallVector<const Symbol *, 4>;
/// Those of all terms of \p Value.
Factors allFactors(Int Value);

/// Nothing if the operator is no arithmetic one, or the result is undefined.
std::optional<int64_t> fold(ir::Operator Op, int64_t A, int64_t B);

/// Notes that \p Bytes is the size of a block; see Symbol::IsDimension.
void noteDimensions(Int Bytes);
/// The same, but only of its products.
void noteAxes(Int Bytes);

/// Makes symbols and computes with them. A result that would overflow, or grow
/// past a budget, is a new unknown.
class Algebra {
public:
  /// \p NextId outlives the algebra, so that symbols of several can be mixed.
  Algebra(llvm::BumpPtrAllocator &Memory, uint32_t &NextId)
      : Memory(Memory), NextId(NextId), Id(NextId++) {}

  Symbol &newSymbol(Origin From, Symbol::Form Kind = Symbol::Form::Plain);
  Int unknown(Origin From = Origin::Opaque) { return newSymbol(From).value(); }

  Int add(Int A, Int B) { return addMultiple(A, B, 1); }
  Int subtract(Int A, Int B) { return addMultiple(A, B, -1); }
  /// A + B * Times.
  Int addMultiple(Int A, Int B, int64_t Times);
  Int multiply(Int A, Int B);
  /// Nothing unless \p Divisor divides every term.
  std::optional<Int> divideExactly(Int A, int64_t Divisor);

  /// Numbers for apply(), above those of the operators.
  enum : uint64_t {
    RankOf = 256,
    SizeOf,
    AfterCollective,
    TextAt,
    HeldAt,
    BroadcastAt,
    WhichType,
    NameOf,
    OneOf
  };
  /// Some function, known by the number \p Function, of two integers: the same
  /// symbol each time for the same three.
  Symbol &symbolFor(uint64_t Function, Int A, Int B,
                    Origin AtLeast = Origin::Ranks, Range Bounds = {});
  Int apply(uint64_t Function, Int A, Int B, Origin AtLeast = Origin::Ranks,
            Range Bounds = {}) {
    return symbolFor(Function, A, B, AtLeast, Bounds).value();
  }
  /// \p A, which may be another algebra's, with each factor replaced. Nothing
  /// if \p For has nothing for one.
  std::optional<Int>
  substitute(Int A, llvm::function_ref<std::optional<Int>(const Symbol &)> For);
  /// \p A, supposing that only code in sight writes what it was read from.
  Int ignoringUnseenWrites(Int A, unsigned Depth = 0);
  /// What is read on that supposition, after the write at the time \p
  /// WrittenAt.
  Int heldAt(Int Address, uint32_t WrittenAt, unsigned Depth = 0) {
    return apply(HeldAt, ignoringUnseenWrites(Address, Depth + 1), {WrittenAt});
  }
  /// Whether the two are equal on that supposition.
  bool areAlike(Int A, Int B) {
    return A == B || ignoringUnseenWrites(A) == ignoringUnseenWrites(B);
  }
  /// Whether, on the same supposition, \p A has had its value ever since the
  /// symbol with the id \p Time was made.
  bool isUnchangedSince(Int A, uint32_t Time, unsigned Depth = 0) const;
  /// Whether the two are extents of one array.
  bool areAxes(const Symbol &A, const Symbol &B) const;

  void noteWrite(Field Into) { Written[Into] = NextId++; }
  uint32_t lastWrite(Field Into) const { return Written.lookup(Into); }
  /// \p Kind is Form::IsZero or Form::IsAtMostZero.
  Int test(Symbol::Form Kind, Int Operand);

private:
  const Sum &newSum(llvm::ArrayRef<Term> Terms);
  Int sum(int64_t Constant, llvm::ArrayRef<Term> Terms);
  Int product(const Symbol &A, const Symbol &B);

  llvm::BumpPtrAllocator &Memory;
  uint32_t &NextId;
  const uint32_t Id;
  llvm::DenseMap<Field, uint32_t> Written;
  llvm::DenseMap<llvm::ArrayRef<Term>, const Sum *, TermsInfo> Sums;
  llvm::DenseMap<llvm::ArrayRef<const Symbol *>, const Symbol *> Products;
  llvm::DenseMap<
      std::tuple<uint64_t, int64_t, const Sum *, int64_t, const Sum *>,
      Symbol *>
      Applications;
  llvm::DenseMap<std::tuple<unsigned, int64_t, const Sum *>, const Symbol *>
      Tests;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_DOMAIN_INTEGER_H
