// One source file, with all that is needed to parse it.

#ifndef MPITC_INPUTS_JOB_H
#define MPITC_INPUTS_JOB_H

#include "checkout/Defaults.h"

namespace mpitc::inputs {

struct Job {
  /// Both are absolute.
  std::string File, Directory;
  /// For Clang's driver, or as the Fortran compiler got them; without the
  /// program.
  std::vector<std::string> Flags;
  /// The option of that name in .clang-tidy, known to be well formed.
  std::string Wrappers;
  /// The user asked for this very file, so it is never skipped.
  bool IsNamed = false;
  bool IsFortran = false;

  // The rest is for C and C++.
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
};

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_JOB_H
