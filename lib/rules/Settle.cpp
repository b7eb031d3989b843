#include "rules/Settle.h"
#include "rules/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;

void rules::dropKnownEdits(Fix &Remedy, std::set<std::string> &Known) {
  llvm::erase_if(Remedy.Edits, [&](const ir::Edit &E) {
    return !Known.insert(keyOf(E.Replaced) + E.Text).second;
  });
}

/// Adds another cause of the very same warning, such as a second wrong caller
/// of a wrapper. clang-tidy would print only one of the two.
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

void rules::settle(std::vector<Finding> &Findings) {
  auto Headline = [](const Finding &F) {
    return std::tuple(F.Where.key(), F.Of, F.How, llvm::StringRef(F.Message));
  };
  auto Rank = [](const Finding &F) {
    return std::tuple(F.Where.key(), F.Of, F.How, !F.Remedy,
                      llvm::StringRef(F.Message), F.Notes.size(),
                      F.Notes.empty() ? F.Where.key()
                                      : F.Notes.back().Where.key());
  };
  llvm::sort(Findings, [&](const Finding &A, const Finding &B) {
    return Rank(A) < Rank(B);
  });

  std::set<std::tuple<Check, Level, std::string>> Causes;
  std::vector<Finding> Kept;
  for (Finding &F : Findings) {
    if (!Causes.emplace(F.Of, F.How, F.Cause.empty() ? keyOf(F.Where) : F.Cause)
             .second)
      continue;
    if (!Kept.empty() && Headline(Kept.back()) == Headline(F))
      absorb(Kept.back(), F);
    else
      Kept.push_back(std::move(F));
  }
  for (Finding &F : Kept)
    if (std::set<std::string> Own; F.Remedy)
      dropKnownEdits(*F.Remedy, Own);
  Findings = std::move(Kept);
}
