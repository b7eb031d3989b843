#include "rules/fixes/ProjectNames.h"
#include "mpi/CTypes.h"
#include "rules/common/Reporter.h"
#include "rules/fixes/Fixes.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using llvm::StringRef;

/// The global that the call itself names as its datatype, or null.
static const ir::Argument *globalNamedBy(const Placement &P) {
  const flow::CallFact &Call = *P.Transfer.Call;
  if (P.Transfer.Side->Type == mpi::Absent ||
      &P.Type != P.Transfer.datatype() || P.Transfer.Type.Passed)
    return nullptr;
  const ir::Argument &Actual = Call.Site->Arguments[P.Transfer.Side->Type];
  // As in `real_type`, `config::real_type` and `types.real`.
  const bool IsName = llvm::all_of(Actual.Text, [](char C) {
    return llvm::isAlnum(C) || StringRef("_:.").contains(C);
  });
  if (!IsName || isWrittenIn(Call, P.Transfer.Side->Type, P.Transfer.Type))
    return nullptr;
  StringRef Variable = StringRef(Actual.Text).split('.').first;
  Variable = Variable.substr(Variable.rfind(':') + 1);
  return llvm::any_of(
             unitOf(Call).Globals,
             [&](const ir::Global &G) { return G.Declared.Name == Variable; })
             ? &Actual
             : nullptr;
}

void ProjectNames::note(const Placement &P, const layout::Type &Element) {
  if (P.SourceLiteral->Alias)
    Aliased.insert(P.SourceLiteral->Written.key());
  const mpi::Predefined *Right = predefinedFor(Element);
  const mpi::Predefined *Builtin = mpi::predefinedForBuiltin(Element.Canonical);
  if (P.Type.Named != Right && P.Type.Named != Builtin &&
      !(Element.isFortran() && Right && Right->Means == P.Type.Named->Means &&
        P.Type.Map->size() == Element.Size))
    return;
  Use Seen{P.SourceLiteral->Written,
           P.SourceLiteral->Alias ? *P.SourceLiteral->Alias : ""};
  if (const ir::Argument *Global = globalNamedBy(P))
    Seen = {Global->Written, Global->Text};
  if (Seen.Name.empty() || !Seen.Where.File)
    return;
  // Paths and loops bring one call again and again.
  if (std::vector<Use> &Known = Uses[Element.Name];
      Known.empty() || Known.back().Where.key() != Seen.Where.key())
    Known.push_back(std::move(Seen));
}

void ProjectNames::adopt(Finding &Found) const {
  Fix &Remedy = *Found.Remedy;
  ir::Edit &Change = Remedy.Edits.front();
  const auto Known = Uses.find(Remedy.Describes->Name);
  if (Known == Uses.end())
    return;
  auto Distance = [&](const Use &Each) {
    const bool IsElsewhere =
        Each.Where.File->Path != Change.Replaced.File->Path;
    return std::pair(IsElsewhere,
                     IsElsewhere ? 0
                                 : std::abs(int64_t(Each.Where.Offset) -
                                            int64_t(Change.Replaced.Offset)));
  };
  const Use &Nearest = *std::ranges::min_element(Known->second, {}, Distance);
  // Another file's name is in sight only if this one uses such names too.
  if (Distance(Nearest).first && !Aliased.contains(Change.Replaced.key()))
    return;
  const std::string Advice = "use " + Nearest.Name;
  if (StringRef Message = Found.Message;
      Message.consume_back(Remedy.Description))
    Found.Message = Message.str() + Advice;
  Remedy.Description = Advice;
  Change.Text = Nearest.Name;
}
