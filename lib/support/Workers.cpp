// The parent sends the number of a task, and the worker answers with its reply.

#include "support/Workers.h"
#include "support/Channel.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MathExtras.h"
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
  /// Nothing while it waits for a task to become ready.
  std::optional<size_t> Task;
  unsigned Begun = 0;
  /// How many of the replies have been its own or passed on to it.
  size_t Heard = 0;
  /// Its next tasks.
  std::deque<size_t> Reserved;
};

class Batch {
public:
  Batch(const Workers &Options, ArrayRef<size_t> Tasks,
        function_ref<std::string(size_t)> Work,
        function_ref<void(size_t, Expected<std::string>)> Done)
      : Options(Options), Work(Work), Done(Done),
        Waiting(Tasks.begin(), Tasks.end()), Most(Options.cores()),
        Stretch(Options.KeepsNeighbours ? divideCeil(Tasks.size(), Most) : 1) {}
  void run();

private:
  [[noreturn]] void serve(int Socket, pid_t Parent);
  /// Gives the first task that is ready to a new worker.
  std::error_code start();
  /// False if no task is left for it, not even one that is not ready yet.
  bool assign(Worker &Idle);
  void reserve(Worker &Idle);
  void passReplies(Worker &To);
  /// Takes the reply of a worker, or notes its end.
  void collect(size_t Position);
  /// Returns its status.
  int dismiss(size_t Position);

  const Workers &Options;
  const function_ref<std::string(size_t)> Work;
  const function_ref<void(size_t, Expected<std::string>)> Done;
  std::deque<size_t> Waiting;
  const size_t Most, Stretch;
  std::vector<Worker> Busy;
  DenseSet<size_t> Unfinished{Waiting.begin(), Waiting.end()};
  /// Those that are to be overheard, each with its worker.
  std::vector<std::pair<pid_t, std::string>> Replies;
};

} // namespace

// Both are set in a worker only.
static int OwnSocket = -1;
static bool IsBranch = false;

/// Nothing once the worker has been dismissed.
static std::optional<size_t> receiveTask(int Flags = 0) {
  size_t Task = 0;
  return sys::RetryAfterSignal(-1, recv, OwnSocket, &Task, sizeof Task,
                               Flags) == sizeof Task
             ? std::optional(Task)
             : std::nullopt;
}

void Batch::serve(int Socket, pid_t Parent) {
  beginChild(Parent);
  // Source code can make a parser print what it likes.
  dup2(STDOUT_FILENO, STDERR_FILENO);
  imposeLimits(Options.Each);
  OwnSocket = Socket;
  IsBranch = false;

  while (const std::optional<size_t> Task = receiveTask()) {
    if (Options.Overhear)
      for (std::string Other;
           !(Other = receiveMessage(Socket).value_or("")).empty();)
        Options.Overhear(Other);
    startClock();
    const std::string Reply = Work(*Task);
    stopClock();
    sendMessage(Socket, Reply);
    if (IsBranch)
      break;
  }
  _exit(0);
}

size_t mpitc::branchWorker(size_t Task, function_ref<bool(size_t)> Continues) {
  stopClock();
  const pid_t Parent = getpid();
  for (pid_t Child = fork(); Child > 0; Child = fork()) {
    int Status = 0;
    sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0);
    // The command learns from the worker's own end what has happened.
    if (WIFSIGNALED(Status))
      raise(WTERMSIG(Status));
    const std::optional<size_t> Next =
        Status == 0 ? receiveTask(MSG_PEEK) : std::nullopt;
    if (!Next || !Continues(*Next))
      _exit(WEXITSTATUS(Status));
    Task = *Next;
    receiveTask();
  }
  // If the system allows no fork, this process does one task and ends.
  if (getpid() != Parent)
    beginChild(Parent);
  IsBranch = true;
  startClock();
  return Task;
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

