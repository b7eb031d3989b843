#include "flow/mpi/Recording.h"

using namespace mpitc;
using namespace mpitc::flow;

Recording::Mark Recording::mark() const {
  return {Facts.Calls.size(), Facts.Handles.size(), Facts.Memory.size(),
          Stores.size(),      Visits.size(),        Writes.size()};
}

void Recording::undo(Mark To) {
  Facts.Calls.resize(To.Calls);
  Facts.Handles.resize(To.Handles);
  Facts.Memory.resize(To.Memory);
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

void Recording::noteFollowed(const Value &Pointer, const Activation &In,
                             Path PathCondition) {
  if (const Object *Into = Pointer.object(); Into && Into->DeliveredBy)
    Facts.Memory.push_back({MemoryFact::Form::Followed, Into->DeliveredBy, Into,
                            &In, PathCondition});
}

void Recording::noteAccess(const Value &Pointer, std::optional<int64_t> Bytes,
                           Path PathCondition) {
  if (!Operands[0] || !Pointer.object())
    return;
  if (!llvm::is_contained(Operands, Pointer.object())) {
    // A join may have made an unknown pointer of one into an operand.
    Use.IsComplete &= Pointer.object()->Kind != Object::Form::Foreign;
    return;
  }
  const std::optional<int64_t> Offset = Pointer.Number.known();
  const typemap::Number End = typemap::add(Offset, Bytes);
  Use.IsComplete &= End.has_value();
  Use.End = std::max(Use.End, End.value_or(0));
  // A branch may be for another datatype, or another use of the operation.
  if (PathCondition)
    return;
  Use.SureEnd = std::max(Use.SureEnd, End.value_or(0));
  if (Pointer.View && Offset &&
      (*Offset - Pointer.ViewOffset) % Pointer.View->Size == 0 &&
      !llvm::is_contained(Use.Views, Pointer.View))
    Use.Views.push_back(Pointer.View);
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
