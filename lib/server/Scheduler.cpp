// The holder answers each request once: with a view, or with an empty message
// if it has none. An empty request cancels the one before. No other is sent
// while a reply is owed, so the two never both wait to write.

#include "server/Scheduler.h"
#include "support/Channel.h"
#include "support/Packing.h"
#include <poll.h>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::server;

/// Longer than the gap between two keys, so that typing starts no whole scan.
constexpr std::chrono::milliseconds Pause(500);

static std::string packTexts(const Texts &Open) {
  StringMap<std::string> Plain;
  Plain.insert(Open.begin(), Open.end());
  return pack(Plain);
}

static Texts unpackTexts(StringRef Bytes) {
  StringMap<std::string> Plain;
  unpack(Bytes, Plain);
  Texts Open;
  for (auto &[Path, Text] : Plain)
    Open.emplace(Path, std::move(Text));
  return Open;
}

static void serveEdits(Workspace &Loaded, int Socket) {
  while (const std::optional<std::string> Request = receiveMessage(Socket)) {
    if (Request->empty())
      continue;
    std::optional<Subprocess> Check(std::in_place, [&] {
      return pack(Loaded.viewAfterEdits(unpackTexts(*Request)));
    });
    pollfd Ready[] = {{Check->socket(), POLLIN}, {Socket, POLLIN}};
    while (Check->socket() >= 0 && poll(Ready, std::size(Ready), -1) < 0)
      ;
    const std::string Reply =
        Ready[0].revents ? Check->receive().value_or("") : "";
    // The holder may be killed as soon as it has replied.
    Check.reset();
    sendMessage(Socket, Reply);
  }
}

Scheduler::~Scheduler() {
  // Only the holder can remove the temporary files of its fork.
  if (IsChecking) {
    sendMessage(Holder->socket(), "");
    Holder->receive();
  }
}

void Scheduler::noteEdit() {
  if (IsChecking && !IsStale)
    sendMessage(Holder->socket(), "");
  IsStale = true;
  ScanAt.reset();
  // The first scan runs to its end, as there is nothing to check edits with
  // yet.
  if (Holder && Scanner) {
    Scanner.reset();
    NeedsScan = true;
  }
}

void Scheduler::noteChangeOnDisk() {
  NeedsScan = true;
  if (!Scanner && !IsChecking && !IsStale)
    ScanAt = Clock::now() + Pause;
}

void Scheduler::startWork() {
  if (IsChecking || Scanner)
    return;
  if (IsStale && Holder) {
    sendMessage(Holder->socket(), packTexts(Open));
    IsChecking = true;
    IsStale = false;
  } else if (IsStale || (ScanAt && *ScanAt <= Clock::now())) {
    std::optional<Workspace> Loaded;
    Scanner = std::make_unique<Subprocess>(
        [&] { return pack(Loaded.emplace(Given, Open).view()); },
        [&](int Socket) { serveEdits(*Loaded, Socket); });
    IsStale = NeedsScan = false;
    ScanAt.reset();
    if (Scanner->socket() < 0)
      noteCrash();
  }
}

void Scheduler::noteCrash() {
  Scanner.reset();
  Holder.reset();
  Editor.show({.Errors = {"the scan ended before it was done, so nothing is "
                          "checked; run the command to see why"}});
}

void Scheduler::takeScan() {
  const std::optional<std::string> Reply = Scanner->receive();
  if (!Reply)
    return noteCrash();
  Holder = std::move(Scanner);
  if (IsStale)
    return;
  View Shown;
  unpack(*Reply, Shown);
  Editor.show(std::move(Shown));
  if (NeedsScan)
    ScanAt = Clock::now() + Pause;
}

void Scheduler::takeEdit() {
  const std::optional<std::string> Reply = Holder->receive();
  IsChecking = false;
  if (!Reply)
    Holder.reset();
  if (IsStale)
    return;
  View Shown{.IsWhole = false};
  const bool HasView = Reply && !Reply->empty();
  if (HasView)
    unpack(*Reply, Shown);
  if (!Shown.IsWhole || NeedsScan)
    ScanAt = Clock::now() + Pause;
  if (HasView)
    Editor.show(std::move(Shown));
}

void Scheduler::runUntilReadable(int Input) {
  while (true) {
    pollfd Waiting{Input, POLLIN};
    // Edits that have piled up are taken together.
    if (poll(&Waiting, 1, /*timeout=*/0) > 0)
      return;
    startWork();
    Editor.setBusy(Scanner || IsChecking || ScanAt);
    pollfd Ready[] = {Waiting,
                      {Scanner ? Scanner->socket() : -1, POLLIN},
                      {IsChecking ? Holder->socket() : -1, POLLIN}};
    const auto Left = std::chrono::ceil<std::chrono::milliseconds>(
        ScanAt.value_or(Clock::now()) - Clock::now());
    poll(Ready, std::size(Ready), ScanAt ? std::max<int>(Left.count(), 0) : -1);
    if (Ready[1].revents)
      takeScan();
    else if (Ready[2].revents)
      takeEdit();
  }
}
