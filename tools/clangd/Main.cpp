// What an editor starts in place of clangd. It becomes stock clangd, with the
// same arguments and with the module of checks/clangd preloaded.

#include "clangd/Preload.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;
using namespace mpitc::editor;

static int fail(const Twine &Message) {
  errs() << "mpi-typecheck-clangd: error: " << Message << '\n';
  return 2;
}

/// Never a plain `clangd` from PATH, as the module suits one version only.
static std::string chooseClangd() {
  if (auto Chosen = sys::Process::GetEnv("MPI_TYPECHECK_CLANGD"))
    return *Chosen;
  return sys::fs::can_execute(MPITC_CLANGD) ? MPITC_CLANGD : MPITC_CLANGD_NAME;
}

int main(int, char **Arguments) {
  const std::string Self =
      sys::fs::getMainExecutable(Arguments[0], reinterpret_cast<void *>(&fail));
  SmallString<256> Module =
      sys::path::parent_path(sys::path::parent_path(Self));
  sys::path::append(Module, "lib", MPITC_MODULE);
  // LLVM's own functions would have the descriptor closed on exec.
  const int Descriptor = open(Module.c_str(), O_RDONLY);
  if (Descriptor < 0)
    return fail("cannot open " + Module + ": " + sys::StrError());

  std::string Preloads = DescriptorFolder + std::to_string(Descriptor);
  if (auto Others = sys::Process::GetEnv(PreloadVariable))
    Preloads += ":" + *Others;
  setenv(PreloadVariable, Preloads.c_str(), /*replace=*/1);

  std::string Clangd = chooseClangd();
  Arguments[0] = Clangd.data();
  execvp(Clangd.c_str(), Arguments);
  return fail("cannot run " + Clangd + ": " + sys::StrError() +
              "; install " MPITC_CLANGD_NAME
              ", or give its path in MPI_TYPECHECK_CLANGD");
}
