#include "scan/StoredHeaders.h"
#include "frontend/clang/driver/TreeView.h"
#include "support/Packing.h"
#include "support/Paths.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using mpitc::frontend::SharedHeader;

namespace {

class CachedHeaders : public mpitc::frontend::HeaderStore {
public:
  CachedHeaders(Cache &Stored, FileStore &Files)
      : Stored(Stored), Files(Files) {}
  std::optional<std::string> load(const SharedHeader &Planned) override;
  void store(const SharedHeader &Made, StringRef Bytes) override;

private:
  /// The paths that \p Header has \p Consulted, as they are now.
  std::string stateOf(const SharedHeader &Header,
                      ArrayRef<std::string> Consulted);

  Cache &Stored;
  FileStore &Files;
};

} // namespace

/// A file has one entry, which a change of its includes replaces.
static std::string keyOf(const SharedHeader &Header) {
  return Header.User + '\0' + Header.Config->Fingerprint;
}

std::string CachedHeaders::stateOf(const SharedHeader &Header,
                                   ArrayRef<std::string> Consulted) {
  std::string State = Header.Text;
  for (const std::string &Path : Consulted)
    if (isInMemory(Path) && Header.Config->Tree) {
      State += pack(mpitc::frontend::TreeView::fingerprint(
          Path, *Header.Config->Tree, Header.User));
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

std::optional<std::string> CachedHeaders::load(const SharedHeader &Planned) {
  std::optional<std::string> Found;
  Stored.load(Cache::Kind::Headers, keyOf(Planned), [&](StringRef Entry) {
    std::vector<std::string> Consulted;
    std::string State, Bytes;
    unpack(Entry, Consulted, State, Bytes);
    if (State == stateOf(Planned, Consulted))
      Found = std::move(Bytes);
  });
  return Found;
}

void CachedHeaders::store(const SharedHeader &Made, StringRef Bytes) {
  Stored.store(Cache::Kind::Headers, keyOf(Made),
               pack(std::vector(Made.Consulted), stateOf(Made, Made.Consulted),
                    Bytes.str()));
  Stored.prune();
}

std::unique_ptr<mpitc::frontend::HeaderStore>
scan::storeHeadersIn(Cache &Stored, FileStore &Files) {
  return std::make_unique<CachedHeaders>(Stored, Files);
}
