// Fortran may build a type only to hand it to a library, so that no buffer in
// sight shows that it is built from a datatype of C.

#include "rules/common/Wording.h"
#include "rules/handles/Handles.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;

void rules::checkTypesHandedOn(Reporter &Out) {
  llvm::DenseSet<const ir::Call *> Used;
  for (const CallFact *Call : Out.Facts.Calls) {
    Call->forEachPart([&](const flow::Datatype &Part) {
      Used.insert(Part.Built ? Part.Built->Site : nullptr);
    });
    for (const Transfer &T : transfersOf(*Call, Out.numbers()))
      if (T.datatype() && T.datatype()->Built)
        Used.insert(T.datatype()->Built->Site);
  }
  for (const CallFact *Built : Out.Facts.Calls) {
    const int Position = Built->routine().find(mpi::Role::OldType);
    if (Position == mpi::Absent || !unitOf(*Built).IsFortran ||
        Used.contains(Built->Site))
      continue;
    // A handle that outlives its function may be used in sight elsewhere.
    const flow::Object *Holder = Built->find(mpi::Role::NewType)->object();
    if (!Holder || Holder->CreatedIn != Built->In || Built->In->ReturnsHandle)
      continue;
    const flow::Datatype *Old = Built->Arguments[Position].datatype();
    if (Old && Old->Named && Old->Named->Lang == mpi::Language::C)
      Out.report(Blame(*Built).onArgument(Position), Check::ForeignType,
                 Level::Strict,
                 formatv("this type is built from {0}, a C datatype, which "
                         "suits only interoperable data",
                         Old->Named->Name));
  }
}
