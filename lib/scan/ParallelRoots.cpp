#include "scan/ParallelRoots.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using rules::RootRecord;

/// The lesson comes first, as the other workers read no further.
static std::string replyWith(flow::Lesson &Taught, RootRecord *Record,
                             UnitTable &Units) {
  return pack(packWithUnits(Taught, Units),
              Record ? packWithUnits(*Record, Units) : std::nullopt);
}

template <typename T>
static std::optional<T> takeFrom(Unpacker &Reply, UnitTable &Units) {
  std::optional<std::string> Bytes;
  Reply(Bytes);
  return Bytes ? unpackWithUnits<T>(*Bytes, Units) : std::nullopt;
}

static void runOnce(flow::Lookahead &Roots, ArrayRef<size_t> Positions,
                    rules::RootMemo &Memo, UnitTable &Units, Workers Team) {
  auto Hear = [&](Unpacker &Reply) {
    if (auto Taught = takeFrom<flow::Lesson>(Reply, Units))
      Roots.hear(std::move(*Taught));
  };
  Team.Prerequisites = Roots.prerequisites();
  Team.Overhear = [&](StringRef Bytes) {
    Unpacker Reply(Bytes);
    Hear(Reply);
  };
  Team.run(
      Positions,
      [&](size_t Position) {
        const size_t Records = Memo.Current.size();
        std::optional<flow::Lesson> Taught = Roots.runAt(Position);
        return Taught ? replyWith(*Taught,
                                  Memo.Current.size() > Records
                                      ? &Memo.Current.back()
                                      : nullptr,
                                  Units)
                      : "";
      },
      [&](size_t, Expected<std::string> Bytes) {
        // After a failure, the command runs that root itself and names it.
        if (!Bytes || Bytes->empty())
          return consumeError(Bytes.takeError());
        Unpacker Reply(*Bytes);
        Hear(Reply);
        if (auto Record = takeFrom<RootRecord>(Reply, Units)) {
          Record->IsNew = true;
          Memo.offer(std::move(*Record));
        }
      });
}

void scan::runRootsInWorkers(flow::Lookahead &Roots, rules::RootMemo &Memo,
                             UnitTable &Units, const Workers &Pool) {
  const std::vector<size_t> Positions = Roots.positions();
  Units.index();
  runOnce(Roots, Positions, Memo, Units, Pool.forAnalysis());
  // Roots that ran at the same time have missed each other's lessons.
  if (Roots.isWorthRepeating())
    runOnce(Roots, Positions, Memo, Units, Pool.forAnalysis());
}
