#include "scan/Reach.h"
#include "flow/exec/Plan.h"
#include "frontend/clang/driver/Outline.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;

static bool isHotInMpi(StringRef Name) {
  Name.consume_front("P");
  // The C++ bindings are in the namespace MPI.
  if (!Name.starts_with("MPI_"))
    return Name == "MPI";
  if (const mpi::Routine *Row = mpi::findRoutine(Name))
    return Row->isChecked();
  // Macros paste names together from parts such as `MPI_Type_`.
  return Name.ends_with("_") || Name == "MPI_I" || Name == "MPI_Datatype" ||
         Name.starts_with("MPI_Type") || mpi::findPredefined(Name) ||
         !mpi::successorOfRemovedConstant(Name).empty() ||
         mpi::concernsIntercommunicators(Name) || mpi::startsSession(Name);
}

bool Reach::isHot(StringRef Name) const {
  return isHotInMpi(Name) || HotFunctions.contains(Name) ||
         HotPointers.contains(Name);
}

void Reach::learn(const ir::Program &Parsed) {
  const flow::Planner Plans(Parsed);
  for (const StringRef Pointer : Plans.targets().pointerNames().keys())
    HotPointers.insert(Pointer);
  for (const ir::Unit *U : Parsed.units()) {
    // Another `main` is another program's, and no call of this one.
    for (const ir::Callee &C : U->Callees)
      if (!C.Identifier.empty() && Plans.reachesDatatype(C.Linked) &&
          !C.Linked->IsMain) {
        HotFunctions.insert(C.Identifier);
        if (U->IsFortran)
          HotFunctions.insert(C.Identifier + "_");
      }
    for (const ir::Global &G : U->Globals)
      if (!G.LinkName.empty())
        SharedVariables.insert(G.Declared.Name);
  }
  for (const ir::Function *F : Parsed.functions())
    for (const ir::Block &B : F->Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (flow::callsAllocator(*F, I))
          if (const ir::Callee &C = F->Owner->Callees[F->Calls[I.Entry].Callee];
              !C.IsDefined)
            Allocators.insert(C.Identifier);
}

const Mentions *Reach::mentionsOf(StringRef Path, bool IsMain) {
  const ErrorOr<StringRef> Text = Files.read(Path);
  if (!Text)
    return nullptr;
  auto [Known, IsNew] = (IsMain ? MainFiles : Headers).try_emplace(Path);
  if (IsNew)
    Known->second = findMentions(*Text, IsMain);
  return &Known->second;
}

bool Reach::definesWanted(const Mentions &File) const {
  return any_of(
             File.Defines,
             [&](StringRef Name) { return SharedVariables.contains(Name); }) ||
         any_of(File.Implements,
                [&](StringRef Name) { return Allocators.contains(Name); });
}

bool Reach::isNeeded(const inputs::Job &J) {
  if (J.IsNamed || !J.Models.empty() || any_of(J.Flags, [](StringRef Flag) {
        return Flag.split('=').second.contains("MPI_");
      }))
    return true;
  const Mentions *Main = mentionsOf(J.File, /*IsMain=*/true);
  return !Main || definesWanted(*Main) ||
         any_of(Main->Uses, [&](StringRef Name) { return isHot(Name); });
}

/// The code of a library such as Boost.MPI may be reached under any name.
bool Reach::systemHeaderUsesMpi(StringRef Path) {
  auto [Known, IsNew] = SystemHeaders.try_emplace(Path);
  if (IsNew) {
    const ErrorOr<StringRef> Text = Files.read(Path);
    Known->second = !Text || (Text->contains("MPI") &&
                              any_of(findMentions(*Text, /*IsMain=*/true).Uses,
                                     isHotInMpi));
  }
  return Known->second;
}

bool Reach::isNeeded(const inputs::Job &J,
                     const mpitc::frontend::Outline &Includes) {
  if (Includes.IsIncomplete || isNeeded(J) ||
      any_of(Includes.SystemHeaders,
             [&](StringRef Path) { return systemHeaderUsesMpi(Path); }))
    return true;
  std::vector<const Mentions *> All{mentionsOf(J.File, /*IsMain=*/true)};
  for (const std::string &Path : Includes.OwnHeaders) {
    All.push_back(mentionsOf(Path, /*IsMain=*/false));
    if (!All.back() || definesWanted(*All.back()))
      return true;
  }

  Names Derived;
  auto IsHot = [&](StringRef Name) {
    return isHot(Name) || Derived.contains(Name);
  };
  for (size_t Known = -1;
       std::exchange(Known, Derived.size()) != Derived.size();)
    for (const Mentions *File : All)
      for (const Mentions::Declaration &D : File->Declarations)
        // In C, a member or a parameter of a function's name does not call it.
        if (any_of(D.Mentioned, [&](StringRef Name) {
              return IsHot(Name) && (Includes.IsCxx || D.IsAlias ||
                                     !(HotFunctions.contains(Name) ||
                                       HotPointers.contains(Name)));
            }))
          Derived.insert(D.Declares.begin(), D.Declares.end());
  return any_of(
             All,
             [&](const Mentions *File) { return any_of(File->Uses, IsHot); }) ||
         any_of(Includes.UnwrittenNames, IsHot) ||
         any_of(Includes.UnwrittenDefinitions, [&](StringRef Name) {
           return SharedVariables.contains(Name) || Allocators.contains(Name);
         });
}
