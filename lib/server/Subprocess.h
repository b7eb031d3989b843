// A scan cannot be interrupted from within. So each runs in a fork, and is
// cancelled by killing that, along with its workers and its temporary files.

#ifndef MPITC_SERVER_SUBPROCESS_H
#define MPITC_SERVER_SUBPROCESS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallString.h"
#include <optional>
#include <string>

namespace mpitc::server {

class Subprocess {
public:
  /// The fork replies with what \p Work returns. Unless \p Serve is empty, it
  /// then goes on with that, which gets the fork's end of the socket.
  explicit Subprocess(llvm::function_ref<std::string()> Work,
                      llvm::function_ref<void(int Socket)> Serve = {});
  Subprocess(const Subprocess &) = delete;
  ~Subprocess();

  /// It is readable when there is a reply, or the fork has died. It is negative
  /// if there could be no fork.
  int socket() const { return Socket; }
  /// Nothing if the fork has died.
  std::optional<std::string> receive();

private:
  void removeFolder();

  int Process = -1, Socket = -1;
  /// The TMPDIR of the work; empty once it is gone.
  llvm::SmallString<128> Folder;
};

} // namespace mpitc::server

#endif // MPITC_SERVER_SUBPROCESS_H
