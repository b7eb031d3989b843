#include "server/Server.h"

llvm::Expected<bool> mpitc::server::serve(const Settings &) {
  return llvm::createStringError("--lsp needs a build against LLVM 22");
}
