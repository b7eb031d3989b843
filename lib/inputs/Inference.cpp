#include "inputs/Inference.h"
#include "support/FortranFlags.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using namespace mpitc::inputs;

static bool isCxx(const Job &J) {
  for (const StringRef Flag : reverse(J.Flags))
    if (Flag == "c" || Flag == "c-header" || Flag.starts_with("c++"))
      return Flag.starts_with("c++");
  return !StringRef(J.File).ends_with(".c") &&
         !StringRef(J.File).ends_with(".h");
}

/// They go first, so that the user's own flags win.
static void apply(std::vector<Guess> Guesses, Job &J) {
  std::vector<std::string> Flags;
  for (Guess &Each : Guesses) {
    const Macros Own = macrosAmong(Each.Flag);
    if (Own.empty() || !J.Pinned.contains(Own.begin()->first)) {
      Flags.push_back(Each.Flag);
      J.Guesses.push_back(std::move(Each));
    }
  }
  J.Flags.insert(J.Flags.begin(), Flags.begin(), Flags.end());
}

void inputs::inferFlags(ArrayRef<Job *> Jobs, bool HasFlags) {
  MapVector<const Checkout *, std::vector<Job *>> ByProject;
  for (Job *J : Jobs)
    ByProject[J->Project].push_back(J);
  for (const auto &[Project, Own] : ByProject) {
    std::vector<std::string> Sources;
    for (const Job *J : Own) {
      Project->follow(J->File, [](const auto &...) {});
      Sources.push_back(J->File);
    }
    if (!HasFlags) {
      const Defaults Base(*Project, Sources, Own.front()->Pinned);
      for (Job *J : Own) {
        apply(Base.forSource(J->File, !J->IsFortran && isCxx(*J)), *J);
        if (J->IsFortran && none_of(make_first_range(J->Pinned), changesKinds))
          J->DoubtfulKinds = Defaults::doubtfulKinds(*Project, J->File);
      }
    } else if (any_of(Project->sources(), [](const SourceText *File) {
                 return isInMemory(File->Path);
               })) {
      for (Job *J : Own)
        apply(Defaults::ofGeneratedHeaders(*Project, J->File), *J);
    }
  }
}

void inputs::findIncludes(Job &J) {
  SetVector<const SourceText *> Files;
  Files.insert(&J.Project->source(J.File));
  for (size_t Next = 0; Next < Files.size(); ++Next)
    for (const Directive &Each : Files[Next]->Directives)
      if (const SourceText *Found =
              Each.Kind == Directive::Form::Include && !Each.Name.empty()
                  ? J.Project->included(Each.Name, /*IsQuoted=*/true,
                                        *Files[Next], J.File)
                  : nullptr) {
        J.Includes.try_emplace(Each.Name.str(), Found->Path);
        Files.insert(Found);
      }
}
