// Runs the roots of a round out of turn, so that several copies of an analysis
// can share them. Each copy hears what the others have learnt, and so mostly
// starts a root as a single one would. All that comes of it is a record, which
// holds only if that was so; see Replay.h.

#ifndef MPITC_FLOW_SUMMARIES_LOOKAHEAD_H
#define MPITC_FLOW_SUMMARIES_LOOKAHEAD_H

#include "flow/summaries/Analysis.h"

namespace mpitc::flow {

/// What the run of one root means for the later ones.
struct Lesson {
  /// In Planner::order().
  size_t Position = 0;
  std::vector<std::pair<const ir::Function *, CalleeSummary>> Callees;
  RunEffects Effects;
  /// Then it has no record.
  bool LeavesType = false;

  auto members() { return std::tie(Position, Callees, Effects, LeavesType); }
};

class Lookahead {
public:
  /// \p Engine must have a memo, and have come to the position \p First.
  Lookahead(Analysis &Engine, Analysis::Reader Report, size_t First)
      : Engine(Engine), Report(Report), First(First),
        Start(Engine.Shared.Callees) {}

  /// Those that are left in the round.
  std::vector<size_t> positions() const;
  /// For each position, those that decide whether it holds a root. May be
  /// empty.
  std::vector<std::vector<size_t>> prerequisites() const;
  /// Takes the place of an earlier lesson of the same root.
  void hear(Lesson Taught);
  /// Whether the roots that were heard of have taken so long that those whose
  /// records do not hold are worth another try.
  bool isWorthRepeating() const;

  /// Only for a copy, as it spoils the engine for its own round. Nothing if
  /// there is no root at \p Position, or one whose record holds.
  std::optional<Lesson> runAt(size_t Position);

private:
  /// Most of the work so far has left no record.
  bool isInVain() const;
  /// Leaves the engine with the summaries of the roots before \p Position.
  void moveTo(size_t Position);

  Analysis &Engine;
  const Analysis::Reader Report;
  const size_t First;
  const llvm::DenseMap<const ir::Function *, CalleeSummary> Start;
  std::map<size_t, Lesson> Lessons;
  /// The positions of those that the engine has not been told of.
  std::vector<size_t> Unread;
  /// The engine has the summaries of the other lessons before this position.
  size_t Applied = 0;
  Effort Heard;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_SUMMARIES_LOOKAHEAD_H
