// A type with absolute addresses lies on several objects at once, and any other
// type on one. A Placement is one such part, so that the rules treat both
// alike.

#ifndef MPITC_RULES_COMMON_PLACEMENT_H
#define MPITC_RULES_COMMON_PLACEMENT_H

#include "rules/common/Overlay.h"
#include "rules/common/Transfer.h"

namespace mpitc::rules {

/// Copies of a type at one place in memory. A type whose displacements are
/// addresses has one for each block.
struct Placement {
  const rules::Transfer &Transfer;
  /// A pointer into an object.
  flow::Value At;
  std::optional<flow::Int> ObjectSize;
  const flow::Datatype &Type;
  flow::Value Count;
  flow::Int Copies;
  /// Where the handle of Type is written, if it is a predefined one.
  const ir::Literal *SourceLiteral = nullptr;
  /// How messages call the memory of a block; empty for a whole buffer.
  std::string BlockName;

  std::string name(const Blame &From) const;
  std::string name() const { return name(Transfer.blameForTypes()); }
};

/// The memory as the pointer sees it; nothing if that is not known.
std::optional<Overlay> overlayOf(const Placement &P, flow::Algebra &Numbers);

/// The predefined type of a block, or else as for the whole transfer.
std::string nameOfType(const Placement &P);

/// As findClash(), but none if the variable under the pointer's cast suits, or
/// the type that a Fortran dummy is declared with.
std::optional<Clash> clashOf(const Placement &P, const Overlay &Over,
                             typemap::Dialect In);

/// The operation of a reduction or an accumulate, if it is a predefined one.
const mpi::Operation *operationOf(const flow::CallFact &Call);

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_PLACEMENT_H
