#include "Commands.h"
#include "support/Guard.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace mpitc;

static ExitStatus run(ArrayRef<const char *> Words) {
  const std::optional<Options> Given = parseOptions(Words);
  if (!Given)
    return ExitStatus::Failed;
  if (Given->ListChecks)
    return listChecks(*Given);
  if (!Given->Explain.empty())
    return explain(Given->Explain);
  if (!Given->Generate.empty())
    return generateBuilder(*Given);
  if (!Given->ShowConfig.empty())
    return showConfig(*Given);
  return check(*Given, sys::fs::getMainExecutable(
                           Words[0], reinterpret_cast<void *>(&run)));
}

int main(int Count, const char **Words) {
  const InitLLVM Process(Count, Words);
  // Or a socket of a worker might get the number of a closed stream.
  std::ignore = sys::Process::FixupStandardFileDescriptors();
  setBugReportMsg(
      "mpi-typecheck has crashed. Please report this with the lines below.\n");
  ExitStatus Status = ExitStatus::Failed;
  runGuarded(static_cast<int>(Status),
             [&] { Status = run({Words, size_t(Count)}); });
  return static_cast<int>(Status);
}
