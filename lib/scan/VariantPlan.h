// Chooses the configurations to check besides the base: one for each set of
// macros that a branch with a call needs, and one for each offered option that
// changes a type which the calls use.

#ifndef MPITC_SCAN_VARIANTPLAN_H
#define MPITC_SCAN_VARIANTPLAN_H

#include "inputs/Inputs.h"
#include "scan/Analysis.h"

namespace mpitc::scan {

namespace budget {
/// Configurations for the branches of one source, and of all.
constexpr unsigned BranchesOfSource = 16, Branches = 256;
/// Configurations that change types. Each may take as long as the base.
constexpr unsigned TypeOptions = 6;
/// Other values of guessed macros that the findings of one unit are held to.
constexpr unsigned Doubts = 16;
} // namespace budget

struct Variant {
  checkout::Macros Changes;
  /// The positions of the jobs that it is for.
  std::set<size_t> Targets;
  /// Or else only what touches the lines that the base has skipped counts.
  bool ChangesTypes = false;
  /// For the user.
  std::string Reason;
};

struct VariantPlan {
  std::vector<Variant> Variants;
  /// Those that the budgets have no room for.
  size_t Dropped = 0;
};

VariantPlan planVariants(const inputs::Inputs &Chosen, const Analysis &Base,
                         FileStore &Files);

/// The changes under which the types at the \p Places of \p Parsed could be
/// other than guessed.
std::vector<checkout::Macros> planDoubts(const inputs::Job &J,
                                         const checkout::Macros &Changes,
                                         const ir::Unit &Parsed,
                                         llvm::ArrayRef<ir::Span> Places);

/// The changes that a build offers under which \p J compiles another branch in
/// place of the allocation at \p Place.
std::vector<checkout::Macros> planOtherSizes(const inputs::Job &J,
                                             const checkout::Macros &Changes,
                                             ir::Span Place);

/// The macros of \p J, with \p Changes.
checkout::Macros macrosOf(const inputs::Job &J,
                          const checkout::Macros &Changes = {});
/// The names of the functions whose calls count in place of MPI's.
llvm::StringSet<> wrapperNames(const diagnostics::Results &Checked);

} // namespace mpitc::scan

#endif // MPITC_SCAN_VARIANTPLAN_H
