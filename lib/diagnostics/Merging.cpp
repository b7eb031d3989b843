#include "diagnostics/Merging.h"
#include "diagnostics/Subsumption.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace mpitc;
using namespace mpitc::diagnostics;
using llvm::StringRef;

void diagnostics::dropKnownEdits(Fix &Remedy, KnownEdits &Known) {
  llvm::erase_if(Remedy.Edits, [&](const ir::Edit &E) {
    return !Known.emplace(E.Replaced.key(), E.Text).second;
  });
}

/// Adds another way to the very same warning, such as a second datatype that is
/// not committed. clang-tidy would print only one of the two.
static void absorb(Finding &Into, const Finding &Other) {
  for (const Note &N : Other.Notes)
    if (llvm::none_of(Into.Notes, [&](const Note &Known) {
          return Known.Where.key() == N.Where.key() && Known.Text == N.Text;
        }))
      Into.Notes.push_back(N);
  if (!Into.Remedy)
    Into.Remedy = Other.Remedy;
  else if (Other.Remedy && Other.Remedy->IsSafe == Into.Remedy->IsSafe)
    llvm::append_range(Into.Remedy->Edits, Other.Remedy->Edits);
}

static void dropExplained(std::vector<Finding> &Findings) {
  Explanations Shown;
  for (const Finding &Found : Findings)
    Shown.add(Found);
  llvm::erase_if(Findings,
                 [&](const Finding &Found) { return Shown.explain(Found); });
}

/// Of the findings of one fault, the first in this order is the most useful.
static auto rankOf(const Finding &F) {
  return std::tuple(F.Where.key(), F.Check, F.Severity, !F.Remedy,
                    StringRef(F.Message), F.Notes.size(),
                    (F.Notes.empty() ? F.Where : F.Notes.back().Where).key(),
                    std::tie(F.Subject, F.Function, F.Mismatch, F.Cause));
}

void diagnostics::mergeFindings(std::vector<Finding> &Findings) {
  dropExplained(Findings);
  std::ranges::sort(Findings, {}, rankOf);

  using Place = std::tuple<StringRef, uint32_t>;
  using Warning = std::tuple<Place, Check, Level>;
  // The instantiations of a template are one fault if they are wrong alike.
  std::set<std::tuple<Warning, Place, std::string, std::string, std::string>>
      Faults;
  std::map<std::pair<Warning, std::string>, size_t> Positions;
  std::vector<Finding> Kept;
  for (Finding &F : Findings) {
    const Warning Own{F.Where.key(), F.Check, F.Severity};
    // One path may show a fault for sure, and another only by assumption.
    if (F.Severity == Level::Strict &&
        Faults.contains({{F.Where.key(), F.Check, Level::Default},
                         F.SuppliedAt.key(),
                         F.Subject,
                         F.Mismatch,
                         F.Cause}))
      continue;
    if (!Faults.emplace(Own, F.SuppliedAt.key(), F.Subject, F.Mismatch, F.Cause)
             .second)
      continue;
    const auto [Known, IsNew] =
        Positions.try_emplace({Own, F.Message}, Kept.size());
    if (IsNew)
      Kept.push_back(std::move(F));
    else
      absorb(Kept[Known->second], F);
  }
  for (Finding &F : Kept)
    if (KnownEdits Own; F.Remedy)
      dropKnownEdits(*F.Remedy, Own);
  // So that block 2 comes before block 10, whichever has a fix.
  llvm::sort(Kept, [](const Finding &A, const Finding &B) {
    const auto Left = std::tuple(A.Where.key(), A.Check, A.Severity),
               Right = std::tuple(B.Where.key(), B.Check, B.Severity);
    return Left != Right ? Left < Right
                         : StringRef(A.Message).compare_numeric(B.Message) < 0;
  });
  Findings = std::move(Kept);
}

std::vector<std::vector<const Finding *>>
diagnostics::groupByCause(llvm::ArrayRef<Finding> Findings) {
  std::vector<std::vector<const Finding *>> Groups;
  std::map<std::tuple<Check, Level, StringRef>, size_t> Positions;
  for (const Finding &F : Findings) {
    const size_t Position =
        F.Cause.empty()
            ? Groups.size()
            : Positions
                  .try_emplace({F.Check, F.Severity, F.Cause}, Groups.size())
                  .first->second;
    if (Position == Groups.size())
      Groups.emplace_back();
    Groups[Position].push_back(&F);
  }
  return Groups;
}
