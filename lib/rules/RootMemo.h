// Keeps what the rules conclude from each run of a root, beside the engine's
// record of that run. The next scan then runs only the roots that an edit
// reaches; see flow/summaries/Replay.h.

#ifndef MPITC_RULES_ROOTMEMO_H
#define MPITC_RULES_ROOTMEMO_H

#include "flow/summaries/Lookahead.h"
#include "rules/Coverage.h"
#include "rules/common/Reporter.h"
#include "rules/fixes/TextUses.h"

namespace mpitc::rules {

struct RootResults {
  Verdicts Proved;
  flow::Shortfalls RanOut;
  flow::Stop Stopped = flow::Stop::None;
  ReachedCalls Reached;
  TextUses Uses;
  std::vector<diagnostics::DecodedType> Types;
  std::vector<diagnostics::HandleUse> Handles;

  auto members() {
    return std::tie(Proved, RanOut, Stopped, Reached, Uses, Types, Handles);
  }
};

struct RootRecord {
  flow::RunRecord Run;
  RootResults Results;
  /// A worker of this scan has made the run.
  bool IsNew = false;

  auto members() { return std::tie(Run, Results); }
};

class RootMemo : public flow::RunMemo {
public:
  using Digests = llvm::DenseMap<const ir::Unit *, uint64_t>;
  using Reader = std::function<void(const RootRecord &)>;

  /// \p Earlier are from a scan that listed types if this one does.
  RootMemo(Digests OfUnits, std::vector<RootRecord> Earlier);

  void offer(RootRecord Record);

  /// Unless it is empty, it is called in each long round, to offer records.
  std::function<void(flow::Lookahead &)> RunAhead;
  /// The records of the runs that were made or recalled.
  std::deque<RootRecord> Current;
  /// Whether Current has any that is new.
  bool HasGrown = false;
  /// Gets the results that are recalled.
  Reader Recalled;
  /// The results of the trace that was reported last.
  RootResults Latest;

private:
  uint64_t digestOf(const ir::Unit &U) const override {
    return OfUnits.lookup(&U);
  }
  const flow::RunRecord *
  recall(const ir::Function &Root,
         llvm::function_ref<bool(const flow::RunRecord &)> Holds) override;
  void keep(flow::RunRecord Made) override;

  const Digests OfUnits;
  std::multimap<const ir::Function *, RootRecord> Earlier;
};

} // namespace mpitc::rules

#endif // MPITC_RULES_ROOTMEMO_H
