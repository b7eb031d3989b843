// Chooses the files to scan and their flags: from the command line, from a
// compile database, or by walking folders.

#ifndef MPITC_INPUTS_INPUTS_H
#define MPITC_INPUTS_INPUTS_H

#include "inputs/Exclusions.h"
#include "inputs/Job.h"
#include "inputs/Settings.h"

namespace mpitc::inputs {

struct Request {
  /// Files and folders.
  std::vector<std::string> Paths;
  /// A compile database, or the folder that holds it.
  std::string Build;
  /// What follows `--`. Without a Build, it takes the place of a database.
  std::optional<std::vector<std::string>> Flags;
  std::vector<std::string> Excludes;
  /// A triple that overrides the target of all flags, unless it is empty.
  std::string Target;
  /// Even with a database or flags.
  bool AllConfigurations = false;
  /// By resolved path, the texts that an editor holds.
  std::map<std::string, std::string> Unsaved;
};

struct Inputs {
  /// Ordered by file.
  std::vector<Job> Jobs;
  /// Other Fortran files of the project, for the modules that they define.
  std::vector<Job> Neighbours;
  /// The files that are excluded, for the functions that the jobs call.
  std::vector<Job> LeftOut;
  /// The headers and fragments with calls in the folders that were named, each
  /// with the file of a job that may include it.
  std::map<std::string, std::string> Included;
  /// What the jobs point to, by its top folder.
  std::map<std::string, checkout::Checkout> Projects;
  /// What could not be scanned, and why.
  std::vector<std::string> Errors;
  /// What the user should know about the choice.
  std::vector<std::string> Remarks;
  Exclusions Excluded;
  /// What the user named, with the folders of files; or else the working
  /// directory. All are resolved.
  std::vector<std::string> Named;
};

Inputs chooseInputs(const Request &Asked, Settings &Configured);

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_INPUTS_H
