// Numbers in terms of the globals and members that hold them, such as
// `8 * (this->grid->n + 1)`. Unlike the symbols of one root, a formula means
// the same in every function.

#ifndef MPITC_FLOW_SUMMARIES_FORMULAS_H
#define MPITC_FLOW_SUMMARIES_FORMULAS_H

#include "flow/domain/Domain.h"
#include "flow/domain/Write.h"
#include "flow/memory/Slots.h"

namespace mpitc::flow {

/// The way to a number, from a global or from the record that holds the
/// pointer.
struct Route {
  struct Step {
    /// From the start, or from where the last step's pointer leads.
    int64_t Offset = 0;
    /// The place as the program has seen it; see Value::View.
    const layout::Type *View = nullptr;
    int32_t ViewOffset = 0;

    bool operator==(const Step &Other) const { return Offset == Other.Offset; }
    std::strong_ordering operator<=>(const Step &Other) const {
      return Offset <=> Other.Offset;
    }
  };

  /// Null to start from the record.
  const ir::Global *Start = nullptr;
  std::vector<Step> Steps;
  /// Of the number.
  int64_t Size = 0;

  auto operator<=>(const Route &) const = default;
};

/// A pointer to the innermost record around \p Member. It is unset for a
/// global, and for an element of an array.
Value startOfRecord(const Value &Member, Domain &Values);

/// Formulas are integers whose symbols stand for routes.
class Formulas {
public:
  /// One number in several ways, as a program may keep copies of its parts.
  using Ways = llvm::SmallVector<Int, 2>;

  /// \p Number as it stands after a function that has made \p Writes, as seen
  /// from \p Record. It uses no slot that \p IsSteady refuses.
  Ways express(Int Number, const Value &Record, llvm::ArrayRef<Write> Writes,
               llvm::function_ref<bool(const SlotName &)> IsSteady,
               Domain &Values);
  /// Nothing unless \p Read gives a number for each route.
  std::optional<Int>
  evaluate(Int Formula,
           llvm::function_ref<std::optional<Int>(const Route &)> Read,
           Algebra &Into) const;

private:
  Int symbolFor(const Route &Way);

  llvm::BumpPtrAllocator Arena;
  uint32_t NextId = 0;
  Algebra Numbers{Arena, NextId};
  std::map<Route, const Symbol *> Symbols;
  llvm::DenseMap<const Symbol *, const Route *> Routes;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_SUMMARIES_FORMULAS_H
