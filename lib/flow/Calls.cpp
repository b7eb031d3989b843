#include "flow/Budgets.h"
#include "flow/Interpreter.h"
#include "flow/Provenance.h"

using namespace mpitc;
using namespace mpitc::flow;
using Form = ir::Call::Form;

bool Interpreter::shouldFollow(const Frame &F, const ir::Function &Callee) {
  const bool Reaches = Shared.Plans.reachesDatatype(&Callee);
  if (!Callee.IsSmall && (!Reaches || OnlyLogs))
    return false;
  if (!Reaches && F.HelperDepth >= budget::HelperDepth && !onlyForwards(Callee))
    return false;
  unsigned Running = 0;
  for (const Activation *A = &F.Active; A; A = A->Caller)
    Running += A->Of == &Callee;
  if (Running >= budget::Recursion)
    return false;
  if (F.Active.Depth >= budget::CallDepth && Reaches)
    Result.Facts.RanOut.Calls += Shared.TooLarge.insert(&Callee).second;
  return F.Active.Depth < budget::CallDepth &&
         !Shared.TooLarge.contains(&Callee);
}

bool Interpreter::follow(Frame &F, const ir::Instruction &I,
                         const ir::Function &Callee, State &S, States &After) {
  const ir::Call &C = F.Function.Calls[I.Entry];
  std::vector<Value> Saved = std::exchange(S.Registers, {});
  State Entry = S;
  const Activation &Active =
      Values.make(Activation{&Callee, &C, &F.Active, F.Active.Depth + 1,
                             S.Taken, I.Type && mayHoldHandle(*I.Type)});
  for (const ir::Argument &Given : C.Arguments) {
    Value &Parameter = Entry.Registers.emplace_back(Saved[Given.Value]);
    Parameter.Passed = true;
    // A caller does not choose what it passes without a word, such as its own
    // variables to a contained procedure.
    if (!Given.Text.empty())
      Parameter.Provenance =
          &Values.make(Handover{&F.Active, &Active, &Given,
                                fromCaller(Parameter.Provenance, F.Active)});
  }

  const bool FromRoot = F.Active.Depth == 0 && !Initializing;
  const Mark Before = mark();
  const uint64_t OuterDeadline = Deadline;
  if (FromRoot)
    Deadline = std::min(Deadline, Steps + budget::CallSteps);
  States Returned = runFunction(Active, std::move(Entry), &F);
  if (FromRoot) {
    const bool RanOut = mustStop();
    Deadline = OuterDeadline;
    if (RanOut) {
      undo(Before);
      Shared.TooLarge.insert(&Callee);
      Result.Facts.RanOut.Calls += Shared.Plans.reachesDatatype(&Callee);
      S.Registers = std::move(Saved);
      return false;
    }
  }

  for (State &Next : Returned) {
    const Value Got = Next.Registers.front();
    Next.Registers =
        &Next == &Returned.back() ? std::exchange(Saved, {}) : Saved;
    if (I.Result != ir::NoRegister)
      Next.Registers[I.Result] =
          Got.Is == Value::Form::Unset ? Values.unknown(I.Type) : Got;
    After.push_back(std::move(Next));
  }
  return true;
}

Value Interpreter::assumeWorst(const ir::Call &C, const layout::Type *Returns,
                               bool MayCommunicate, State &S) {
  const bool ReturnsPointer = Returns && Returns->Is == layout::Kind::Pointer;
  Int Inputs;
  for (const ir::Argument &Given : C.Arguments) {
    const Value V = S.Registers[Given.Value];
    // A search returns a pointer into what it has only read.
    if (ReturnsPointer && V.object() && V.object()->Is == Object::Form::Local)
      Store.edit(S, *V.object()).Exposed = true;
    if (C.Repeatable) {
      const Int Version =
          V.object() ? Store.contents(S, *V.object())->Background.Number
                     : Int{};
      Inputs = Values.Numbers.apply(
          C.Repeatable, Values.Numbers.apply(C.Repeatable, Inputs, Version),
          Values.toInt(V));
    }
    if (Given.Allows == ir::Access::None)
      continue;
    if (Given.Allows != ir::Access::Read)
      noteStore(V, {});
    if (Given.Allows == ir::Access::Write)
      logUnknownWrite(V);
    if (C.Is == Form::OtherMpi && Given.Untyped)
      Store.lose(S, V);
    else if (Given.Allows == ir::Access::WriteScalars &&
             (C.Is == Form::Library || C.Is == Form::OtherMpi))
      Store.forgetMember(S, V);
    else
      Store.expose(S, V, Given.Allows != ir::Access::Read);
  }

  if (C.Is == Form::OtherMpi)
    return Value::integer({});
  if (C.Is == Form::Library && C.Repeatable && Inputs.Symbolic) {
    // Of constants alone, getenv yields input and strcmp a constant unknown
    // here.
    if (Inputs.origin() < Origin::Input)
      Inputs =
          Values.Numbers.apply(C.Repeatable, Inputs, {},
                               ReturnsPointer ? Origin::Input : Origin::Opaque);
    return ReturnsPointer ? Values.toPointer(Value::integer(Inputs))
                          : Value::integer(Inputs);
  }
  if (C.Is == Form::Library)
    return Values.unknown(Returns,
                          C.Arguments.empty() ? Origin::Input : Origin::Opaque);
  Store.forgetShared(S);
  if (MayCommunicate)
    S.History = Values.Numbers.unknown();
  S.KnowsFinalized = S.Finalized;
  return Values.unknown(Returns);
}

void Interpreter::call(Frame &F, const ir::Instruction &I, State S,
                       States &After) {
  const ir::Call &C = F.Function.Calls[I.Entry];
  const ir::Callee *Named =
      C.Is == Form::Direct ? &F.Function.Owner->Callees[C.Callee]
      : C.Is == Form::Indirect && C.Target != ir::NoRegister
          ? S.Registers[C.Target].function()
          : nullptr;
  const ir::Function *Callee = Named ? Named->Linked : nullptr;
  // No result may depend on a unit that a scan need not parse.
  if (Callee && !Shared.Plans.reachesDatatype(Callee) &&
      !callsAllocator(F.Function, I))
    Callee = Named->Body;
  if (Callee && shouldFollow(F, *Callee) && follow(F, I, *Callee, S, After))
    return;

  if (Shared.Plans.reachesDatatype(F.Function, C))
    Result.Visits.emplace_back(&C, nullptr);
  const bool MayCommunicate =
      !Named || !Named->IsDefined || Shared.Plans.reachesDatatype(Callee);
  // A virtual call names the function that its target overrides.
  if (!Named && C.Callee != ir::NoIndex)
    Named = &F.Function.Owner->Callees[C.Callee];
  if ((C.Is == Form::Direct || C.Is == Form::Indirect) &&
      Shared.Whole.isOutOfSight(Named))
    S.Unseen = std::max(S.Unseen, llvm::any_of(C.Arguments,
                                               [](const ir::Argument &Given) {
                                                 return Given.Allows ==
                                                        ir::Access::Write;
                                               })
                                      ? UnseenCode::HadObjects
                                      : UnseenCode::Ran);
  const std::optional<Value> Got =
      C.Is == Form::Mpi ? callMpi(F, C, S)
                        : assumeWorst(C, I.Type, MayCommunicate, S);
  if (!Got)
    return;
  if (I.Result != ir::NoRegister)
    S.Registers[I.Result] = *Got;
  After.push_back(std::move(S));
}
