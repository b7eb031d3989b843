// Collects the findings of one trace, and drops those that rest on a path which
// the program may never take; see Trust.h.

#ifndef MPITC_RULES_REPORTER_H
#define MPITC_RULES_REPORTER_H

#include "flow/Facts.h"
#include "rules/Finding.h"
#include "rules/Trust.h"
#include <deque>

namespace mpitc::rules {

class FixReview;

/// How much a finding needs before it is believed.
enum class Evidence : uint8_t {
  /// About values, which a parameter may select in step with the buffer.
  Values,
  /// About what was done to a handle, which a parameter may really decide.
  History,
  /// That a variable of the calling function was never set. A guard explains
  /// this only if some other path does set it.
  OwnAbsence,
  /// That something else was never set, which any unknown guard may explain.
  Absence,
  /// That the root makes the call, which any guard may prevent.
  Root,
  /// That MPI has ended, which any unknown guard after that may know.
  Finalization,
};

/// What it takes to believe that \p Given, or what it leads to, is unset.
Evidence absenceOf(const flow::Value &Given, const flow::CallFact &Call);

/// Whether \p Given is a constant that stands in the call itself, at \p
/// Position.
bool isWrittenIn(const flow::CallFact &Call, int Position,
                 const flow::Value &Given);

class Reporter {
public:
  Reporter(const flow::Trace &Facts, FixReview &Review)
      : Facts(Facts), Review(Review) {}

  flow::Algebra &numbers() const { return *Facts.Numbers; }
  flow::Reasoner &logic() const { return *Facts.Logic; }

  /// A finding at \p Call. Its cause is that place unless the rule sets one.
  Finding &report(const flow::CallFact &Call, Check Of, Level How,
                  std::string Message, Evidence Needs = Evidence::Values);
  /// The finding that was reported last is about this buffer of its call.
  void concerns(const flow::Argument &Buffer) {
    Candidates.back().Buffer = &Buffer;
  }
  /// For a rule that has weighed the paths itself.
  Finding &reportTrusted(const flow::CallFact &Call, Check Of, Level How,
                         std::string Message);

  size_t defaultCount() const { return Defaults; }
  /// The gravest level of a finding of \p Of at \p Call.
  std::optional<Level> found(const flow::CallFact &Call, Check Of) const;
  std::vector<Finding> takeTrusted();

  const flow::Trace &Facts;
  FixReview &Review;
  /// For each derived type that was looked at, the gravest fault in its blocks.
  llvm::DenseMap<const flow::Datatype *, std::optional<Level>> BlockFaults;
  /// For each constructor that was looked at, whether its type is ever
  /// committed or built on.
  llvm::DenseMap<const ir::Call *, bool> HasOtherUse;

private:
  struct Candidate {
    Finding Found;
    const flow::CallFact *Call = nullptr;
    std::optional<Evidence> Needs;
    const flow::Argument *Buffer = nullptr;
  };
  /// Whether the call is only made under a test of something that is out of
  /// sight.
  bool isGuarded(const Candidate &C) const;
  bool isTrusted(const Candidate &C) const;
  void indexFacts();
  /// The facts of the same call on all paths, and with \p Buffer, of the calls
  /// that take its place.
  std::vector<const flow::CallFact *>
  rivalsOf(const flow::CallFact &Call, const flow::Argument *Buffer) const;

  // Indexes of the facts; the second by their place and that of their
  // function's call.
  llvm::DenseMap<std::pair<const flow::Activation *, const flow::Object *>,
                 std::vector<const flow::CallFact *>>
      FactsWith;
  llvm::DenseMap<std::pair<const ir::Call *, const ir::Call *>,
                 std::vector<const flow::CallFact *>>
      FactsAt;
  std::deque<Candidate> Candidates;
  llvm::DenseMap<std::pair<const flow::CallFact *, Check>, Level> Levels;
  size_t Defaults = 0;
};

} // namespace mpitc::rules

#endif // MPITC_RULES_REPORTER_H
