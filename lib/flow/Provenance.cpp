#include "flow/Provenance.h"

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

const Handover *flow::provenanceOfLoad(const Value &Pointer,
                                       const Value &Loaded,
                                       const Activation &In) {
  // Whoever names a global chooses it, no matter who has set it.
  return Pointer.object() && Pointer.object()->Global
             ? Pointer.Provenance
             : outermost(Pointer.Provenance, Loaded.Provenance, In);
}
