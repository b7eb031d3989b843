#include "frontend/flang/lower/Lowering.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::fortran;
using ir::NoRegister;
using ir::Opcode;
using ir::Operator;
using ir::Register;

/// Expressions up to which a procedure is a helper: some twenty lines.
static constexpr size_t SmallProcedureWeight = 200;

ir::Function &UnitLowering::newFunction(llvm::StringRef Name, ir::Span Where) {
  return Output.Functions.emplace_back(
      ir::Function{.Name = Name.str(), .Where = Where, .Owner = &Output});
}

ir::Index UnitLowering::callee(const Procedure &P) {
  const auto [Entry, IsNew] = Known.try_emplace(&P, Output.Callees.size());
  if (IsNew)
    Output.Callees.push_back({.LinkName = P.LinkName,
                              .Identifier = llvm::StringRef(P.Name).lower(),
                              .IsDefined = P.IsDefined,
                              .NameInC = P.NameInC});
  return Entry->second;
}

ir::Index UnitLowering::global(const Entity &E) {
  const ir::Index Position = Output.Globals.size();
  if (const auto [Entry, IsNew] = Known.try_emplace(&E, Position); !IsNew)
    return Entry->second;
  ir::Global &Variable = Output.Globals.emplace_back(ir::Global{
      E.Declared, E.LinkName, E.IsDefined, E.IsCommon, E.IsConstant});
  if (E.IsDefined && (E.Initial || E.IsAllocatable)) {
    ir::Function &Body = newFunction(E.Declared.Name, E.Declared.Declared);
    Body.IsInternal = Body.IsSmall = true;
    ProcedureLowering(*this, Body).initialize(E);
    Variable.Initializer = &Body;
  }
  return Position;
}

const std::string *UnitLowering::aliasOf(llvm::StringRef Text) {
  const bool IsName = !Text.empty() && llvm::all_of(Text, [](char C) {
    return llvm::isAlnum(C) || C == '_';
  });
  return IsName && !mpi::findPredefined(Text.upper())
             ? &Output.Aliases.emplace_back(Text)
             : nullptr;
}

void fortran::lower(const Tree &Source, ir::Unit &Output) {
  UnitLowering Unit(Source, Output);
  for (const Expression &E : Source.Expressions)
    if (E.Kind == Expression::Form::Procedure && E.Callee)
      Unit.Passed.insert(E.Callee->LinkName);
  // Other files may be the only ones to use a module's variable, or all of a
  // COMMON block.
  for (const Entity &E : Source.Entities)
    if ((E.IsDefined || E.IsCommon) && !E.LinkName.empty())
      Unit.global(E);
  for (const Procedure &P : Source.Procedures) {
    if (P.IsSkipped)
      Unit.callee(P);
    if (!P.IsDefined || P.IsSkipped)
      continue;
    ir::Function &Body = Unit.newFunction(P.Name, P.Where);
    Body.Signature = P.Signature;
    Body.IsMain = P.IsMain;
    Body.IsInternal = P.Host;
    Body.IsDispatched = P.IsDispatched;
    Body.Method = P.Method;
    Body.TakesAddresses =
        P.Dummies.size() > 1 &&
        llvm::all_of(llvm::ArrayRef(P.Dummies).take_front(2),
                     [&](const Entity *Dummy) {
                       return Dummy && Dummy->IsByValue &&
                              Dummy->Element == Source.Pointer;
                     });
    Body.IsSmall = P.Weight <= SmallProcedureWeight;
    ProcedureLowering(Unit, Body).lower(P);
    const ir::Index Position = Unit.callee(P);
    Output.Callees[Position].Body = &Body;
  }
}

void ProcedureLowering::initialize(const Entity &Static) {
  if (Static.Initial && !Static.HasDescriptor)
    assign({.Kind = Expression::Form::Designator,
            .Rank = int(Static.Dimensions.size()),
            .Type = Static.Element,
            .Parts = {{&Static}}},
           *Static.Initial);
  B.finish();
}

void ProcedureLowering::forEachShared(
    const Entity &E, Binding &Bound,
    llvm::function_ref<void(Register &, bool)> Visit) {
  Visit(Bound.Address, true);
  if (E.HasDescriptor)
    return;
  Bound.Dimensions.resize(E.Dimensions.size(), {NoRegister, NoRegister});
  for (Dimension &D : Bound.Dimensions) {
    Visit(D.Lower, false);
    Visit(D.Extent, false);
  }
  if (E.IsString)
    Visit(Bound.Length, false);
}

void ProcedureLowering::bindDummies(const Procedure &P) {
  for (const Entity *Dummy : P.Dummies) {
    const Register Input = B.addParameter(Types.Pointer);
    if (Dummy)
      Bindings[Dummy].Address = Input;
  }
  for (const Entity *Dummy : P.Dummies) {
    if (!Dummy || Dummy->HasDescriptor)
      continue;
    Binding &Bound = Bindings[Dummy];
    for (size_t D = 0; Dummy->IsAssumedShape && D < Dummy->Dimensions.size();
         ++D)
      Bound.Dimensions.push_back({NoRegister, B.addParameter(Types.Index)});
    if (Dummy->IsString)
      Bound.Length = B.addParameter(Types.Index);
  }
  if (P.Host)
    for (const Entity *Shared : P.Host->Shared)
      forEachShared(
          *Shared, Bindings[Shared], [&](Register &R, bool IsAddress) {
            R = B.addParameter(IsAddress ? Types.Pointer : Types.Index);
          });
}

