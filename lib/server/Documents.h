// The files that the editor has open. A scan knows a file by its resolved path,
// and the editor by the URI that it has chosen, which may lead through links.

#ifndef MPITC_SERVER_DOCUMENTS_H
#define MPITC_SERVER_DOCUMENTS_H

#include "server/Workspace.h"

namespace mpitc::server {

class Documents {
public:
  /// Returns the folder's path; empty if the URI is not that of a file.
  std::string addFolder(llvm::StringRef Uri);
  /// These return whether the URI is that of a source or a header.
  bool set(llvm::StringRef Uri, llvm::StringRef Text, int64_t Version);
  bool close(llvm::StringRef Uri);

  const Texts &texts() const { return Open; }
  /// Nothing unless the file is open.
  std::optional<int64_t> versionOf(llvm::StringRef Path) const;
  std::string uriOf(llvm::StringRef Path) const;
  /// Resolved; empty if the URI is not that of a file.
  static std::string pathOf(llvm::StringRef Uri);

private:
  struct Document {
    std::string Uri;
    int64_t Version = 0;
  };

  Texts Open;
  llvm::StringMap<Document> ByPath;
  /// From the resolved path of each, to the path that the editor gave.
  std::map<std::string, std::string> Folders;
};

} // namespace mpitc::server

#endif // MPITC_SERVER_DOCUMENTS_H
