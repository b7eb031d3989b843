// An entry is a checksum of the rest, the number of paths, each path with its
// fingerprint, the text of the errors, and the unit. Texts end in a zero byte.

#include "project/Cache.h"
#include "ir/Storage.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::project;

/// Room for some twenty projects of the size of LAMMPS.
static constexpr uint64_t MostBytes = uint64_t(1) << 30;

Cache::Cache(FileStore &Files, StringRef Tool) : Files(Files) {
  sys::fs::file_status Program;
  const bool HasFolder = sys::path::cache_directory(Folder);
  sys::path::append(Folder, "mpi-typecheck");
  if (!HasFolder || sys::fs::status(Tool, Program) ||
      sys::fs::create_directories(Folder))
    Folder.clear();
  // Two builds of one version may still differ.
  Version = formatv(
      "{0} {1} {2} {3}", MPITC_VERSION, LLVM_VERSION_STRING, Program.getSize(),
      Program.getLastModificationTime().time_since_epoch().count());
}

std::string Cache::pathOf(StringRef Key) const {
  BLAKE3 Hash;
  Hash.update(Version);
  Hash.update(Key);
  // LLVM prunes only the files that are named like this.
  return (Folder + "/llvmcache-" + toHex(Hash.final<16>())).str();
}

std::optional<ParsedFile> Cache::load(StringRef Key) {
  if (Folder.empty())
    return std::nullopt;
  const auto Entry = MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false,
                                           /*IsVolatile=*/true);
  if (!Entry)
    return std::nullopt;
  const StringRef Bytes = (*Entry)->getBuffer();
  const DataExtractor Read(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/0);
  uint64_t At = 0;
  if (const uint64_t Checksum = Read.getU64(&At);
      Checksum != xxh3_64bits(Bytes.substr(At)))
    return std::nullopt;
  for (uint64_t Left = std::min<uint64_t>(Read.getU64(&At), Bytes.size());
       Left > 0; --Left)
    if (const StringRef Path = Read.getCStrRef(&At);
        Files.fingerprint(Path) != Read.getU64(&At))
      return std::nullopt;

  ParsedFile Parsed{.Errors = Read.getCStrRef(&At).str()};
  Parsed.Unit = ir::readUnit(Bytes.substr(At));
  return Parsed.Unit ? std::optional(std::move(Parsed)) : std::nullopt;
}

void Cache::store(StringRef Key, const ParsedFile &Parsed) {
  if (Folder.empty() || !Parsed.Unit)
    return;
  SmallString<0> Bytes;
  raw_svector_ostream Out(Bytes);
  Out.write_zeros(sizeof(uint64_t));
  support::endian::write<uint64_t>(Out, Parsed.Consulted.size(),
                                   endianness::little);
  for (const std::string &Path : Parsed.Consulted) {
    Out << Path << '\0';
    support::endian::write(Out, Files.fingerprint(Path), endianness::little);
  }
  Out << Parsed.Errors << '\0';
  ir::writeUnit(*Parsed.Unit, Out);

  support::endian::write64le(Bytes.data(),
                             xxh3_64bits(Bytes.substr(sizeof(uint64_t))));
  consumeError(replaceFile(pathOf(Key), Bytes,
                           sys::fs::owner_read | sys::fs::owner_write));
}

void Cache::prune() {
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = MostBytes;
  pruneCache(Folder, Policy);
}
