#include "report/Progress.h"
#include "support/Escapes.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace mpitc::report;

static constexpr StringLiteral ClearLine = "\r\x1b[K";

Progress::Progress(size_t Total)
    : Total(Total), IsShown(Total > 1 && errs().is_displayed() &&
                            sys::Process::GetEnv("TERM") != "dumb") {
  show(0, "");
}

Progress::~Progress() {
  if (IsShown)
    errs() << ClearLine;
}

void Progress::show(size_t Done, StringRef Activity) {
  if (!IsShown)
    return;
  // A line that wraps could not be cleared.
  constexpr size_t BarWidth = 20, ActivityWidth = 40;
  std::string Bar(Done * BarWidth / Total, '#');
  Bar.resize(BarWidth, '.');
  const std::string Shown = forTerminal(Activity.take_back(ActivityWidth));
  errs() << formatv("{0}[{1}] {2}/{3} {4}", ClearLine, Bar, Done, Total, Shown)
                .str();
}
