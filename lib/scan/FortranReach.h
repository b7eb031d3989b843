// Tells the Fortran files that cannot reach a datatype call, without parsing
// them. As in Reach.h, a name is hot if it is one of MPI's for datatypes, or
// stands for something that mentions a hot name. Scopes are not told apart.

#ifndef MPITC_SCAN_FORTRANREACH_H
#define MPITC_SCAN_FORTRANREACH_H

#include "inputs/Job.h"
#include "ir/Program.h"
#include "support/Files.h"

namespace mpitc::scan {

class FortranReach {
public:
  /// The \p Others may define modules.
  FortranReach(llvm::ArrayRef<inputs::Job> Jobs,
               llvm::ArrayRef<inputs::Job> Others, FileStore &Files);

  void learn(const ir::Program &Parsed);
  void addHot(llvm::StringRef Name);
  bool isNeeded(const inputs::Job &J) const;

private:
  struct File {
    llvm::StringSet<> Words, Allocated;
    /// The names that it may assign to, also by another.
    llvm::StringSet<> Assigned;
    /// The names in each of its CALL statements.
    std::vector<std::vector<llvm::StringRef>> Calls;
    bool HasIncludes = false, HasCommon = false;
  };
  class Reader;

  void read(llvm::StringRef Path, llvm::StringRef Text);
  bool isNeeded(llvm::StringRef Path) const;

  llvm::StringMap<File> ByPath;
  /// For each name, those that become hot with it.
  llvm::StringMap<std::vector<std::string>> StandsIn;
  llvm::StringSet<> Hot;
  /// The names in the calls of hot procedures, which may be their buffers.
  llvm::StringSet<> Passed;
  /// The variables and components that hold datatypes.
  llvm::StringSet<> Handles;
  /// The files of the modules whose variables the parsed units use.
  llvm::StringSet<> Homes;
  bool UsesCommon = false;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_FORTRANREACH_H
