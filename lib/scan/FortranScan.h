// Parses the Fortran jobs of a scan, each with outlines of the modules that it
// uses (see frontend/flang/read/Reader.h).

#ifndef MPITC_SCAN_FORTRANSCAN_H
#define MPITC_SCAN_FORTRANSCAN_H

#include "frontend/flang/translate/DerivedTypes.h"
#include "inputs/Job.h"
#include "ir/ParsedFile.h"
#include "scan/Cache.h"
#include "support/Files.h"
#include "support/Workers.h"

namespace mpitc::scan {

class FortranParser {
public:
  virtual ~FortranParser() = default;
  /// Changes with the flags of \p J, and when a module moves to another file or
  /// gets other flags.
  virtual std::string fingerprint(const inputs::Job &J) const = 0;
  /// Does once what the workers that parse the \p Jobs would each repeat.
  /// \p Stored may be null.
  virtual void prepare(llvm::ArrayRef<const inputs::Job *> Jobs,
                       const Workers &Pool, Cache *Stored) = 0;
  /// To be called in a worker. See ScanOptions for \p Callees. \p Declared,
  /// unless it is null, gets the types of the file's modules.
  virtual ir::ParsedFile parse(const inputs::Job &J,
                               const llvm::StringSet<> *Callees,
                               fortran::DerivedTypes *Declared) = 0;
};

/// Modules come from the \p Jobs, or else from the \p Neighbours. A build
/// without Flang takes this from WithoutFortran.cpp.
std::unique_ptr<FortranParser>
makeFortranParser(llvm::ArrayRef<inputs::Job> Jobs,
                  llvm::ArrayRef<inputs::Job> Neighbours, FileStore &Files);

} // namespace mpitc::scan

#endif // MPITC_SCAN_FORTRANSCAN_H
