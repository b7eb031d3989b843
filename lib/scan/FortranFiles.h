// Opens Fortran jobs for Flang, which reads only from disk. A temporary folder
// holds MPI's include files, and copies of the files whose text in the store is
// not that on disk.

#ifndef MPITC_SCAN_FORTRANFILES_H
#define MPITC_SCAN_FORTRANFILES_H

#include "frontend/flang/Reader.h"
#include "inputs/Job.h"
#include "support/Files.h"

namespace mpitc::scan {

/// That of x86-64 Linux if Clang does not know the job's target.
mpi::Target machineOf(const inputs::Job &J);

class FortranFiles {
public:
  explicit FortranFiles(FileStore &Files);
  ~FortranFiles();

  /// Parses the job's file. If the temporary folder cannot be written, that is
  /// among the reader's problems.
  std::unique_ptr<fortran::Reader> open(const inputs::Job &J);
  /// Empty if the file cannot be read.
  llvm::StringRef read(llvm::StringRef Path) const { return Around.Read(Path); }

private:
  /// \p Path lies in the temporary folder.
  void write(llvm::StringRef Path, llvm::StringRef Text);
  std::string copyOf(llvm::StringRef Path) const;

  FileStore &Files;
  llvm::SmallString<128> Folder;
  /// The first failure to write, if any.
  std::error_code Failure;
  bool OwnsFolder = false;
  fortran::Environment Around;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_FORTRANFILES_H
