// A wrong element or a pointer sent as data is the same fault under a
// predefined type and under a derived one, so both rules report it here.

#ifndef MPITC_RULES_BUFFERS_CLASHES_H
#define MPITC_RULES_BUFFERS_CLASHES_H

#include "rules/buffers/Buffers.h"

namespace mpitc::rules {

/// A finding about \p P, with its cause and its notes.
Finding &reportAt(const Placement &P, Check Id, Level Severity,
                  std::string Message, Reporter &Out);
/// The same, about the member that \p Found lies on.
Finding &reportAt(const Placement &P, Check Id, Level Severity,
                  std::string Message, const Clash &Found,
                  const layout::Type &Memory, Reporter &Out);

/// Reports elements that are not of the scalar type that they lie on.
void reportElements(const Placement &P, const Clash &Found,
                    const layout::Type &Memory, Reporter &Out);
/// Reports bytes or elements on a pointer, a virtual table or an owner.
void reportPointer(const Placement &P, const Clash &Found,
                   const layout::Type &Memory, Reporter &Out);

/// Of the pointer at \p Offset of a record that \p Call moves.
Topic topicOfAddress(const flow::CallFact &Call, int64_t Offset);

Picture depictClash(const Placement &P, const layout::Type &Memory,
                    const Clash &Found);

} // namespace mpitc::rules

#endif // MPITC_RULES_BUFFERS_CLASHES_H
