#include "diagnostics/Checks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

using namespace mpitc;
using namespace mpitc::diagnostics;

namespace {

struct Row {
  Check Is;
  llvm::StringLiteral Name;
  bool HasDefault, HasStrict;
};

} // namespace

static constexpr Row Rows[] = {
    {Check::AbsoluteAddress, "absolute-address", true, false},
    {Check::AddressNarrowing, "address-narrowing", true, false},
    {Check::BufferOverrun, "buffer-overrun", true, true},
    {Check::BufferType, "buffer-type", true, true},
    {Check::CountOverflow, "count-overflow", true, false},
    {Check::DeprecatedApi, "deprecated-api", false, true},
    {Check::ExtentMismatch, "extent-mismatch", true, true},
    {Check::FileView, "file-view", true, false},
    {Check::ForeignType, "foreign-type", true, false},
    {Check::InvalidArgument, "invalid-argument", true, false},
    {Check::InvalidHandle, "invalid-handle", true, false},
    {Check::LayoutMismatch, "layout-mismatch", true, true},
    {Check::Leak, "leak", true, true},
    {Check::LibraryDefect, "library-defect", true, false},
    {Check::Overlap, "overlap", true, true},
    {Check::PointerMember, "pointer-member", true, true},
    {Check::ReductionOp, "reduction-op", true, true},
    {Check::RemovedApi, "removed-api", true, false},
    {Check::SignatureMismatch, "signature-mismatch", true, true},
    {Check::TemporaryBuffer, "temporary-buffer", true, false},
    {Check::Uncommitted, "uncommitted", true, false},
};

std::string diagnostics::checkName(Check Which, Level How) {
  const Row *Found =
      llvm::find_if(Rows, [&](const Row &R) { return R.Is == Which; });
  assert((How == Level::Strict ? Found->HasStrict : Found->HasDefault) &&
         "a finding of a check that is not registered");
  return (How == Level::Strict ? "mpi-strict-" : "mpi-datatype-") +
         Found->Name.str();
}

std::vector<std::string> diagnostics::allCheckNames() {
  std::vector<std::string> Names;
  for (const Row &R : Rows) {
    if (R.HasDefault)
      Names.push_back(checkName(R.Is, Level::Default));
    if (R.HasStrict)
      Names.push_back(checkName(R.Is, Level::Strict));
  }
  return Names;
}