void ProcedureLowering::lower(const Procedure &P) {
  Current = &P;
  IsOperation = P.Dummies.size() == 4 && Unit.Passed.contains(P.LinkName);
  bindDummies(P);
  End = B.newLabel();
  statements(P.Body);
  B.place(*End);
  for (const Entity *E : Finalized)
    B.forget(addressOf(*E));
  if (const Entity *Result = P.Result; Result && Result->Dimensions.empty() &&
                                       !Result->HasDescriptor &&
                                       isTracked(Result->Element))
    B.returnWith(B.load(addressOf(*Result), Result->Element));
  else if (Result)
    B.forget(addressOf(*Result));
  B.finish();
}

ir::Builder::Label ProcedureLowering::labelOf(Label At) {
  const auto [Entry, IsNew] = Labels.try_emplace(At);
  if (IsNew)
    Entry->second = B.newLabel();
  return Entry->second;
}

void ProcedureLowering::condition(const Expression *E,
                                  ir::Builder::Label IfTrue,
                                  ir::Builder::Label IfFalse) {
  const bool IsBinary = E && E->Kind == Expression::Form::Binary;
  // This is how `.not.` arrives.
  if (IsBinary && E->Operator == Operator::Xor && numberOf(E->Operands[1]) == 1)
    return condition(E->Operands[0], IfFalse, IfTrue);
  if (!IsBinary ||
      (E->Operator != Operator::And && E->Operator != Operator::Or))
    return B.branch(value(E), IfTrue, IfFalse, E ? E->Written : ir::Span());
  const ir::Builder::Label Second = B.newLabel();
  condition(E->Operands[0], E->Operator == Operator::And ? Second : IfTrue,
            E->Operator == Operator::And ? IfFalse : Second);
  B.place(Second);
  condition(E->Operands[1], IfTrue, IfFalse);
}

void ProcedureLowering::loop(const Statement &S) {
  const ir::Builder::Label Head = B.newLabel(), First = B.newLabel(),
                           After = B.newLabel();
  const layout::Type *Counter =
      S.Target && isTracked(S.Target->Type) ? S.Target->Type : nullptr;
  const Register Last = value(S.Last), Step = value(S.Step);
  const std::optional<int64_t> Known = S.Step ? numberOf(S.Step) : 1;
  // The body must not change the variable, so unknown code does not either.
  const Register Now = B.newRegister();
  if (Counter)
    B.move(Now, value(S.Value));
  B.jump(Head);
  B.place(Head);
  if (Counter)
    B.store(locate(*S.Target).Address, Now, Counter);
  if (Counter && Known) {
    B.branch(B.binary(Operator::LessOrEqual, *Known > 0 ? Now : Last,
                      *Known > 0 ? Last : Now),
             First, After);
  } else {
    condition(S.Target ? nullptr : S.Value, First, After);
  }
  B.place(First);
  statements(S.Body);
  if (Counter)
    B.move(Now, add(Now, Known ? B.integer(*Known) : Step));
  B.jump(Head);
  B.place(After);
}

void ProcedureLowering::withPrivateCopy(const Statement &S) {
  const Expression &Variable = *S.Target;
  const bool IsNumber = Variable.Rank == 0 && isTracked(Variable.Type) &&
                        !Variable.Parts.back().Entity->HasDescriptor;
  const Register Outside = B.newRegister();
  if (IsNumber)
    B.move(Outside, value(&Variable));
  statements(S.Body);
  if (IsNumber)
    B.store(locate(Variable).Address, Outside, Variable.Type);
  else if (Variable.Parts.back().Entity->HasDescriptor)
    point({.Target = &Variable});
  else
    forget(locate(Variable));
}

void ProcedureLowering::statement(const Statement &S) {
  using enum Statement::Form;
  switch (S.Kind) {
  case Declare:
    return declare(*S.Variable);
  case Assign:
    return assign(*S.Target, *S.Value);
  case Point:
    return point(S);
  case Allocate:
    return allocate(S);
  case Deallocate:
    if (const ProcedureLowering::Place Freed = locate(*S.Target);
        Freed.Descriptor != NoRegister) {
      if (Freed.Entity->IsFinalized)
        B.forget(Freed.Address);
      B.release(Freed.Address, S.Target->Written);
      B.store(Freed.Descriptor, B.integer(0), Types.Pointer);
    }
    return;
  case Forget:
    return forget(locate(*S.Target));
  case Reassociate:
    return point({.Target = S.Target});
  case ForgetAll:
    return B.perform({.Kind = Opcode::ForgetAll});
  case Evaluate:
    S.Value->Kind == Expression::Form::Call ? call(*S.Value, S.Around)
                                            : value(S.Value);
    return;
  case If: {
    const ir::Builder::Label Then = B.newLabel(), Else = B.newLabel(),
                             After = B.newLabel();
    condition(S.Value, Then, Else);
    B.place(Then);
    statements(S.Body);
    B.jump(After);
    B.place(Else);
    statements(S.Otherwise);
    return B.place(After);
  }
  case Loop:
    return loop(S);
  case Private:
    return withPrivateCopy(S);
  case Statement::Form::Place:
    return B.place(labelOf(S.At));
  case Jump:
    return B.jump(labelOf(S.At));
  case Return:
    return B.jump(*End);
  case Stop:
    return B.stop();
  }
}

void ProcedureLowering::statements(Statements All) {
  for (const Statement &S : All) {
    const size_t Outer = Temporaries.size();
    statement(S);
    while (Temporaries.size() > Outer)
      B.perform({.Kind = Opcode::Retire, .Entry = Temporaries.pop_back_val()});
  }
}
