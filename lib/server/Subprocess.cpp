#include "server/Subprocess.h"
#include "support/Channel.h"
#include "support/Paths.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::server;

Subprocess::Subprocess(function_ref<std::string()> Work,
                       function_ref<void(int)> Serve) {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0)
    return;
  const std::string Prefix = temporaryPrefix();
  if (sys::fs::createUniqueDirectory(Prefix, Folder))
    Folder.clear();
  // The workers of a fork that is killed are then waited for here.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  signal(SIGCHLD, SIG_DFL);
  const pid_t Parent = getpid();
  Process = fork();
  if (Process == 0) {
    setpgid(0, 0);
    beginChild(Parent);
    close(Ends[0]);
    if (!Folder.empty())
      setenv("TMPDIR", Folder.c_str(), /*replace=*/1);
    sendMessage(Ends[1], Work());
    setenv("TMPDIR", sys::path::parent_path(Prefix).str().c_str(),
           /*replace=*/1);
    if (Serve)
      Serve(Ends[1]);
    _exit(0);
  }
  close(Ends[1]);
  if (Process < 0) {
    close(Ends[0]);
    return;
  }
  setpgid(Process, Process);
  Socket = Ends[0];
}

Subprocess::~Subprocess() {
  if (Process > 0) {
    close(Socket);
    kill(-Process, SIGKILL);
    while (sys::RetryAfterSignal(-1, waitpid, -Process, nullptr, 0) > 0)
      ;
  }
  removeFolder();
}

void Subprocess::removeFolder() {
  if (!Folder.empty())
    std::ignore = sys::fs::remove_directories(Folder);
  Folder.clear();
}

std::optional<std::string> Subprocess::receive() {
  std::optional<std::string> Reply = receiveMessage(Socket);
  removeFolder();
  return Reply;
}
