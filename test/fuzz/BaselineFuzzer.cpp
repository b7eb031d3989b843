// Any text is refused, or gives entries that survive being written and read.

#include "report/BaselineFormat.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc::report;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer sets the name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const std::optional<BaselineContents> Read =
      expectedToOptional(parseBaseline(toStringRef(ArrayRef(Data, Size))));
  if (Read && Read != expectedToOptional(parseBaseline(
                          printBaseline(Read->Entries, Read->Causes))))
    report_fatal_error("a baseline changed when it was written and read");
  return 0;
}
