#include "rules/Coverage.h"
#include "flow/domain/Budgets.h"
#include "rules/buffers/Buffers.h"

using namespace mpitc;
using namespace mpitc::rules;
using diagnostics::CallCoverage;
using llvm::StringRef;

static StringRef whyUnknown(const flow::Operand &Handle) {
  const flow::Datatype *Type = Handle.datatype();
  if (Type) {
    if (const typemap::Shape &Whole = Type->Map->shape();
        Whole.Count && Whole.Child && Whole.Child->Size && !Whole.Size)
      return "the datatype holds 2^63 bytes or more";
    if (Type->Named || Type->Map->shape().Kind != typemap::Shape::Form::Unknown)
      return {};
    static_assert(flow::budget::ArrayElements == 1024);
    if (Type->Built->routine().Kind == mpi::Action::Struct &&
        Type->Built->known(mpi::Role::Count) > flow::budget::ArrayElements)
      return "the datatype has more than the limit of 1,024 blocks";
    return Type->Built->routine().Kind == mpi::Action::SelectType
               ? "MPI chooses the datatype at run time"
               : "the datatype is built from values that are not known";
  }
  if (Handle.Kind == flow::Value::Form::Unset || Handle.known() == 0)
    return {};
  if (Handle.FromSlot)
    return "the datatype is in a global or member that is set out of sight, or "
           "to different types";
  if (Handle.Number.origin() == flow::Origin::Parameter)
    return "the datatype is a parameter of a function without a known caller";
  return "the datatype comes from code or memory that is not followed";
}

static bool holdsOnlyBytes(const flow::Datatype &Type) {
  const mpi::Predefined *Uniform = Type.Map->Uniform;
  return Uniform && (Uniform->Means == mpi::Meaning::Byte ||
                     Uniform->Means == mpi::Meaning::Packed);
}

static StringRef whyUnknown(const Transfer &T) {
  if (const StringRef Reason = whyUnknown(T.Type); !Reason.empty())
    return Reason;
  const flow::Datatype *Type = T.Type.datatype();
  const mpi::Predefined *Uniform = Type ? Type->Map->Uniform : nullptr;
  // Bytes may lie on any memory, so there is nothing more to know.
  if (!T.movesData() || !T.Buffer || !Type || Type->HasAddresses ||
      holdsOnlyBytes(*Type))
    return {};
  if (T.Buffer->object() && !T.Buffer->View)
    return "the type of the buffer is not known";
  if (T.Buffer->View && T.Buffer->View->withoutArrays().isByte() &&
      !(Uniform && Uniform->storage(unitOf(*T.Call).Machine).Size == 1))
    return "the buffer is one of bytes, which may hold any type";
  return {};
}

/// Empty if the call is resolved on this path.
static StringRef whyUnresolved(const flow::CallFact &Call, Transfers Sides) {
  StringRef Reason;
  auto Consider = [&](StringRef Next) {
    Reason = Reason.empty() ? Next : Reason;
  };
  for (const Transfer &T : Sides)
    if (T.Side->Type != mpi::Absent)
      Consider(whyUnknown(T));
  if (!Call.routine().Sides.empty())
    return Reason;

  for (auto [Expected, Actual] :
       llvm::zip(Call.routine().Parameters, Call.Arguments)) {
    if (Expected.Type != mpi::ArgumentType::Datatype ||
        Expected.Passed == mpi::Passing::Out)
      continue;
    if (Expected.Passed == mpi::Passing::Value)
      Consider(whyUnknown(Actual));
    else if (!Actual.ItemsRead)
      Consider("the number of blocks is not known");
    for (const flow::Operand &Item : Actual.Items)
      Consider(whyUnknown(Item));
  }
  return Reason;
}

static const layout::Type *describedRecord(Transfers Sides) {
  for (const Transfer &T : Sides)
    if (const flow::Datatype *Type = T.Type.datatype();
        Type && T.Buffer && T.Buffer->View &&
        T.Buffer->View->withoutArrays().Kind == layout::Kind::Record &&
        !(Type->Map->Uniform &&
          Type->Map->Uniform->Means == mpi::Meaning::Byte))
      return &T.Buffer->View->withoutArrays();
  return nullptr;
}

/// Whether \p Call builds a type of elements that only some kinds of memory
/// fit.
static bool namesElements(const flow::CallFact &Call) {
  bool Names = false;
  if (Call.routine().isConstructor())
    Call.forEachPart(
        [&](const flow::Datatype &Part) { Names |= !holdsOnlyBytes(Part); });
  return Names;
}

/// The calls of one macro share their place.
static auto placeOf(const CallCoverage &Call) {
  const auto [File, Offset] = Call.Where.key();
  return std::tuple(File, Offset,
                    Call.Through
                        ? StringRef(Call.Through->Name).split('<').first
                        : StringRef(Call.Routine->Name));
}

void CoverageTable::add(const CallCoverage &Call) {
  CallCoverage &Known = Calls.try_emplace(placeOf(Call), Call).first->second;
  // The greatest, so that the choice does not depend on the order of the roots.
  if (std::tuple(!Known.IsUnread, Known.Unresolved,
                 StringRef(Known.Routine->Name)) <
      std::tuple(!Call.IsUnread, Call.Unresolved,
                 StringRef(Call.Routine->Name)))
    Known = Call;
}

bool CoverageTable::pass(const CallCoverage &Call) {
  return Passed.insert({placeOf(Call), Call}).second;
}

void CoverageTable::noteLaid(const flow::Datatype &Type) {
  if (!Type.Built || !LaidTypes.insert(&Type).second)
    return;
  Laid.emplace(Type.Built->Site->Where.key(), Type.Built->Site->Where);
  Type.Built->forEachPart([&](const flow::Datatype &Part) { noteLaid(Part); });
}

