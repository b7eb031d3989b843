#include "ir/Configurations.h"
#include "llvm/ADT/STLExtras.h"

using namespace mpitc;
using namespace mpitc::ir;

static bool defineAlike(const Unit &A, const Unit &B, Equivalence &Same) {
  llvm::StringMap<const Function *> Bodies;
  for (const Callee &C : A.Callees)
    if (C.Body && !C.Identifier.empty())
      Bodies[C.LinkName] = C.Body;
  return llvm::all_of(B.Callees, [&](const Callee &C) {
    const Function *Other = Bodies.lookup(C.LinkName);
    return !C.Body || !Other || Same.holds(*C.Body, *Other);
  });
}

Configurations::Configurations(llvm::ArrayRef<Unit *> Units,
                               Equivalence &Same) {
  llvm::StringMap<const Unit *> FirstBuilds;
  for (const Unit *U : Units)
    if (const Unit *First = FirstBuilds.try_emplace(U->Path, U).first->second;
        First != U && !defineAlike(*First, *U, Same))
      std::ranges::set_symmetric_difference(
          First->Switches, U->Switches,
          std::inserter(Deciding, Deciding.end()));
  for (const Unit *U : Units)
    if (!keyOf(*U).empty())
      Configured.insert(U->Path);
}

std::string Configurations::keyOf(const Unit &U) const {
  std::string Key;
  for (const std::string &Flag : Deciding)
    if (U.Switches.contains(Flag))
      Key += '\0' + Flag;
  return Key;
}
