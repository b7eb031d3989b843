// Parses the Fortran jobs of a scan, each with outlines of the modules that it
// uses (see frontend/flang/Reader.h).

#ifndef MPITC_PROJECT_FORTRANSCAN_H
#define MPITC_PROJECT_FORTRANSCAN_H

#include "frontend/flang/DerivedTypes.h"
#include "project/Files.h"
#include "project/Job.h"
#include "project/Parse.h"

namespace mpitc::project {

/// Safe on several threads.
class FortranParser {
public:
  virtual ~FortranParser() = default;
  /// Changes when a module moves to another file, or gets other flags.
  virtual std::string fingerprint() const = 0;
  virtual bool mayDefineModule(const Job &J) const = 0;
  ParsedFile parse(const Job &J) { return parse(J, nullptr); }
  /// \p Declared, unless it is null, gets the types of the file's modules.
  virtual ParsedFile parse(const Job &J, fortran::DerivedTypes *Declared) = 0;
};

/// Modules come from the \p Jobs, or else from the \p Neighbours. A build
/// without Flang takes this from WithoutFortran.cpp.
std::unique_ptr<FortranParser> makeFortranParser(llvm::ArrayRef<Job> Jobs,
                                                 llvm::ArrayRef<Job> Neighbours,
                                                 FileStore &Files);

} // namespace mpitc::project

#endif // MPITC_PROJECT_FORTRANSCAN_H
