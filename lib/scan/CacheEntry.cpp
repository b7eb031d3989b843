// An entry is the number of paths, each path with its fingerprint, the text of
// the errors, and the unit if there is one. Texts end in a zero byte.

#include "scan/CacheEntry.h"
#include "ir/Storage.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using ir::ParsedFile;

void scan::writeEntry(const ParsedFile &Parsed,
                      function_ref<uint64_t(StringRef)> Fingerprint,
                      raw_ostream &Out) {
  support::endian::Writer Numbers(Out, endianness::little);
  Numbers.write<uint64_t>(Parsed.Consulted.size());
  for (const std::string &Path : Parsed.Consulted) {
    Out << Path << '\0';
    Numbers.write(Fingerprint(Path));
  }
  Out << Parsed.Errors << '\0';
  if (Parsed.Unit)
    ir::writeUnit(*Parsed.Unit, Out);
}

std::optional<ParsedFile>
scan::readEntry(StringRef Bytes,
                function_ref<bool(StringRef, uint64_t)> IsUnchanged) {
  const DataExtractor Read(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/0);
  DataExtractor::Cursor At(0);
  bool IsCurrent = true;
  for (uint64_t Left = Read.getU64(At); At && IsCurrent && Left > 0; --Left) {
    const StringRef Path = Read.getCStrRef(At);
    IsCurrent = IsUnchanged(Path, Read.getU64(At));
  }
  ParsedFile Parsed{.Errors = Read.getCStrRef(At).str()};
  if (errorToBool(At.takeError()) || !IsCurrent)
    return std::nullopt;
  if (At.tell() == Bytes.size())
    return Parsed;
  Parsed.Digest = xxh3_64bits(Bytes.substr(At.tell()));
  Parsed.Unit = ir::readUnit(Bytes.substr(At.tell()));
  return Parsed.Unit ? std::optional(std::move(Parsed)) : std::nullopt;
}
