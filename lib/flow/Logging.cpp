// The log of stores, for Allocations.h and Samples.h.

#include "flow/Budgets.h"
#include "flow/Interpreter.h"

using namespace mpitc;
using namespace mpitc::flow;

std::vector<Write> Interpreter::runForWrites() && {
  OnlyLogs = true;
  Deadline = budget::ThriftSteps;
  State Entry{.Epoch = Values.newId()};
  for (const layout::Type *Type : Root.Parameters)
    Entry.Registers.push_back(Values.unknown(Type, Origin::Parameter));
  runUncalled(Root, std::move(Entry));
  return mustStop() || Writes.size() > budget::LoggedWrites
             ? std::vector<Write>()
             : std::move(Writes);
}

Value Interpreter::generalise(const Value &To, const Value &Stored) {
  return OnlyLogs && !Initializing && Stored.known() > 1 && nameOf(To) &&
                 !isLengthOfContainer(To)
             ? Values.unknown(nullptr)
             : Stored;
}

void Interpreter::logWrite(const ir::Function &In, const Value &To,
                           const Value &Stored, const layout::Type &Type) {
  const bool IsPointer = Type.Is == layout::Kind::Pointer;
  if (!Initializing && To.object() &&
      (OnlyLogs ? IsPointer || Type.isInteger()
                : To.Number.Symbolic && Shared.Plans.plan(In).DescribesBlocks))
    Writes.push_back({To, Stored, Type.Size, IsPointer, Values.newId()});
}

void Interpreter::logUnknownWrite(const Value &To) {
  if (!OnlyLogs || !To.object())
    return;
  const layout::Type *Held =
      To.View ? layout::leafAt(*To.View, To.ViewOffset).Is : nullptr;
  if (Held &&
      (Held->Is == layout::Kind::Pointer || Held->Is == layout::Kind::Owner))
    Writes.push_back({To, Values.unknown(nullptr), Types.Machine.Pointer.Size,
                      /*IsPointer=*/true, Values.newId()});
}
