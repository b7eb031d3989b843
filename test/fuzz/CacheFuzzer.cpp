// Any bytes are refused, or give an entry that survives being written and read.
// They come without the cache's checksum, which would turn nearly all away.

#include "scan/CacheEntry.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc::scan;

static std::optional<std::string> rewritten(StringRef Bytes) {
  const std::optional<mpitc::ir::ParsedFile> Read =
      readEntry(Bytes, [](StringRef Path, uint64_t) { return !Path.empty(); });
  if (!Read)
    return std::nullopt;
  std::string Written;
  raw_string_ostream Out(Written);
  writeEntry(*Read, [](StringRef) { return 0; }, Out);
  return Written;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer sets the name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const std::optional<std::string> Once =
      rewritten(toStringRef(ArrayRef(Data, Size)));
  if (Once && Once != rewritten(*Once))
    report_fatal_error("an entry changed when it was written and read");
  return 0;
}
