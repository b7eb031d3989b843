// What the rules about buffers share: laying a placement over its memory.

#ifndef MPITC_RULES_PLACEMENT_H
#define MPITC_RULES_PLACEMENT_H

#include "rules/Overlay.h"
#include "rules/Rules.h"

namespace mpitc::rules {

/// The memory as the pointer sees it; nothing if that is not known.
std::optional<Overlay> overlayOf(const Placement &P, flow::Algebra &Numbers);

/// The predefined type of a block, or else as for the whole transfer.
std::string nameOfType(const Placement &P);

Picture depictClash(const Placement &P, const layout::Type &Memory,
                    const Clash &Found);

/// As findClash(), but none if the variable under the pointer's cast suits, or
/// the type that a Fortran dummy is declared with.
std::optional<Clash> clashOf(const Placement &P, const Overlay &Over,
                             typemap::Dialect In);

/// The operation of a reduction or an accumulate, if it is a predefined one.
const mpi::Operation *operationOf(const flow::CallFact &Call);

/// A finding about \p P, with its cause and its notes.
Finding &reportAt(const Placement &P, Check Of, Level How, std::string Message,
                  Reporter &Out);

/// Reports elements that are not of the scalar type that they lie on.
void reportElements(const Placement &P, const Clash &Found,
                    const layout::Type &Memory, Reporter &Out);
/// Reports bytes or elements on a pointer, a virtual table or an owner.
void reportPointer(const Placement &P, const Clash &Found,
                   const layout::Type &Memory, Reporter &Out);

} // namespace mpitc::rules

#endif // MPITC_RULES_PLACEMENT_H
