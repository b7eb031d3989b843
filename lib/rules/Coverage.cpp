#include "rules/Coverage.h"
#include "flow/Budgets.h"
#include "rules/Transfer.h"

using namespace mpitc;
using namespace mpitc::rules;
using llvm::StringRef;

static StringRef whyUnknown(const flow::Operand &Handle) {
  const flow::Datatype *Type = Handle.datatype();
  if (Type) {
    if (const typemap::Shape &Whole = Type->Map->shape();
        Whole.Count && Whole.Child && Whole.Child->Size && !Whole.Size)
      return "the datatype holds 2^63 bytes or more";
    if (Type->Named || Type->Map->shape().Is != typemap::Shape::Form::Unknown)
      return {};
    static_assert(flow::budget::ArrayElements == 1024);
    if (Type->Built->routine().Does == mpi::Action::Struct &&
        Type->Built->known(mpi::Role::Count) > flow::budget::ArrayElements)
      return "the datatype has more than the limit of 1,024 blocks";
    return Type->Built->routine().Does == mpi::Action::SelectType
               ? "MPI chooses the datatype at run time"
               : "the datatype is built from values that are not known";
  }
  if (Handle.Is == flow::Value::Form::Unset || Handle.known() == 0)
    return {};
  if (Handle.FromSlot)
    return "the datatype is in a global or member that is set out of sight, or "
           "to different types";
  if (Handle.Number.origin() == flow::Origin::Parameter)
    return "the datatype is a parameter of a function without a known caller";
  return "the datatype comes from code or memory that is not followed";
}

static StringRef whyUnknown(const Transfer &T) {
  if (const StringRef Reason = whyUnknown(T.Type); !Reason.empty())
    return Reason;
  const flow::Datatype *Type = T.Type.datatype();
  const mpi::Predefined *Uniform = Type ? Type->Map->Uniform : nullptr;
  // Bytes may lie on any memory, so there is nothing more to know.
  if (!T.movesData() || !T.Buffer || !Type || Type->HasAddresses ||
      (Uniform && (Uniform->Means == mpi::Meaning::Byte ||
                   Uniform->Means == mpi::Meaning::Packed)))
    return {};
  if (T.Buffer->object() && !T.Buffer->View)
    return "the type of the buffer is not known";
  return {};
}

StringRef rules::whyUnresolved(const flow::CallFact &Call,
                               flow::Algebra &Numbers) {
  StringRef Reason;
  auto Consider = [&](StringRef Next) {
    Reason = Reason.empty() ? Next : Reason;
  };
  for (const Transfer &T : transfersOf(Call, Numbers))
    if (T.Side->Type != mpi::Absent)
      Consider(whyUnknown(T));
  if (!Call.routine().Sides.empty())
    return Reason;

  for (auto [Expected, Given] :
       llvm::zip(Call.routine().Parameters, Call.Arguments)) {
    if (Expected.Type != mpi::ArgumentType::Datatype ||
        Expected.Passed == mpi::Passing::Out)
      continue;
    if (Expected.Passed == mpi::Passing::Value)
      Consider(whyUnknown(Given));
    else if (!Given.ItemsRead)
      Consider("the number of blocks is not known");
    for (const flow::Operand &Item : Given.Items)
      Consider(whyUnknown(Item));
  }
  return Reason;
}

CallCoverage &CoverageTable::entry(ir::Span Where, const mpi::Routine &Routine,
                                   StringRef IfNew) {
  const auto [File, Offset] = Where.key();
  return Calls
      .try_emplace({File, Offset, Routine.Name},
                   CallCoverage{Where, &Routine, IfNew})
      .first->second;
}

void CoverageTable::addReached(const ir::Call &Site, StringRef Unresolved) {
  if (!Site.Routine->takesDatatype())
    return;
  StringRef &Known = entry(Site.Where, *Site.Routine, {}).Unresolved;
  // The greatest, so that the choice does not depend on the order of the roots.
  Known = std::max(Known, Unresolved);
}

static StringRef explainOmission(ir::OmittedCall::Reason Why) {
  switch (Why) {
  case ir::OmittedCall::Reason::UninstantiatedTemplate:
    return "it is in a template that is not instantiated";
  case ir::OmittedCall::Reason::CompileError:
    return "its function does not compile";
  case ir::OmittedCall::Reason::NoFlow:
    break;
  }
  return "no path that was followed reaches it";
}

std::vector<CallCoverage> CoverageTable::finish(const ir::Program &Whole) {
  using enum ir::OmittedCall::Reason;
  for (const ir::Function *F : Whole.functions())
    for (const ir::Call &C : F->Calls)
      if (C.Routine && C.Routine->takesDatatype())
        entry(C.Where, *C.Routine, explainOmission(NoFlow));
  for (const ir::Unit *U : Whole.units())
    for (const ir::OmittedCall &C : U->OmittedCalls)
      if (C.Why != UninstantiatedTemplate)
        entry(C.Where, *C.Routine, explainOmission(C.Why));
  for (const ir::Unit *U : Whole.units())
    for (const ir::OmittedCall &C : U->OmittedCalls) {
      const size_t Known = Calls.size();
      CallCoverage &Entry = entry(C.Where, *C.Routine, explainOmission(C.Why));
      Entry.IsDormant |= Calls.size() > Known;
    }
  const auto All = llvm::make_second_range(Calls);
  return {All.begin(), All.end()};
}
