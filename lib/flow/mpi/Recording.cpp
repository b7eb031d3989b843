#include "flow/mpi/Recording.h"

using namespace mpitc;
using namespace mpitc::flow;

Recording::Mark Recording::mark() const {
  return {Facts.Calls.size(), Facts.Handles.size(), Stores.size(),
          Visits.size(), Writes.size()};
}

void Recording::undo(Mark To) {
  Facts.Calls.resize(To.Calls);
  Facts.Handles.resize(To.Handles);
  Stores.resize(To.Stores);
  Visits.resize(To.Visits);
  Writes.resize(To.Writes);
}

void Recording::logWrite(const Activation &In, const Value &To,
                         const Value &Stored, const layout::Type &Type,
                         Domain &Values) {
  const bool IsPointer = Type.Kind == layout::Kind::Pointer;
  if (!IsInitializing && To.object() &&
      (OnlyLogs ? IsPointer || Type.isInteger()
                : To.Number.Symbolic && In.DescribesBlocks))
    Writes.push_back({To, Stored, Type.Size, IsPointer, Values.newId()});
}

void Recording::logUnknownWrite(const Value &To, Domain &Values) {
  if (!To.object())
    return;
  if (!OnlyLogs) {
    for (Write &Logged : Writes)
      if (Logged.To.object() == To.object())
        Logged.Stored = Values.unknown(nullptr);
    return;
  }
  const layout::Type *Held =
      To.View ? layout::leafAt(*To.View, To.ViewOffset).Type : nullptr;
  if (Held && (Held->Kind == layout::Kind::Pointer ||
               Held->Kind == layout::Kind::Owner))
    Writes.push_back({To, Values.unknown(nullptr),
                      Facts.Root->Owner->Machine.Pointer.Size,
                      /*IsPointer=*/true, Values.newId()});
}
