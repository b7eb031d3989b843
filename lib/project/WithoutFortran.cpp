#include "project/FortranScan.h"

using namespace mpitc::project;

namespace {

class Refusal : public FortranParser {
  std::string fingerprint() const override { return {}; }
  bool mayDefineModule(const Job &) const override { return false; }
  ParsedFile parse(const Job &, mpitc::fortran::DerivedTypes *) override {
    return {.Errors = "mpi-typecheck: error: this build cannot read Fortran; "
                      "configure it with -DMPITC_FORTRAN=ON\n"};
  }
};

} // namespace

std::unique_ptr<FortranParser>
mpitc::project::makeFortranParser(llvm::ArrayRef<Job>, llvm::ArrayRef<Job>,
                                  FileStore &) {
  return std::make_unique<Refusal>();
}
