// What the settings, the exclusions and the comments of a project hide from a
// scan.

#ifndef MPITC_INPUTS_PROJECTFILTERS_H
#define MPITC_INPUTS_PROJECTFILTERS_H

#include "diagnostics/Results.h"
#include "diagnostics/Selection.h"
#include "inputs/Exclusions.h"
#include "inputs/Settings.h"
#include "ir/Unit.h"
#include "support/Files.h"
#include "llvm/ADT/DenseMap.h"

namespace mpitc::inputs {

class ProjectFilters : public diagnostics::Filters {
public:
  ProjectFilters(llvm::ArrayRef<ir::Unit *> Units, Settings &Configured,
                 const Exclusions &Excluded, FileStore &Files);
  ~ProjectFilters() override;

  bool isEnabled(const diagnostics::Finding &Found) override;
  bool isExcluded(ir::Span Place) override;
  bool isInView(ir::Span Place, const diagnostics::Finding &Found) override;
  /// A comment that lacks its other half is a problem of the settings.
  bool hasNoLint(ir::Span Place, llvm::StringRef Check) override;
  void dropAccepted(std::vector<diagnostics::Finding> &Findings) override {
    if (UseBaseline)
      UseBaseline(Findings);
  }

  /// Takes out the calls and the types in excluded code.
  void dropExcluded(diagnostics::Results &Checked);
  /// As diagnostics::selectFindings(), and marks those that are errors.
  std::vector<diagnostics::Finding>
  select(std::vector<diagnostics::Finding> All);

  /// May be empty.
  std::function<void(std::vector<diagnostics::Finding> &)> UseBaseline;

private:
  struct Comments;

  /// The file whose settings apply.
  llvm::StringRef sourceOf(const diagnostics::Finding &Found) const {
    return Owners.lookup(Found.Where.File)->Path;
  }

  Settings &Configured;
  const Exclusions &Excluded;
  llvm::DenseMap<const ir::SourceFile *, const ir::Unit *> Owners;
  const std::unique_ptr<Comments> Texts;
};

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_PROJECTFILTERS_H
