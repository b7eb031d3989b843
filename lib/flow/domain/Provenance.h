// Remembers which callers a value came from, so that a fault can be laid at the
// call that chose its buffer and its datatype. It never changes what a value
// is.

#ifndef MPITC_FLOW_DOMAIN_PROVENANCE_H
#define MPITC_FLOW_DOMAIN_PROVENANCE_H

#include "flow/domain/Facts.h"

namespace mpitc::flow {

/// One step of a value on its way down the calls, in a list from the last step
/// to the first.
struct Handover {
  const Activation *From = nullptr;
  /// Both are null if it was left in a member, for any callee to find.
  const Activation *To = nullptr;
  const ir::Argument *As = nullptr;
  const Handover *Earlier = nullptr;
  /// What was passed, if that is an integer. The callee may compute with it.
  std::optional<Int> Number;
};

/// The function that \p Caller has called on the way to \p In; null unless it
/// is one of the callers of \p In.
const Activation *calleeTowards(const Activation &Caller, const Activation &In);

/// The first of the \p Steps that comes from a caller of \p In.
const Handover *fromCaller(const Handover *Steps, const Activation &In);

/// The one that leads further out from \p In; \p A if they lead equally far.
const Handover *outermost(const Handover *A, const Handover *B,
                          const Activation &In);

/// Whether a caller that stores a \p Stored at \p Place may describe a message
/// to a callee with it.
bool describesMessage(const Value &Place, const layout::Type &Stored);

/// The provenance of \p Loaded, an \p Layout that \p In reads through \p
/// Pointer.
const Handover *provenanceOfLoad(const Value &Pointer, const Value &Loaded,
                                 const layout::Type &Layout,
                                 const Activation &In);

} // namespace mpitc::flow

#endif // MPITC_FLOW_DOMAIN_PROVENANCE_H
