// Collects what the rules claim of one trace. Once all have spoken, it has each
// claim proved, and Policy.h turns the proof into a level.

#ifndef MPITC_RULES_COMMON_REPORTER_H
#define MPITC_RULES_COMMON_REPORTER_H

#include "flow/prove/Prover.h"
#include "flow/prove/WrittenValues.h"
#include "rules/common/Blame.h"
#include "rules/common/Vocabulary.h"
#include <deque>
#include <map>

namespace mpitc::rules {

struct TextUses;

using flow::Claim;

/// The claim that \p Actual, or what it leads to, is unset.
Claim::Form absenceOf(const flow::Value &Actual, const flow::CallFact &Call);

/// Whether \p Operand is a constant that stands in the call itself, at \p
/// Position.
bool isWrittenIn(const flow::CallFact &Call, int Position,
                 const flow::Value &Operand);

/// A finding, with what it takes to know it again in another trace.
struct Reported {
  Finding Found;
  /// For each function between the MPI call and the root, from the inside: a
  /// hash of the fault as a trace of that function alone would have it.
  std::vector<std::pair<const ir::Function *, size_t>> SeenFrom;
  /// How many of those lie inside the blamed call.
  size_t Inside = 0;
  /// It stands only if one of those has the fault by itself.
  bool DoubtsCaller = false;
  /// Other functions chose the buffer, so the one that sends it may be right.
  bool RestsOnSetters = false;

  auto members() {
    return std::tie(Found, SeenFrom, Inside, DoubtsCaller, RestsOnSetters);
  }
};

struct Verdicts {
  std::vector<Reported> Findings;
  std::vector<Finding> Withheld;
  bool NeedsWholeProgram = false;

  auto members() { return std::tie(Findings, Withheld, NeedsWholeProgram); }
};

class Reporter {
public:
  Reporter(const flow::Trace &Facts, TextUses &Uses)
      : Facts(Facts), Uses(Uses) {}

  flow::Algebra &numbers() const { return *Facts.Numbers; }
  flow::Reasoner &logic() const { return *Facts.Logic; }
  flow::WrittenValues &written(const ir::Function &F) {
    return Written.try_emplace(&F, F, numbers()).first->second;
  }
  flow::WrittenValue written(const flow::CallFact &Call, int Position) {
    return written(*Call.In->Function).of(*Call.Site, Position);
  }

  Finding &report(const Blame &At, Check Id, Level Severity,
                  std::string Message,
                  Claim::Form Kind = Claim::Form::Mismatch);
  /// That of the finding which was reported last, to add to.
  Claim &lastClaim() { return Candidates.back().Fault; }

  /// Whether \p Call has a default finding of that check so far.
  bool hasReported(const flow::CallFact &Call, Check Id) const {
    const auto Known = Levels.find({&Call, Id});
    return Known != Levels.end() && Known->second == Level::Default;
  }

  Verdicts proveAll();

  const flow::Trace &Facts;
  TextUses &Uses;
  /// For each constructor that was looked at, whether its type is ever
  /// committed or built on.
  llvm::DenseMap<const ir::Call *, bool> HasOtherUse;

private:
  struct Candidate {
    Finding Found;
    Blame At;
    Claim Fault;
  };

  /// A fault behind an indirect call needs all the targets that were tried.
  void weighTargets();

  std::deque<Candidate> Candidates;
  std::map<const ir::Function *, flow::WrittenValues> Written;
  llvm::DenseMap<std::pair<const flow::CallFact *, Check>, Level> Levels;
};

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_REPORTER_H
