// Completes clangd's compile commands as the command does its own: with the
// folders of mpi.h and the arguments in .clang-tidy. Diagnostics, completion
// and the index must agree on these, and all three go through createInvocation,
// so this module defines that function ahead of Clang's library.

#include "frontend/clang/LlvmVersion.h"
#include "inputs/MpiCompilers.h"
#include "inputs/Settings.h"
#include "llvm/Support/Path.h"
#include <dlfcn.h>

using namespace clang;
using namespace mpitc::inputs;

static Words mpiFlags(StringRef Compiler, StringRef File) {
  static std::mutex Guard;
  static MpiCompilers Wrappers;
  const std::scoped_lock Lock(Guard);
  // clangd has made the path of the compiler absolute, where it found one.
  Words Flags = Wrappers.flagsFor({Compiler.str()}, File,
                                  llvm::sys::path::parent_path(File));
  llvm::erase(Flags, "--driver-mode=g++");
  return Flags;
}

static Words complete(ArrayRef<const char *> Given) {
  Words Command(Given.begin(), Given.end());
  // clangd ends the command for each of the user's files with `-- FILE`.
  if (Given.size() < 3 || Command.end()[-2] != "--" ||
      llvm::is_contained(Command, "--driver-mode=cl"))
    return Command;
  const StringRef File = Given.back();
  Command.resize(Command.size() - 2);
  llvm::append_range(Command, mpiFlags(Given.front(), File));
  Settings(/*Strict=*/false).adjust(Command, File);
  llvm::append_range(Command, Given.take_back(2));
  return Command;
}

/// The definition that \p Body hides.
template <typename Function> static Function *hiddenBy(Function *Body) {
  Dl_info Symbol;
  dladdr(reinterpret_cast<void *>(Body), &Symbol);
  return reinterpret_cast<Function *>(dlsym(RTLD_NEXT, Symbol.dli_sname));
}

[[gnu::visibility("default")]] std::unique_ptr<CompilerInvocation>
clang::createInvocation(ArrayRef<const char *> Args,
                        CreateInvocationOptions Opts) {
  static auto *const Clangs = hiddenBy(&createInvocation);
  const Words Command = complete(Args);
  SmallVector<const char *, 64> Completed;
  for (const std::string &Word : Command)
    Completed.push_back(Word.c_str());
  return Clangs(Completed, std::move(Opts));
}
