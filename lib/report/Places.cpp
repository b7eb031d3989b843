#include "report/Places.h"
#include "project/Paths.h"
#include "report/Escapes.h"

using namespace llvm;
using namespace mpitc;

report::Place report::locate(StringRef Path, size_t Offset,
                             project::FileStore &Files) {
  const ErrorOr<StringRef> Text = Files.read(Path);
  StringRef Before = Text ? Text->take_front(Offset) : "";
  Before.consume_front("\xEF\xBB\xBF");
  const size_t LineEnds =
      Before.count('\n') + Before.count('\r') - Before.count("\r\n");
  const std::string OnLine =
      asUnicode(Before.substr(Before.find_last_of("\r\n") + 1));
  return {project::displayed(Path), static_cast<int64_t>(LineEnds) + 1,
          count_if(OnLine, [](char C) { return (C & 0xC0) != 0x80; }) + 1};
}