void Batch::reserve(Worker &Idle) {
  const auto Ready = find_if(Waiting, [&](size_t Task) {
    return Options.Prerequisites.empty() ||
           none_of(Options.Prerequisites[Task],
                   [&](size_t Other) { return Unfinished.contains(Other); });
  });
  const auto End = Ready + std::min<size_t>(Stretch, Waiting.end() - Ready);
  Idle.Reserved.assign(Ready, End);
  Waiting.erase(Ready, End);
  // It must repeat what the other has done for them, so a few are not worth it.
  constexpr size_t FewestToSplit = 4;
  std::deque<size_t> &Longest =
      std::ranges::max_element(Busy, {}, [](const Worker &Each) {
        return Each.Reserved.size();
      })->Reserved;
  if (!Idle.Reserved.empty() || Longest.size() < FewestToSplit)
    return;
  Idle.Reserved.assign(Longest.begin() + (Longest.size() / 2), Longest.end());
  Longest.resize(Longest.size() / 2);
}

void Batch::passReplies(Worker &To) {
  for (; To.Heard < Replies.size(); ++To.Heard)
    if (const auto &[From, Reply] = Replies[To.Heard]; From != To.Process)
      sendMessage(To.Socket, Reply);
  sendMessage(To.Socket, "");
}

bool Batch::assign(Worker &Idle) {
  if (Idle.Reserved.empty())
    reserve(Idle);
  Idle.Task.reset();
  if (Idle.Reserved.empty())
    return !Waiting.empty();
  const size_t Task = Idle.Task.emplace(Idle.Reserved.front());
  Idle.Reserved.pop_front();
  ++Idle.Begun;
  // If the worker has died, poll() tells.
  sys::RetryAfterSignal(-1, send, Idle.Socket, &Task, sizeof Task,
                        MSG_NOSIGNAL);
  if (Options.Overhear)
    passReplies(Idle);
  return true;
}

int Batch::dismiss(size_t Position) {
  const Worker Leaving = Busy[Position];
  Busy.erase(Busy.begin() + Position);
  Waiting.insert(Waiting.begin(), Leaving.Reserved.begin(),
                 Leaving.Reserved.end());
  // Later workers hold copies of the socket, so closing it would not be enough.
  shutdown(Leaving.Socket, SHUT_RDWR);
  close(Leaving.Socket);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Leaving.Process, &Status, 0);
  return Status;
}

void Batch::collect(size_t Position) {
  if (!Busy[Position].Task) {
    dismiss(Position);
    return;
  }
  const size_t Task = *Busy[Position].Task;
  const unsigned Begun = Busy[Position].Begun;
  if (std::optional<std::string> Reply =
          receiveMessage(Busy[Position].Socket)) {
    Unfinished.erase(Task);
    if (Options.Overhear && !Reply->empty())
      Replies.emplace_back(Busy[Position].Process, *Reply);
    if (Begun == Options.MostTasks || !assign(Busy[Position]))
      dismiss(Position);
    return Done(Task, std::move(*Reply));
  }
  const int Status = dismiss(Position);
  if (Begun == 1 || ranOutOfTime(Status)) {
    Unfinished.erase(Task);
    return Done(Task, createStringError(explainEnd(Status, Options.Each)));
  }
  // The earlier tasks may have used up the memory, or led the worker another
  // way, so it gets a fresh one.
  Waiting.push_front(Task);
  std::ignore = start();
}

void Batch::run() {
  // Whoever started this program may have had children reaped unseen.
  signal(SIGCHLD, SIG_DFL);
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
    for (size_t Position = Busy.size(); Position-- > 0;)
      if (!Busy[Position].Task && !assign(Busy[Position]))
        dismiss(Position);
  }
}

unsigned Workers::cores() const {
  return OwnSocket >= 0 ? 1
                        : hardware_concurrency(Count).compute_thread_count();
}

Workers Workers::forAnalysis() const {
  constexpr unsigned Hour = 3600;
  return {Count, {Hour, Each.Megabytes}};
}

void Workers::run(
    ArrayRef<size_t> Tasks, function_ref<std::string(size_t)> Work,
    function_ref<void(size_t, Expected<std::string>)> Done) const {
  Batch(*this, Tasks, Work, Done).run();
}
