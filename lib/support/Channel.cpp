#include "support/Channel.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace llvm;
using namespace mpitc;

template <typename Byte, typename Transfer>
static bool transferAll(Transfer Move, int Socket, Byte *Next, size_t Left) {
  while (Left > 0) {
    const ssize_t Moved =
        sys::RetryAfterSignal(-1, Move, Socket, Next, Left, MSG_NOSIGNAL);
    if (Moved <= 0)
      return false;
    Next += Moved;
    Left -= Moved;
  }
  return true;
}

void mpitc::sendMessage(int Socket, StringRef Message) {
  const size_t Length = Message.size();
  transferAll(send, Socket, reinterpret_cast<const char *>(&Length),
              sizeof Length);
  transferAll(send, Socket, Message.begin(), Length);
}

std::optional<std::string> mpitc::receiveMessage(int Socket) {
  size_t Length = 0;
  if (!transferAll(recv, Socket, reinterpret_cast<char *>(&Length),
                   sizeof Length))
    return std::nullopt;
  std::string Message(Length, '\0');
  if (!transferAll(recv, Socket, Message.data(), Length))
    return std::nullopt;
  return Message;
}

void mpitc::beginChild(int Parent) {
  // The parent may have died before this request.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    _exit(1);
  const int Nothing = open("/dev/null", O_RDWR);
  dup2(Nothing, STDIN_FILENO);
  dup2(Nothing, STDOUT_FILENO);
  close(Nothing);
}
