#include "rules/common/Blame.h"
#include "flow/Provenance.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Activation;
using flow::Handover;

/// Whether the static type of \p Given tells what \p Pointer leads to.
static bool showsType(const ir::Argument &Given, const flow::Value &Pointer) {
  if (!Given.Type)
    return !Given.Untyped;
  return Pointer.View &&
         layout::hasSubobject(*Pointer.View, Pointer.ViewOffset, *Given.Type);
}

Blame Blame::within(const Activation &Caller) const {
  Blame Outer = *this;
  if (const Activation *Callee = flow::calleeTowards(Caller, *Holder);
      Callee && Callee->CalledAt->Where.File)
    Outer.Holder = &Caller;
  return Outer;
}

Blame Blame::follow(const flow::Value &Given, bool ForType) const {
  const Activation *In = Call->In;
  for (const Handover *Step = Given.Provenance;
       (Step = flow::fromCaller(Step, *In));) {
    // A record may carry a message down. But its lengths and its memory are
    // mostly the state of a program, which no one call decides.
    if (Step->To != flow::calleeTowards(*Step->From, *In) && !ForType &&
        !Given.datatype() && !Given.operation())
      break;
    In = Step->From;
    if (ForType && Step->As && showsType(*Step->As, Given))
      break;
  }
  return within(*In);
}

Blame Blame::with(const flow::Value &Given) const {
  return follow(Given, /*ForType=*/false);
}

Blame Blame::withTypeOf(int Position) const {
  const flow::Value &Pointer = Call->Arguments[Position];
  const ir::Argument &Given = Call->Site->Arguments[Position];
  return showsType(Given, Pointer) ? *this : follow(Pointer, /*ForType=*/true);
}

Blame Blame::about(int Wrong) const {
  Blame Same = *this;
  Same.Position = Wrong;
  return Same;
}

const Activation *Blame::callee() const {
  return flow::calleeTowards(*Holder, *Call->In);
}

const ir::Argument &Blame::written(int Position) const {
  const flow::Value &Given = Call->Arguments[Position];
  const ir::Argument *Nearest = &Call->Site->Arguments[Position];
  const Activation *In = Call->In;
  for (const Handover *Step = Given.Provenance;
       (Step = flow::fromCaller(Step, *In)) && Step->To == In && In != Holder;
       In = Step->From) {
    // The caller's name for `n` is none for `n + 1`.
    if (Given.Is == flow::Value::Form::Integer &&
        Nearest->Text.find_first_of("+-*/") != std::string::npos)
      break;
    Nearest = Step->As;
  }
  return *Nearest;
}

std::string Blame::subject() const {
  if (Position == mpi::Absent)
    return {};
  const llvm::StringRef Parameter = Call->routine().Parameters[Position].Name;
  if (!callee())
    return Parameter.str();
  // A wrapper may give one argument to several calls of MPI.
  for (const auto [Index, Given] : llvm::enumerate(site().Arguments))
    if (&Given == &written(Position))
      return "argument " + std::to_string(Index + 1);
  return (Parameter + " of " + Call->routine().Name).str();
}

Blame rules::blameForCall(const flow::CallFact &Call) {
  Blame At(Call);
  for (const auto [Position, Expected] :
       llvm::enumerate(Call.routine().Parameters)) {
    const flow::Argument &Given = Call.Arguments[Position];
    if (Expected.Plays == mpi::Role::Buffer)
      At = At.withTypeOf(Position);
    if (Expected.Type != mpi::ArgumentType::Datatype ||
        Expected.Passed == mpi::Passing::Out)
      continue;
    At = At.with(Given);
    for (const flow::Operand &Item : Given.Items)
      At = At.with(Item);
  }
  return At;
}
