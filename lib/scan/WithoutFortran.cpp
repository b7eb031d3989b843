#include "scan/FortranScan.h"

using namespace mpitc;
using namespace mpitc::scan;
using inputs::Job;

namespace {

class Refusal : public FortranParser {
  std::string fingerprint(const Job &) const override { return {}; }
  void prepare(llvm::ArrayRef<const Job *>, const Workers &, Cache *) override {
  }
  ir::ParsedFile parse(const Job &, const llvm::StringSet<> *,
                       mpitc::fortran::DerivedTypes *) override {
    return {.Errors = "mpi-typecheck: error: this build cannot read Fortran; "
                      "configure it with -DMPITC_FORTRAN=ON\n"};
  }
};

} // namespace

std::unique_ptr<FortranParser>
mpitc::scan::makeFortranParser(llvm::ArrayRef<Job>, llvm::ArrayRef<Job>,
                               FileStore &) {
  return std::make_unique<Refusal>();
}
