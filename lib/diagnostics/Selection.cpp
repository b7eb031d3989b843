#include "diagnostics/Selection.h"
#include "diagnostics/Merging.h"
#include "llvm/ADT/STLExtras.h"

using namespace mpitc;
using namespace mpitc::diagnostics;

/// A template in excluded code is wrong only for the type that the user gave
/// it.
static void moveToSupplier(Finding &Found) {
  llvm::erase_if(Found.Notes, [&](const Note &N) {
    return N.Where.key() == Found.SuppliedAt.key();
  });
  Found.Notes.insert(Found.Notes.begin(),
                     {Found.Where, "the template uses the buffer here"});
  Found.Where = Found.SuppliedAt;
}

static bool isHidden(const Finding &Found, Filters &User) {
  if (!Found.Where.File || !User.isEnabled(Found) ||
      User.isExcluded(Found.Where))
    return true;
  if (!User.isInView(Found.Where, Found) &&
      llvm::none_of(Found.Notes, [&](const Note &N) {
        return User.isInView(N.Where, Found);
      }))
    return true;
  const std::string Check = checkName(Found.Check, Found.Severity);
  return llvm::any_of(
      std::array{Found.Where, Found.Mpi.Where, Found.SuppliedAt},
      [&](ir::Span Place) {
        return Place.File && User.hasNoLint(Place, Check);
      });
}

std::vector<Finding> diagnostics::selectFindings(std::vector<Finding> All,
                                                 Filters &User) {
  for (Finding &Found : All)
    if (Found.SuppliedAt.File && User.isExcluded(Found.Where))
      moveToSupplier(Found);
  llvm::erase_if(All,
                 [&](const Finding &Found) { return isHidden(Found, User); });
  User.dropAccepted(All);
  mergeFindings(All);
  return All;
}
