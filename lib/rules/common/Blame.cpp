#include "rules/common/Blame.h"
#include "flow/domain/Provenance.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Activation;
using flow::Handover;

/// Whether the static type of \p Actual tells what \p Pointer leads to.
static bool showsType(const ir::Argument &Actual, const flow::Value &Pointer) {
  if (!Actual.Type)
    return !Actual.Untyped;
  return Pointer.View &&
         layout::hasSubobject(*Pointer.View, Pointer.ViewOffset, *Actual.Type);
}

Blame Blame::within(const Activation &Caller) const {
  Blame Outer = *this;
  if (const Activation *Callee = flow::calleeTowards(Caller, *Holder);
      Callee && Callee->CalledAt->Where.File)
    Outer.Holder = &Caller;
  return Outer;
}

Blame Blame::together(const flow::CallFact &Other) const {
  const Activation *Common = Holder;
  while (Common && Common != Other.In &&
         !flow::calleeTowards(*Common, *Other.In))
    Common = Common->Caller;
  return Common ? within(*Common) : *this;
}

Blame Blame::follow(const flow::Value &Operand, bool ForType) const {
  Blame Outer = *this;
  const Activation *In = Call->In;
  for (const Handover *Step = Operand.Provenance;
       (Step = flow::fromCaller(Step, *In));) {
    // A record may carry a message down. But its lengths and its memory are
    // mostly the state of a program, which no one call decides.
    const bool IsPassed = Step->To == flow::calleeTowards(*Step->From, *In);
    if (!IsPassed && !ForType && !Operand.datatype() && !Operand.operation())
      break;
    Outer.ThroughMember |= !IsPassed && Operand.datatype();
    In = Step->From;
    if (ForType && Step->As && showsType(*Step->As, Operand))
      break;
  }
  return Outer.within(*In);
}

Blame Blame::withIngredient(const flow::Value &Operand,
                            const flow::CallFact &Built) const {
  Blame Outer = *this;
  const Activation *In = Built.In;
  for (const Handover *Step = Operand.Provenance;
       (Step = flow::fromCaller(Step, *In)); In = Step->From)
    // What went to an earlier call, such as an init(), this one cannot change.
    if (Step->To && Step->To == flow::calleeTowards(*Step->From, *Call->In))
      Outer = Outer.within(*Step->From);
  return Outer;
}

Blame Blame::withIngredients(const flow::Value &Type, bool AndNumbers) const {
  // Types may nest without end, and each finding would walk them all.
  constexpr size_t MaxConstructors = 16;
  Blame Outer = *this;
  llvm::SmallSetVector<const flow::CallFact *, 4> Constructors;
  auto Visit = [&](const flow::Value &Part) {
    if (Part.datatype() && Part.datatype()->Built &&
        Constructors.size() < MaxConstructors)
      Constructors.insert(Part.datatype()->Built);
  };
  Visit(Type);
  for (size_t Next = 0; Next < Constructors.size(); ++Next) {
    const flow::CallFact &Built = *Constructors[Next];
    auto Add = [&](const flow::Value &Operand) {
      Visit(Operand);
      if (Operand.datatype() ||
          (AndNumbers && Operand.Kind == flow::Value::Form::Integer))
        Outer = Outer.withIngredient(Operand, Built);
    };
    for (const flow::Argument &Actual : Built.Arguments) {
      Add(Actual);
      llvm::for_each(Actual.Items, Add);
    }
  }
  return Outer;
}

Blame Blame::withElementsOf(const flow::Value &Type) const {
  return withIngredients(Type, /*AndNumbers=*/false);
}

Blame Blame::withLayoutOf(const flow::Value &Type) const {
  return withIngredients(Type, /*AndNumbers=*/true);
}

Blame Blame::with(const flow::Value &Operand) const {
  return follow(Operand, /*ForType=*/false);
}

Blame Blame::withTypeOf(int Position) const {
  const flow::Value &Pointer = Call->Arguments[Position];
  const ir::Argument &Actual = Call->Site->Arguments[Position];
  return showsType(Actual, Pointer) ? *this : follow(Pointer, /*ForType=*/true);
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
  const flow::Value &Operand = Call->Arguments[Position];
  const ir::Argument *Nearest = &Call->Site->Arguments[Position];
  const Activation *In = Call->In;
  for (const Handover *Step = Operand.Provenance;
       (Step = flow::fromCaller(Step, *In)) && Step->To == In && In != Holder;
       In = Step->From) {
    // The caller's name for `n` is none for `n + 1`.
    if (Operand.Kind == flow::Value::Form::Integer &&
        (Step->Number
             ? Step->Number != Operand.Number
             : Nearest->Text.find_first_of("+-*/") != std::string::npos))
      break;
    Nearest = Step->As;
  }
  return *Nearest;
}

std::string Blame::nameOfParameter() const {
  const llvm::StringRef Parameter = Call->routine().Parameters[Position].Name;
  if (!callee())
    return Parameter.str();
  // A wrapper may give one argument to several calls of MPI.
  for (const auto [Index, Actual] : llvm::enumerate(site().Arguments))
    if (&Actual == &written(Position))
      return "argument " + std::to_string(Index + 1);
  return (Parameter + " of " + Call->routine().Name).str();
}

/// Fortran's front end has already dropped the comments.
static std::string withoutFormatting(llvm::StringRef Text, bool IsFortran) {
  std::string Code;
  while (!Text.empty()) {
    if (!IsFortran && Text.consume_front("/*")) {
      Text = Text.split("*/").second;
    } else if (!IsFortran && Text.consume_front("//")) {
      Text = Text.split('\n').second;
    } else {
      if (!llvm::isSpace(Text[0]) && Text[0] != '\\')
        Code += IsFortran ? llvm::toLower(Text[0]) : Text[0];
      Text = Text.drop_front();
    }
  }
  return Code;
}

std::string Blame::subject() const {
  if (Position == mpi::Absent)
    return {};
  // One place may hold several calls, in a macro or behind a wrapper.
  const ir::Argument &Actual = written(Position);
  std::string Text =
      withoutFormatting(Actual.Text, Holder->Function->Owner->IsFortran);
  // And one call may go through a table of buffers.
  if (const flow::Object *Buffer = Call->Arguments[Position].object();
      Actual.Untyped && Buffer && Buffer->Declared &&
      (Buffer->Global || Buffer->CreatedIn == Holder) &&
      Buffer->Declared->Name != Text)
    Text += " to " + Buffer->Declared->Name;
  return nameOfParameter() + " (" + Text + ")";
}

Blame rules::blameForCall(const flow::CallFact &Call) {
  Blame At(Call);
  for (const auto [Position, Expected] :
       llvm::enumerate(Call.routine().Parameters)) {
    const flow::Argument &Actual = Call.Arguments[Position];
    if (Expected.Plays == mpi::Role::Buffer)
      At = At.withTypeOf(Position);
    if (Expected.Type != mpi::ArgumentType::Datatype ||
        Expected.Passed == mpi::Passing::Out)
      continue;
    At = At.with(Actual);
    for (const flow::Operand &Item : Actual.Items)
      At = At.with(Item);
  }
  return At;
}