void CoverageTable::addReached(const flow::CallFact &Call,
                               flow::Algebra &Numbers) {
  const mpi::Routine *Routine = &Call.routine();
  const std::vector<Transfer> Sides = transfersOf(Call, Numbers);
  for (const Transfer &T : Sides)
    if (T.datatype() && T.movesData() && whyUnknown(T).empty())
      noteLaid(*T.datatype());
  if (const flow::Argument *View = Call.find(mpi::Role::FileType);
      View && View->datatype())
    noteLaid(*View->datatype());
  // The account is of the calls of MPI and of its wrappers, not of libraries.
  if (!Routine->takesDatatype() || Call.Site->Kind != ir::Call::Form::Mpi)
    return;
  const Blame At = blameForCall(Call);
  CallCoverage Entry{At.site().Where, Routine,
                     At.callee() ? At.callee()->Function : nullptr,
                     whyUnresolved(Call, Sides)};
  Entry.IsUnread = !Entry.Unresolved.empty() && At.site().IsDamaged;
  if (!Entry.Unresolved.empty() && At.holder().Function->IsPattern)
    Entry.Unresolved = "it depends on a template that is not instantiated";
  Entry.Record = describedRecord(Sides);
  add(Entry);
  if (Entry.Unresolved.empty() && namesElements(Call) && !liesOnRecord(Call))
    Built.try_emplace(placeOf(Entry), Entry, Call.Site->Where);
  pass({Call.Site->Where, Routine});
  for (const flow::Activation *In = Call.In; In->Caller; In = In->Caller) {
    pass({In->CalledAt->Where, Routine, In->Function});
    if (In->Depth > At.holder().Depth)
      Wrappers.insert({In->Function, Routine});
  }
}

ReachedCalls CoverageTable::listReached(const flow::Trace &Facts) {
  CoverageTable Table;
  for (const flow::CallFact *Call : Facts.Calls)
    Table.addReached(*Call, *Facts.Numbers);
  ReachedCalls Listed;
  llvm::append_range(Listed.Counted, llvm::make_second_range(Table.Calls));
  llvm::append_range(Listed.Passed, llvm::make_second_range(Table.Passed));
  llvm::append_range(Listed.Wrappers, Table.Wrappers);
  llvm::append_range(Listed.Built, llvm::make_second_range(Table.Built));
  llvm::append_range(Listed.Laid, llvm::make_second_range(Table.Laid));
  return Listed;
}

void CoverageTable::merge(const ReachedCalls &Other) {
  for (const CallCoverage &Call : Other.Counted)
    add(Call);
  for (const CallCoverage &Call : Other.Passed)
    pass(Call);
  for (const auto &Each : Other.Wrappers)
    Wrappers.insert(Each);
  for (const auto &Each : Other.Built)
    Built.emplace(placeOf(Each.first), Each);
  for (const ir::Span &Where : Other.Laid)
    Laid.emplace(Where.key(), Where);
}

static StringRef explainOmission(ir::OmittedCall::Reason Why) {
  switch (Why) {
  case ir::OmittedCall::Reason::UninstantiatedTemplate:
    return "it is in a template that is not instantiated";
  case ir::OmittedCall::Reason::CompileError:
    return "it does not compile";
  case ir::OmittedCall::Reason::NoFlow:
    break;
  }
  return "no path that was followed reaches it";
}

void CoverageTable::addUnreached(CallCoverage Call,
                                 ir::OmittedCall::Reason Why) {
  Call.Unresolved = Call.Through
                        ? "no path that was followed leads from here to it"
                        : explainOmission(Why);
  Call.IsUnread = Why == ir::OmittedCall::Reason::CompileError;
  if (Call.Where.File && pass(Call))
    add(Call);
}

std::vector<CallCoverage> CoverageTable::finish(const ir::Program &Whole) {
  using enum ir::OmittedCall::Reason;
  for (auto [Call, Where] : llvm::make_second_range(Built))
    if (!Laid.contains(Where.key())) {
      Call.Unresolved = "its type reaches no buffer whose type is known";
      add(Call);
    }
  for (const ir::Function *F : Whole.functions())
    for (const ir::Call &C : F->Calls) {
      if (F->Owner->IsExcluded)
        break;
      if (C.Routine && C.Routine->takesDatatype())
        addUnreached({C.Where, C.Routine}, NoFlow);
      const ir::Function *Callee = C.Kind == ir::Call::Form::Direct
                                       ? F->Owner->Callees[C.Callee].Linked
                                       : nullptr;
      if (const mpi::Routine *Wrapped = Wrappers.lookup(Callee))
        addUnreached({C.Where, Wrapped, Callee}, NoFlow);
    }
  // A template is not instantiated only if no unit has more to say about it.
  for (const ir::OmittedCall::Reason Why :
       {NoFlow, CompileError, UninstantiatedTemplate})
    for (const ir::Unit *U : Whole.units())
      for (const ir::OmittedCall &C : U->OmittedCalls)
        if (!U->IsExcluded && C.Why == Why)
          addUnreached({C.Where, C.Routine}, C.Why);

  llvm::StringMap<const ir::Function *> ByName;
  for (const ir::Function *F : Whole.functions())
    if (Wrappers.contains(F))
      ByName.try_emplace(F->identifier(), F);
  for (const ir::Unit *U : Whole.units())
    for (const ir::LostCall &C : U->LostCalls)
      if (const ir::Function *Callee = ByName.lookup(C.Name);
          Callee && !U->IsExcluded)
        addUnreached({C.Where, Wrappers.lookup(Callee), Callee}, CompileError);

  const auto All = llvm::make_second_range(Calls);
  return {All.begin(), All.end()};
}
