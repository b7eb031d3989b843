#include "ir/Program.h"
#include "ir/Configurations.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace mpitc;
using namespace mpitc::ir;

/// How closely the folders of two units belong together: the depth of the outer
/// one if it holds the other, and most if they are the same. Zero for cousins,
/// which may be the folders of two programs.
static size_t nearness(const Unit &A, const Unit &B) {
  namespace path = llvm::sys::path;
  const llvm::StringRef X = path::parent_path(A.Path),
                        Y = path::parent_path(B.Path);
  const auto [InX, InY] =
      std::mismatch(path::begin(X), path::end(X), path::begin(Y), path::end(Y));
  const unsigned Ended = (InX == path::end(X)) + (InY == path::end(Y));
  return Ended ? 2 * std::distance(path::begin(X), InX) + Ended : 0;
}

/// Of \p All that units define under one name, what lies nearest to \p User;
/// null in a tie.
template <typename T>
static const T *
nearestOf(llvm::ArrayRef<std::pair<const T *, const Unit *>> All,
          const Unit &User) {
  const T *Chosen = nullptr;
  size_t Best = 0;
  for (const auto &[Defined, Home] : All) {
    const size_t Near = Home->IsExcluded ? 0 : nearness(*Home, User);
    if (Near > Best)
      Chosen = Defined;
    else if (Near == Best && Defined != Chosen)
      Chosen = nullptr;
    Best = std::max(Best, Near);
  }
  return Chosen;
}

namespace {

/// The functions that are defined under one name.
struct Definitions {
  const Callee *First = nullptr;
  const Unit *Home = nullptr;
  bool Ambiguous = false, InOneFile = true;

  /// Returns the earlier body that \p C repeats, if any.
  const Function *add(const Callee &C, const Unit &U, Equivalence &Same) {
    if (!First) {
      First = &C;
      Home = &U;
      return nullptr;
    }
    if (C.Body && First->Body && Same.holds(*C.Body, *First->Body))
      return First->Body;
    Ambiguous |= Home->IsExcluded == U.IsExcluded;
    InOneFile &= Home->Path == U.Path;
    return nullptr;
  }
};

} // namespace

/// Chooses between \p All the definitions of a name and those of the caller's
/// \p Own configuration.
static const Function *chooseBody(const Definitions &All,
                                  const Definitions &Own, bool IsConfigured) {
  if (Own.First && !Own.Ambiguous &&
      Own.Home->IsExcluded == All.Home->IsExcluded &&
      (!All.Ambiguous || (All.InOneFile && IsConfigured)))
    return Own.First->Body;
  return All.First && !All.Ambiguous ? All.First->Body : nullptr;
}

