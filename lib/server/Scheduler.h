// Decides what runs when. A fork makes a whole scan and stays, with its units.
// For each edit it forks again, checks the edited file and forgets it, so
// memory does not grow. When the user pauses, a new whole scan takes the place
// of the old. An edit kills whatever is at work on older text.

#ifndef MPITC_SERVER_SCHEDULER_H
#define MPITC_SERVER_SCHEDULER_H

#include "server/Subprocess.h"
#include "server/Workspace.h"
#include <chrono>

namespace mpitc::server {

class Scheduler {
public:
  class Listener {
  public:
    virtual ~Listener() = default;
    /// It is always for the present texts.
    virtual void show(View Shown) = 0;
    /// Whether the view is yet to become that of a whole scan.
    virtual void setBusy(bool IsBusy) = 0;
  };

  /// It reads both \p Given and \p Open whenever it starts some work.
  Scheduler(const Settings &Given, const Texts &Open, Listener &Editor)
      : Given(Given), Open(Open), Editor(Editor) {}
  Scheduler(const Scheduler &) = delete;
  ~Scheduler();

  /// The open texts have changed.
  void noteEdit();
  /// Any file may have.
  void noteChangeOnDisk();
  /// Gets on with the work until there is something to read from \p Input.
  void runUntilReadable(int Input);

private:
  using Clock = std::chrono::steady_clock;

  void startWork();
  void takeScan();
  void takeEdit();
  void noteCrash();

  const Settings &Given;
  const Texts &Open;
  Listener &Editor;

  /// The one that holds a whole scan, and the one that is making the next.
  std::unique_ptr<Subprocess> Holder, Scanner;
  /// The texts have changed since the last work was started.
  bool IsStale = false;
  /// The holder owes a reply.
  bool IsChecking = false;
  /// The holder's scan may have missed a change on disk.
  bool NeedsScan = false;
  std::optional<Clock::time_point> ScanAt;
};

} // namespace mpitc::server

#endif // MPITC_SERVER_SCHEDULER_H
