#include "ir/Program.h"
#include "ir/Equivalence.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace mpitc;
using namespace mpitc::ir;

void Program::linkFunctions(llvm::ArrayRef<Unit *> All, Equivalence &Same) {
  struct Definitions {
    const Callee *First = nullptr;
    bool IsExcluded = false, Ambiguous = false;
  };
  llvm::StringMap<Definitions> ByName;
  llvm::DenseSet<const Function *> Repeats;
  for (Unit *U : All) {
    std::vector<std::pair<Callee *, const Function *>> Repeated;
    bool IsOtherConfiguration = false;
    for (Callee &C : U->Callees) {
      C.Linked = C.Body;
      if (!C.IsDefined || C.LinkName.empty())
        continue;
      Defined.insert(C.LinkName);
      Definitions &Known = ByName[C.LinkName];
      if (!Known.First) {
        Known = {&C, U->IsExcluded};
        continue;
      }
      const Function *First = C.Body ? Known.First->Body : nullptr;
      if (First && Same.holds(*C.Body, *First)) {
        Repeated.emplace_back(&C, First);
        continue;
      }
      Known.Ambiguous |= Known.IsExcluded == U->IsExcluded;
      IsOtherConfiguration |= First && First->Owner->Path == U->Path;
    }
    // Its own functions may meet the difference in the variables that they
    // share.
    for (const auto [C, First] : Repeated)
      if (!IsOtherConfiguration || First->Owner->Path != U->Path) {
        Repeats.insert(C->Body);
        C->Linked = First;
      }
  }
  for (Unit *U : All) {
    for (Callee &C : U->Callees)
      if (auto Found = ByName.find(C.LinkName);
          !C.IsDefined && Found != ByName.end() && !Found->second.Ambiguous)
        C.Linked = Found->second.First->Body;
    for (const Function &F : U->Functions)
      if (!Repeats.contains(&F))
        Functions.push_back(&F);
  }
}

static void linkGlobals(llvm::ArrayRef<Unit *> All, Equivalence &Same) {
  llvm::StringSet<> Defined;
  llvm::StringMap<llvm::SmallVector<Global *, 2>> ByName;
  for (Unit *U : All)
    for (Global &G : U->Globals) {
      G.Linked = &G;
      if (G.LinkName.empty() ||
          (U->IsExcluded && G.IsDefined && Defined.contains(G.LinkName)))
        continue;
      ByName[G.LinkName].push_back(&G);
      if (G.IsDefined && !U->IsExcluded)
        Defined.insert(G.LinkName);
    }

  for (auto &Entry : ByName) {
    const Global *Chosen = Entry.second.front();
    bool Ambiguous = false;
    for (const Global *G : Entry.second) {
      if (G->IsCommon && G->Declared.Type->Size > Chosen->Declared.Type->Size)
        Chosen = G;
      if (!G->IsDefined || G == Chosen)
        continue;
      if (!Chosen->IsDefined)
        Chosen = G;
      else if (!Same.holds(*G, *Chosen))
        Ambiguous = true;
    }
    if (Ambiguous)
      continue;
    // `extern double grid[];` has the elements of its definition but no size.
    for (Global *G : Entry.second)
      if (G->IsCommon ||
          layout::sameType(G->Declared.Type->withoutArrays(),
                           Chosen->Declared.Type->withoutArrays()))
        G->Linked = Chosen;
  }
}

Program::Program(llvm::ArrayRef<Unit *> All, bool HasMore)
    : Units(All.begin(), All.end()), HasMore(HasMore) {
  std::vector<Unit *> ExcludedLast;
  for (const bool IsExcluded : {false, true})
    llvm::copy_if(All, std::back_inserter(ExcludedLast),
                  [&](const Unit *U) { return U->IsExcluded == IsExcluded; });
  Equivalence Same;
  linkFunctions(ExcludedLast, Same);
  linkGlobals(ExcludedLast, Same);
}

bool Program::isOutOfSight(const Callee *Called) const {
  return !HasMore &&
         (Called ? !Called->IsDefined && !Defined.contains(Called->LinkName)
                 : Units.size() == 1);
}

bool Program::usesIntercommunicators() const {
  return llvm::any_of(Units,
                      [](const Unit *U) { return U->UsesIntercommunicators; });
}
