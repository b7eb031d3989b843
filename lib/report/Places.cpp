#include "report/Places.h"
#include "support/Escapes.h"
#include "support/Paths.h"

using namespace llvm;
using namespace mpitc;

report::Place report::locate(StringRef Path, size_t Offset, FileStore &Files) {
  const ArrayRef<size_t> Starts = Files.lineStarts(Path);
  const int64_t Line = upper_bound(Starts, Offset) - Starts.begin();
  if (Line == 0)
    return {displayed(Path)};
  const std::string OnLine =
      asUnicode(Files.read(Path)->slice(Starts[Line - 1], Offset));
  return {displayed(Path), Line,
          count_if(OnLine, [](char C) { return (C & 0xC0) != 0x80; }) + 1};
}
