// Reads the editor's messages, and writes the parts of a view as LSP has them.

#ifndef MPITC_SERVER_MESSAGES_H
#define MPITC_SERVER_MESSAGES_H

#include "server/Documents.h"
#include "llvm/Support/JSON.h"

namespace mpitc::server {

llvm::json::Value toMessage(const Diagnostic &Shown, const Documents &Known);
/// The code action of the fix that \p Shown has.
llvm::json::Value toAction(const Diagnostic &Shown, const Documents &Known);

/// The parameters of a message. What they lack reads as empty. A path is the
/// keys that lead to a value, with dots between them.
struct Parameters {
  llvm::json::Value All = nullptr;

  const llvm::json::Value &at(llvm::StringRef Path) const;
  llvm::StringRef text(llvm::StringRef Path) const;
  std::vector<Parameters> list(llvm::StringRef Path) const;
  Position position(llvm::StringRef Path) const;
  llvm::StringRef uri() const { return text("textDocument.uri"); }
};

bool fromJSON(const llvm::json::Value &Given, Parameters &Into,
              llvm::json::Path);

} // namespace mpitc::server

#endif // MPITC_SERVER_MESSAGES_H
