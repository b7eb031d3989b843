#include "diagnostics/Checks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

using namespace mpitc;
using namespace mpitc::diagnostics;

namespace {

struct Row {
  Check Id;
  llvm::StringLiteral Name;
  bool HasDefault, HasStrict;
};

} // namespace

static constexpr Row Rows[] = {
    {Check::AbsoluteAddress, "absolute-address", true, true},
    {Check::AddressNarrowing, "address-narrowing", true, true},
    {Check::BufferOverrun, "buffer-overrun", true, true},
    {Check::BufferType, "buffer-type", true, true},
    {Check::ByteCount, "byte-count", true, true},
    {Check::CountOverflow, "count-overflow", true, true},
    {Check::DeprecatedApi, "deprecated-api", false, true},
    {Check::ExtentMismatch, "extent-mismatch", true, true},
    {Check::FileView, "file-view", true, true},
    {Check::ForeignType, "foreign-type", true, true},
    {Check::InvalidArgument, "invalid-argument", true, true},
    {Check::InvalidHandle, "invalid-handle", true, true},
    {Check::LayoutMismatch, "layout-mismatch", true, true},
    {Check::Leak, "leak", true, true},
    {Check::LibraryDefect, "library-defect", true, true},
    {Check::Overlap, "overlap", true, true},
    {Check::Packing, "packing", true, true},
    {Check::PendingBuffer, "pending-buffer", true, true},
    {Check::PointerMember, "pointer-member", true, true},
    {Check::ReductionOp, "reduction-op", true, true},
    {Check::RemovedApi, "removed-api", true, false},
    {Check::SignatureMismatch, "signature-mismatch", true, true},
    {Check::StatusType, "status-type", true, true},
    {Check::TemporaryBuffer, "temporary-buffer", true, true},
    {Check::Uncommitted, "uncommitted", true, true},
    {Check::UserOperation, "user-operation", true, true},
    {Check::WindowType, "window-type", true, true},
};

std::string diagnostics::checkName(Check Which, Level Severity) {
  const Row *Found =
      llvm::find_if(Rows, [&](const Row &R) { return R.Id == Which; });
  assert((Severity == Level::Strict ? Found->HasStrict : Found->HasDefault) &&
         "a finding of a check that is not registered");
  return (Severity == Level::Strict ? "mpi-strict-" : "mpi-datatype-") +
         Found->Name.str();
}

std::vector<std::string> diagnostics::allCheckNames() {
  std::vector<std::string> Names;
  for (const Row &R : Rows) {
    if (R.HasDefault)
      Names.push_back(checkName(R.Id, Level::Default));
    if (R.HasStrict)
      Names.push_back(checkName(R.Id, Level::Strict));
  }
  return Names;
}
