#include "Commands.h"
#include "support/Guard.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"
#include <malloc.h>

using namespace llvm;
using namespace mpitc;

static ExitStatus run(ArrayRef<const char *> Words) {
  const std::optional<Options> Chosen = parseOptions(Words);
  if (!Chosen)
    return ExitStatus::Failed;
  if (Chosen->ListChecks)
    return listChecks(*Chosen);
  if (!Chosen->Explain.empty())
    return explain(Chosen->Explain);
  if (!Chosen->Generate.empty())
    return generateBuilder(*Chosen);
  if (!Chosen->ShowConfig.empty())
    return showConfig(*Chosen);
  const std::string Tool =
      sys::fs::getMainExecutable(Words[0], reinterpret_cast<void *>(&run));
  return Chosen->Serves ? serveEditor(*Chosen, Tool) : check(*Chosen, Tool);
}

int main(int Count, const char **Words) {
  const InitLLVM Process(Count, Words);
  // Or a socket of a worker might get the number of a closed stream.
  std::ignore = sys::Process::FixupStandardFileDescriptors();
  // A rescan loads hundreds of megabytes, which should not come page by page.
  constexpr int HeapStep = 4 << 20;
  mallopt(M_TOP_PAD, HeapStep);
  mallopt(M_MMAP_THRESHOLD, HeapStep);
  setBugReportMsg(
      "mpi-typecheck has crashed. Please report this with the lines below.\n");
  ExitStatus Status = ExitStatus::Failed;
  runGuarded(static_cast<int>(Status),
             [&] { Status = run({Words, size_t(Count)}); });
  return static_cast<int>(Status);
}
