#include "rules/Wrappers.h"
#include <map>

using namespace mpitc;
using namespace mpitc::rules;

/// \p Warning, which is the same fault as \p OfCaller, in its place.
static Finding standIn(Finding Warning, const Finding &OfCaller) {
  // Topics name the calls from the root on.
  Warning.About = OfCaller.About;
  Warning.RestsOn = OfCaller.RestsOn;
  Warning.Root = OfCaller.Root;
  // The caller may be the only place that a header filter lets through.
  Warning.note(OfCaller.Where, "reached from here");
  return Warning;
}

std::vector<Finding> rules::moveIntoWrongWrappers(
    std::vector<Reported> Findings,
    llvm::function_ref<std::vector<Reported>(const ir::Function &)>
        CheckAlone) {
  std::map<const ir::Function *, std::map<size_t, Finding>> Alone;
  auto FindAlone = [&](const ir::Function *F, size_t Fault) -> const Finding * {
    const auto [Known, IsNew] = Alone.try_emplace(F);
    if (IsNew)
      for (Reported &Each : CheckAlone(*F))
        if (!Each.DoubtsCaller && !Each.RestsOnSetters)
          Known->second.try_emplace(Each.SeenFrom.back().second,
                                    std::move(Each.Found));
    const auto Same = Known->second.find(Fault);
    return Same == Known->second.end() ? nullptr : &Same->second;
  };

  std::vector<Finding> Placed;
  for (Reported &Each : Findings) {
    const Finding *Warning = nullptr;
    for (size_t Level = 0; Level < Each.Inside && !Warning; ++Level)
      Warning = std::apply(FindAlone, Each.SeenFrom[Level]);
    if (Warning || !Each.DoubtsCaller)
      Placed.push_back(Warning ? standIn(*Warning, Each.Found)
                               : std::move(Each.Found));
  }
  return Placed;
}
