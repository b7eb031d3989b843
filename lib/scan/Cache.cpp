// A file of the cache is a checksum and the entry that it covers.

#include "scan/Cache.h"
#include "support/ReplaceFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;

/// Room for some twenty projects of the size of LAMMPS.
static constexpr uint64_t MostBytes = uint64_t(1) << 30;
static constexpr size_t ChecksumBytes = sizeof(uint64_t);

Cache::Cache(StringRef Tool) {
  sys::fs::file_status Program;
  // By its specification, an empty or relative XDG_CACHE_HOME is to be ignored.
  sys::path::cache_directory(Folder);
  if (!sys::path::is_absolute(Folder) && sys::path::home_directory(Folder))
    sys::path::append(Folder, ".cache");
  const bool HasFolder = sys::path::is_absolute(Folder);
  sys::path::append(Folder, "mpi-typecheck");
  if (!HasFolder || sys::fs::status(Tool, Program) ||
      sys::fs::create_directories(Folder))
    Folder.clear();
  // Two builds of one version may still differ.
  Version = formatv(
      "{0} {1} {2} {3}", MPITC_VERSION, LLVM_VERSION_STRING, Program.getSize(),
      Program.getLastModificationTime().time_since_epoch().count());
}

std::string Cache::pathOf(Kind Of, StringRef Key) const {
  static constexpr StringLiteral Names[] = {"unit", "outline", "results",
                                            "roots", "headers"};
  BLAKE3 Hash;
  Hash.update(Version);
  Hash.update(Key);
  // LLVM prunes only the files that are named like this.
  return (Folder + "/llvmcache-" + Names[size_t(Of)] + "-" +
          toHex(Hash.final<16>()))
      .str();
}

void Cache::load(Kind Of, StringRef Key, function_ref<void(StringRef)> Read) {
  if (Folder.empty())
    return;
  const auto Entry = MemoryBuffer::getFile(pathOf(Of, Key), /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false,
                                           /*IsVolatile=*/true);
  const StringRef Bytes = Entry ? (*Entry)->getBuffer() : "";
  if (Bytes.size() >= ChecksumBytes &&
      support::endian::read64le(Bytes.data()) ==
          xxh3_64bits(Bytes.substr(ChecksumBytes)))
    Read(Bytes.substr(ChecksumBytes));
}

void Cache::store(Kind Of, StringRef Key, StringRef Entry) {
  if (Folder.empty())
    return;
  std::string Bytes(ChecksumBytes, '\0');
  support::endian::write64le(Bytes.data(), xxh3_64bits(Entry));
  Bytes += Entry;
  consumeError(writePrivateFile(pathOf(Of, Key), Bytes));
}

void Cache::prune() {
  if (Folder.empty())
    return;
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = MostBytes;
  pruneCache(Folder, Policy);
}
