#include "flow/domain/Provenance.h"

using namespace mpitc;
using namespace mpitc::flow;

const Activation *flow::calleeTowards(const Activation &Caller,
                                      const Activation &In) {
  const Activation *Callee = &In;
  while (Callee->Depth > Caller.Depth + 1)
    Callee = Callee->Caller;
  return Callee->Caller == &Caller ? Callee : nullptr;
}

const Handover *flow::fromCaller(const Handover *Steps, const Activation &In) {
  while (Steps && !calleeTowards(*Steps->From, In))
    Steps = Steps->Earlier;
  return Steps;
}

static unsigned depthOfSource(const Handover *Steps, const Activation *In) {
  while ((Steps = fromCaller(Steps, *In)))
    In = Steps->From;
  return In->Depth;
}

const Handover *flow::outermost(const Handover *A, const Handover *B,
                                const Activation &In) {
  return B && depthOfSource(B, &In) < depthOfSource(A, &In) ? B : A;
}

/// Whoever names a global chooses it, no matter who has set it. But the name of
/// a `void *` chooses nothing.
static bool isChosenByName(const Value &Place, const layout::Type &Held) {
  return Place.object() && Place.object()->Global &&
         !llvm::StringRef(Held.Canonical).ends_with("void *");
}

/// A lambda's body names what it captures, as any code names its variables.
static bool isClosure(const layout::Type &Record) {
  return llvm::StringRef(Record.Canonical).starts_with("(lambda ");
}

bool flow::describesMessage(const Value &Place, const layout::Type &Stored) {
  return Place.object() && Place.object()->Global
             ? !isChosenByName(Place, Stored)
             : Place.View && Place.View->isRecord() && !isClosure(*Place.View);
}

const Handover *flow::provenanceOfLoad(const Value &Pointer,
                                       const Value &Loaded,
                                       const layout::Type &Layout,
                                       const Activation &In) {
  return isChosenByName(Pointer, Layout)
             ? Pointer.Provenance
             : outermost(Pointer.Provenance, Loaded.Provenance, In);
}
