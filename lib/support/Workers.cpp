// The parent sends the number of a task, and the worker answers with its reply.

#include "support/Workers.h"
#include "support/Channel.h"
#include "support/Packing.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Threading.h"
#include <csignal>
#include <deque>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace mpitc;

namespace {

struct Worker {
  pid_t Process = 0;
  int Socket = -1;
  size_t Task = 0;
  unsigned Begun = 0;
};

class Batch {
public:
  Batch(const Workers &Options, ArrayRef<size_t> Tasks,
        function_ref<std::string(size_t)> Work,
        function_ref<void(size_t, Expected<std::string>)> Done)
      : Options(Options), Work(Work), Done(Done),
        Waiting(Tasks.begin(), Tasks.end()) {}
  void run();

private:
  [[noreturn]] void serve(int Socket, pid_t Parent);
  /// Gives the first waiting task to a new worker.
  std::error_code start();
  void assign(Worker &Idle);
  /// Takes the reply of a worker, or notes its end.
  void collect(size_t Position);
  /// Returns its status.
  int dismiss(size_t Position);

  const Workers &Options;
  const function_ref<std::string(size_t)> Work;
  const function_ref<void(size_t, Expected<std::string>)> Done;
  std::deque<size_t> Waiting;
  std::vector<Worker> Busy;
};

} // namespace

void Batch::serve(int Socket, pid_t Parent) {
  beginChild(Parent);
  // Source code can make a parser print what it likes.
  dup2(STDOUT_FILENO, STDERR_FILENO);
  imposeLimits(Options.Each);

  while (const std::optional<std::string> Request = receiveMessage(Socket)) {
    size_t Task = 0;
    unpack(*Request, Task);
    std::string Reply;
    runTimed([&] { Reply = Work(Task); });
    sendMessage(Socket, Reply);
  }
  _exit(0);
}

std::error_code Batch::start() {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, Ends) != 0)
    return errnoAsErrorCode();
  const pid_t Parent = getpid(), Child = fork();
  const std::error_code Failed =
      Child < 0 ? errnoAsErrorCode() : std::error_code();
  if (Child == 0)
    serve(Ends[1], Parent);
  close(Ends[1]);
  if (Failed)
    close(Ends[0]);
  else
    assign(Busy.emplace_back(Worker{Child, Ends[0]}));
  return Failed;
}

void Batch::assign(Worker &Idle) {
  Idle.Task = Waiting.front();
  Waiting.pop_front();
  ++Idle.Begun;
  // If the worker has died, poll() tells.
  sendMessage(Idle.Socket, pack(Idle.Task));
}

int Batch::dismiss(size_t Position) {
  const Worker Leaving = Busy[Position];
  Busy.erase(Busy.begin() + Position);
  // Later workers hold copies of the socket, so closing it would not be enough.
  shutdown(Leaving.Socket, SHUT_RDWR);
  close(Leaving.Socket);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Leaving.Process, &Status, 0);
  return Status;
}

void Batch::collect(size_t Position) {
  const Worker Ready = Busy[Position];
  if (std::optional<std::string> Reply = receiveMessage(Ready.Socket)) {
    if (Waiting.empty() || Ready.Begun == Options.MostTasks)
      dismiss(Position);
    else
      assign(Busy[Position]);
    return Done(Ready.Task, std::move(*Reply));
  }
  const int Status = dismiss(Position);
  if (Ready.Begun == 1 || ranOutOfTime(Status))
    return Done(Ready.Task,
                createStringError(explainEnd(Status, Options.Each)));
  // The earlier tasks may have used up the memory, so it gets a fresh worker.
  Waiting.push_front(Ready.Task);
  std::ignore = start();
}

void Batch::run() {
  // Whoever started this program may have had children reaped unseen.
  signal(SIGCHLD, SIG_DFL);
  const size_t Most =
      hardware_concurrency(Options.Count).compute_thread_count();
  while (!Waiting.empty() || !Busy.empty()) {
    std::error_code Failed;
    while (!Failed && !Waiting.empty() && Busy.size() < Most)
      Failed = start();
    // Fewer workers will do, if the system allows no more.
    if (Busy.empty()) {
      for (const size_t Task : Waiting)
        Done(Task, createStringError("cannot start a worker process: " +
                                     Failed.message()));
      return;
    }
    std::vector<pollfd> Sockets;
    Sockets.reserve(Busy.size());
    for (const Worker &Each : Busy)
      Sockets.push_back({.fd = Each.Socket, .events = POLLIN});
    poll(Sockets.data(), Sockets.size(), /*timeout=*/-1);
    for (size_t Position = Sockets.size(); Position-- > 0;)
      if (Sockets[Position].revents)
        collect(Position);
  }
}

void Workers::run(
    ArrayRef<size_t> Tasks, function_ref<std::string(size_t)> Work,
    function_ref<void(size_t, Expected<std::string>)> Done) const {
  Batch(*this, Tasks, Work, Done).run();
}
