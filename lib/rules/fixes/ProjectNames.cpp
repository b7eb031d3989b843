#include "rules/fixes/ProjectNames.h"

using namespace mpitc;
using namespace mpitc::rules;
using llvm::StringRef;

void ProjectNames::add(const TextUses &Noted) {
  for (const TextUses::Name &Each : Noted.Names)
    Uses[Each.Element].push_back(Each);
  for (const ir::Span Place : Noted.Aliased)
    Aliased.insert(Place.key());
}

void ProjectNames::adopt(Finding &Found) const {
  Fix &Remedy = *Found.Remedy;
  ir::Edit &Change = Remedy.Edits.front();
  const auto Known = Uses.find(Remedy.Describes->Name);
  if (Known == Uses.end())
    return;
  auto Distance = [&](const TextUses::Name &Each) {
    const bool IsElsewhere = Each.Text.File->Path != Change.Replaced.File->Path;
    return std::pair(IsElsewhere,
                     IsElsewhere ? 0
                                 : std::abs(int64_t(Each.Text.Offset) -
                                            int64_t(Change.Replaced.Offset)));
  };
  const TextUses::Name &Nearest =
      *std::ranges::min_element(Known->second, {}, Distance);
  // Another file's name is in sight only if this one uses such names too.
  if (Distance(Nearest).first && !Aliased.contains(Change.Replaced.key()))
    return;
  const std::string Advice = "use " + Nearest.Spelling;
  if (StringRef Message = Found.Message;
      Message.consume_back(Remedy.Description))
    Found.Message = Message.str() + Advice;
  Remedy.Description = Advice;
  Change.Text = Nearest.Spelling;
}
