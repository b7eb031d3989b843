// The configuration that a checkout is read in first: the defaults of its build
// files, with MPI on.

#ifndef MPITC_CHECKOUT_DEFAULTS_H
#define MPITC_CHECKOUT_DEFAULTS_H

#include "checkout/Solver.h"

namespace mpitc::checkout {

struct Guess {
  std::string Flag;
  /// Where it comes from, for the user.
  std::string Origin;
  /// No build file makes it the default.
  bool IsChoice = false;
};

class Defaults {
public:
  /// The \p Sources must have been followed.
  Defaults(const Checkout &Project, llvm::ArrayRef<std::string> Sources,
           const Macros &Pinned);

  std::vector<Guess> forSource(llvm::StringRef Source, bool IsCxx) const;
  /// The flags for kinds that some builds give to \p Source, and others do not.
  static std::vector<std::string> doubtfulKinds(const Checkout &Project,
                                                llvm::StringRef Source);
  /// Only the macros that generated headers would hold, for a user who gives
  /// flags.
  static std::vector<Guess> ofGeneratedHeaders(const Checkout &Project,
                                               llvm::StringRef Source);

private:
  struct Setting {
    std::optional<std::string> Value;
    std::string Origin;
    bool IsChoice = false;
  };
  using Settings = std::map<std::string, Setting>;

  static Settings probes(const Checkout &Project);
  static Settings ofBuildFiles(const Checkout &Project, llvm::StringRef Source,
                               bool TakesFlags);
  static std::vector<Guess> guessesOf(const Settings &All);
  Settings settingsFor(llvm::StringRef Source) const;
  Macros macrosFor(llvm::StringRef Source) const;
  void turnMpiOn();
  /// For a source that calls MPI, but whose switch for mpi.h has an odd name.
  void includeMpi(llvm::StringRef Source);
  /// Returns whether it has changed any macro.
  bool repair(llvm::StringRef Source);

  const Checkout &Project;
  const Macros Pinned;
  /// What overrides the build files: for all sources, and for one.
  Settings Shared;
  llvm::StringMap<Settings> Own;
  mutable llvm::StringMap<Settings> ByFolder;
  llvm::DenseSet<const Directive *> Hopeless;
};

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_DEFAULTS_H
