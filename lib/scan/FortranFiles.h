// Opens Fortran jobs for Flang, which reads only from disk. A temporary folder
// holds MPI's include files, and copies of the files whose text is not to be
// that on disk.

#ifndef MPITC_SCAN_FORTRANFILES_H
#define MPITC_SCAN_FORTRANFILES_H

#include "frontend/flang/read/Reader.h"
#include "inputs/Job.h"
#include "scan/FortranRepairs.h"
#include "support/Files.h"

namespace mpitc::scan {

/// That of x86-64 Linux if Clang does not know the job's target.
mpi::Target machineOf(const inputs::Job &J);

/// All but the text of its files on which the parse of \p J depends.
std::string fingerprintOf(const inputs::Job &J);

class FortranFiles {
public:
  explicit FortranFiles(FileStore &Files);
  ~FortranFiles();

  /// Parses the job's file under the \p Changes. If the temporary folder cannot
  /// be written, that is among the reader's problems.
  std::unique_ptr<fortran::Reader> open(const inputs::Job &J,
                                        const checkout::Macros &Changes);
  /// The same, but it \p Skips bodies unless that meets a problem.
  std::unique_ptr<fortran::Reader> open(const inputs::Job &J,
                                        const checkout::Macros &Changes,
                                        fortran::Skipping Skips);
  /// Empty if the file cannot be read.
  llvm::StringRef read(llvm::StringRef Path) const { return Around.Read(Path); }
  uint64_t fingerprint(llvm::StringRef Path) { return Files.fingerprint(Path); }

private:
  /// \p Path lies in the temporary folder.
  void write(llvm::StringRef Path, llvm::StringRef Text);
  /// With the folders of the includes that are the project's or MPI's.
  fortran::Dialect dialectOf(const inputs::Job &J,
                             const checkout::Macros &Changes);
  /// Reads the \p Edited texts, by their paths, in place of those in the store.
  /// \p Read are the files that an earlier parse has met.
  std::unique_ptr<fortran::Reader> parse(const inputs::Job &J,
                                         fortran::Dialect Speaks,
                                         const EditedTexts &Edited,
                                         llvm::ArrayRef<std::string> Read);

  FileStore &Files;
  llvm::SmallString<128> Folder;
  /// The first failure to write, if any.
  std::error_code Failure;
  bool OwnsFolder = false;
  unsigned Copies = 0;
  llvm::StringSet<> Written;
  fortran::Environment Around;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_FORTRANFILES_H
