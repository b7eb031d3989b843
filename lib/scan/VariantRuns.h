// Analyses some jobs under other macros. They are linked to as few other units
// as they need, of which only those are parsed again that the macros affect.

#ifndef MPITC_SCAN_VARIANTRUNS_H
#define MPITC_SCAN_VARIANTRUNS_H

#include "scan/VariantPlan.h"

namespace mpitc::scan {

/// Whether \p F may set handles that other functions use, so that it must be a
/// root when they are.
bool leavesHandles(const ir::Function &F);

class VariantRuns {
public:
  /// One job under some changes.
  struct Build {
    inputs::Job Job;
    ScannedFile Parsed;
    /// The position of the job that it is made from.
    size_t Position = 0;
    checkout::Macros Changes;
  };
  using Builds = std::map<std::pair<size_t, checkout::Macros>, Build>;

  /// \p Parsed gets what is parsed. Running links the units of \p Base anew.
  VariantRuns(const inputs::Inputs &Chosen, const Analysis &Base,
              FileStore &Files, const ScanOptions &Options, Builds &AllBuilds);

  /// With the units that define their wrappers and build their datatypes.
  std::set<size_t> withSupport(const std::set<size_t> &Targets) const;
  /// In Fortran any integer may hold a handle, so a job also needs all those
  /// that set one and have a file in common with it.
  std::set<size_t> settersFor(const std::set<size_t> &Targets);
  /// All jobs that reach a datatype.
  const std::set<size_t> &relevantJobs() const { return Relevant; }

  /// It is as in the base if \p Changes do not affect it.
  inputs::Job jobUnder(size_t Job, const checkout::Macros &Changes);
  /// Asks for the units that run() will need, to be parsed together.
  void request(const std::set<size_t> &Jobs, const checkout::Macros &Changes);
  /// Unless it \p KeepsBodies, it skips the long ones that hold no call.
  void parseRequested(bool KeepsBodies = false);
  /// Null if it has none, or if the changes make no configuration of it.
  ir::Unit *unitOf(size_t Job, const checkout::Macros &Changes,
                   bool AllowsErrors = false) const;
  /// Takes the unit of the base for a job that has not been requested.
  /// The roots are the functions that set handles, and those with a call at
  /// a place that \p IsWanted. If that is empty, all functions may be.
  diagnostics::Results run(const std::set<size_t> &Jobs,
                           const checkout::Macros &Changes,
                           llvm::function_ref<bool(ir::Span)> IsWanted,
                           bool AllowsErrors = false);

private:
  /// A job, where those that are left out follow the others.
  const inputs::Job &jobAt(size_t Position) const;
  const ScannedFile &baseAt(size_t Position) const;
  /// What holds the result of unitOf().
  const ScannedFile *parsedAs(size_t Job, const checkout::Macros &Changes,
                              bool AllowsErrors) const;
  bool isAffected(size_t Job, const checkout::Macros &Changes);
  void findSupport();
  /// The files that a job leads to, with those of its modules.
  const std::vector<const checkout::SourceText *> &textsOf(size_t Job);

  const inputs::Inputs &Chosen;
  const Analysis &Base;
  FileStore &Files;
  ScanOptions Options;
  Builds &AllBuilds;
  std::vector<Build *> Pending;
  /// All that may define a module.
  std::vector<inputs::Job> InFortran;
  std::set<size_t> FortranSetters;

  std::set<size_t> Relevant;
  /// What a function must name to hold a call that counts.
  llvm::StringSet<> Callees;
  /// By the name of a wrapper or of a global handle, the jobs that define it.
  llvm::StringMap<std::set<size_t>> Providers;
  /// For each job, those that its calls need; and that its wrappers do.
  std::map<size_t, std::set<size_t>> Needs, Onward;
  std::map<size_t, std::vector<const checkout::SourceText *>> TextsOfJob;
  std::map<std::pair<const checkout::SourceText *, std::string>, bool> Mentions;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_VARIANTRUNS_H
