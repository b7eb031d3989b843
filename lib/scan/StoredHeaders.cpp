#include "scan/StoredHeaders.h"
#include "frontend/clang/driver/TreeView.h"
#include "support/Packing.h"
#include "support/Paths.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using mpitc::frontend::Source;

namespace {

class CachedHeaders : public mpitc::frontend::HeaderStore {
public:
  CachedHeaders(Cache &Stored, FileStore &Files)
      : Stored(Stored), Files(Files) {}
  std::optional<std::string> load(const Source &Unit,
                                  StringRef Directives) override;
  void store(const Source &Unit, StringRef Directives,
             std::vector<std::string> Consulted, StringRef Bytes) override;

private:
  /// The paths that the headers of \p Unit have \p Consulted, as they are now.
  std::string stateOf(const Source &Unit, ArrayRef<std::string> Consulted);

  Cache &Stored;
  FileStore &Files;
};

} // namespace

/// A file has one entry for each of its preludes, which a change of its
/// includes replaces.
static std::string keyOf(Source Unit) {
  return pack(Unit.File, std::string(Unit.Config->Fingerprint), Unit.Before);
}

std::string CachedHeaders::stateOf(const Source &Unit,
                                   ArrayRef<std::string> Consulted) {
  std::string State;
  for (const std::string &Path : Consulted)
    if (isInMemory(Path) && Unit.Config->Tree) {
      State += pack(mpitc::frontend::TreeView::fingerprint(
          Path, *Unit.Config->Tree, Unit.File));
    } else {
      // Clang refuses the header once a file of it has been touched.
      const ErrorOr<vfs::Status> Found = Files.status(Path);
      State += pack(Files.fingerprint(Path),
                    Found && Found->isRegularFile()
                        ? sys::toTimeT(Found->getLastModificationTime())
                        : 0);
    }
  return State;
}

std::optional<std::string> CachedHeaders::load(const Source &Unit,
                                               StringRef Directives) {
  std::optional<std::string> Found;
  Stored.load(Cache::Kind::Headers, keyOf(Unit), [&](StringRef Entry) {
    std::vector<std::string> Consulted;
    std::string State, Bytes;
    unpack(Entry, Consulted, State, Bytes);
    if (State == Directives.str() + stateOf(Unit, Consulted))
      Found = std::move(Bytes);
  });
  return Found;
}

void CachedHeaders::store(const Source &Unit, StringRef Directives,
                          std::vector<std::string> Consulted, StringRef Bytes) {
  Stored.store(Cache::Kind::Headers, keyOf(Unit),
               pack(Consulted, Directives.str() + stateOf(Unit, Consulted),
                    Bytes.str()));
  Stored.prune();
}

std::unique_ptr<mpitc::frontend::HeaderStore>
scan::storeHeadersIn(Cache &Stored, FileStore &Files) {
  return std::make_unique<CachedHeaders>(Stored, Files);
}