void Program::linkFunctions(llvm::ArrayRef<Unit *> All, Equivalence &Same) {
  const Configurations Builds(All, Same);
  llvm::StringMap<Definitions> ByName, ByConfiguration;
  llvm::StringMap<std::vector<std::pair<const Function *, const Unit *>>>
      Bodies;
  llvm::DenseSet<const Function *> Repeats;
  for (Unit *U : All) {
    const std::string Key = Builds.keyOf(*U);
    std::vector<std::pair<Callee *, const Function *>> Repeated;
    bool IsOtherConfiguration = false;
    for (Callee &C : U->Callees) {
      C.Linked = C.Body;
      if (!C.IsDefined || C.LinkName.empty())
        continue;
      Defined.insert(C.LinkName);
      ByName[C.LinkName].add(C, *U, Same);
      Definitions &Own = ByConfiguration[C.LinkName + Key];
      if (const Function *First = Own.add(C, *U, Same))
        Repeated.emplace_back(&C, First);
      else
        IsOtherConfiguration |= Own.Home != U && Own.Home->Path == U->Path &&
                                C.Body && Own.First->Body;
    }
    // Its own functions may meet the difference in the variables that they
    // share.
    for (const auto [C, First] : Repeated)
      if (!IsOtherConfiguration || First->Owner->Path != U->Path) {
        Repeats.insert(C->Body);
        C->Linked = First;
      }
  }
  for (const Unit *U : All)
    for (const Callee &C : U->Callees)
      if (C.IsDefined && !C.Identifier.empty() &&
          ByName.lookup(C.LinkName).Ambiguous)
        Bodies[C.LinkName].emplace_back(C.Linked, U);
  // A template stands for itself only if nothing instantiates it.
  std::set<std::tuple<llvm::StringRef, uint32_t>> Templates;
  for (const Unit *U : All)
    for (const Function &F : U->Functions)
      if (F.IsInstantiation)
        Templates.insert(F.Where.key());
  for (Unit *U : All) {
    const std::string Key = Builds.keyOf(*U);
    for (Callee &C : U->Callees)
      if (!C.IsDefined) {
        const std::string Name = ByName.contains(C.LinkName) ? C.LinkName
                                 : U->IsFortran
                                     ? C.NameInC
                                     : FortranPrefix.str() + C.LinkName;
        C.Linked =
            chooseBody(ByName.lookup(Name), ByConfiguration.lookup(Name + Key),
                       Builds.isKnownFor(*U));
        if (const auto Rivals = Bodies.find(Name);
            !C.Linked && Rivals != Bodies.end())
          C.Linked = nearestOf<Function>(Rivals->second, *U);
      }
    for (const Function &F : U->Functions)
      if (F.IsPattern ? Templates.insert(F.Where.key()).second
                      : !Repeats.contains(&F))
        Functions.push_back(&F);
  }
}

static void link(Global &Use, const Global *Definition) {
  // `extern double grid[];` has the elements of its definition but no size.
  if (Definition &&
      (Use.IsCommon ||
       layout::sameType(Use.Declared.Type->withoutArrays(),
                        Definition->Declared.Type->withoutArrays())))
    Use.Linked = Definition;
}

static void linkGlobals(llvm::ArrayRef<Unit *> All, Equivalence &Same) {
  llvm::StringSet<> Defined;
  llvm::StringMap<llvm::SmallVector<std::pair<Global *, const Unit *>, 2>>
      ByName;
  for (Unit *U : All)
    for (Global &G : U->Globals) {
      G.Linked = &G;
      if (G.LinkName.empty() ||
          (U->IsExcluded && G.IsDefined && Defined.contains(G.LinkName)))
        continue;
      ByName[G.LinkName].emplace_back(&G, U);
      if (G.IsDefined && !U->IsExcluded)
        Defined.insert(G.LinkName);
    }

  for (auto &Entry : ByName) {
    const Global *Chosen = Entry.second.front().first;
    llvm::SmallVector<std::pair<const Global *, const Unit *>, 2> Rivals;
    bool Ambiguous = false;
    for (const auto [G, Home] : Entry.second) {
      if (G->IsCommon && G->Declared.Type->Size > Chosen->Declared.Type->Size)
        Chosen = G;
      if (!G->IsDefined)
        continue;
      Rivals.emplace_back(G, Home);
      if (!Chosen->IsDefined)
        Chosen = G;
      else if (G != Chosen && !Same.holds(*G, *Chosen))
        Ambiguous = true;
    }
    for (const auto [G, User] : Entry.second)
      if (!Ambiguous)
        link(*G, Chosen);
      else if (!G->IsDefined)
        link(*G, nearestOf<Global>(Rivals, *User));
  }
}

Program::Program(llvm::ArrayRef<Unit *> All, bool HasMore)
    : Units(All.begin(), All.end()), HasMore(HasMore) {
  llvm::StringMap<unsigned> ByPath;
  for (Unit *U : All)
    U->Ordinal = ByPath[U->Path]++;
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

bool Program::usesSessions() const {
  return llvm::any_of(Units, [](const Unit *U) { return U->UsesSessions; });
}
