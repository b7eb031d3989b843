// One source file, with all that is needed to parse it.

#ifndef MPITC_INPUTS_JOB_H
#define MPITC_INPUTS_JOB_H

#include "checkout/Defaults.h"
#include "inputs/MpiInstallation.h"

namespace mpitc::inputs {

struct Job {
  /// Both are absolute.
  std::string File, Directory;
  /// For Clang's driver, or as the Fortran compiler got them; without the
  /// program.
  std::vector<std::string> Flags;
  /// The user's, as YAML that is known to be well formed.
  std::string Models;
  /// The user asked for this very file, so it is never skipped.
  bool IsNamed = false;
  bool IsFortran = false;
  bool IsForGpu = false;
  /// The repository that holds the file.
  const checkout::Checkout *Project = nullptr;
  /// No database lists the file, so its headers are looked up in the project.
  bool IsUnlisted = false;
  /// Other configurations are checked as well.
  bool Varies = false;
  /// What the user has chosen, and no configuration may change.
  checkout::Macros Pinned;
  /// Those of the flags that were inferred.
  std::vector<checkout::Guess> Guesses;
  /// Where the other flags come from, if that is a database.
  std::string Origin;

  // The rest is for Fortran.
  /// It is not scanned, and only there for the modules that it defines.
  bool IsNeighbour = false;
  FortranLibrary Mpi;
  /// The files of the project that its includes may mean, by their names there.
  std::map<std::string, std::string> Includes;
  /// Of a further configuration. They hold for its modules too.
  checkout::Macros Changes;
  /// The flags for kinds that a build may as well give otherwise.
  std::vector<std::string> DoubtfulKinds;
  /// Those of them on which no default finding of the base depends.
  std::vector<std::string> HarmlessKinds;
};

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_JOB_H
