// One source file, with all that is needed to parse it.

#ifndef MPITC_INPUTS_JOB_H
#define MPITC_INPUTS_JOB_H

#include <string>
#include <vector>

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
};

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_JOB_H
