// Collects the findings of one trace, and drops those that rest on a path which
// the program may never take; see Trust.h.

#ifndef MPITC_RULES_COMMON_REPORTER_H
#define MPITC_RULES_COMMON_REPORTER_H

#include "rules/common/Blame.h"
#include "rules/common/Trust.h"
#include "rules/common/Vocabulary.h"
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

/// A finding, with what it takes to know it again in another trace.
struct Reported {
  Finding Found;
  /// For each function between the MPI call and the root, from the inside: a
  /// hash of the fault as a trace of that function alone would have it.
  std::vector<std::pair<const ir::Function *, size_t>> SeenFrom;
  /// How many of those lie inside the blamed call.
  size_t Inside = 0;
};

class Reporter {
public:
  Reporter(const flow::Trace &Facts, FixReview &Review)
      : Facts(Facts), Review(Review) {}

  flow::Algebra &numbers() const { return *Facts.Numbers; }
  flow::Reasoner &logic() const { return *Facts.Logic; }

  Finding &report(const Blame &At, Check Of, Level How, std::string Message,
                  Evidence Needs = Evidence::Values);
  /// The finding that was reported last is about this buffer of its call.
  void concerns(const flow::Argument &Buffer) {
    Candidates.back().Buffer = &Buffer;
  }
  /// For a rule that has weighed the paths itself.
  Finding &reportTrusted(const Blame &At, Check Of, Level How,
                         std::string Message);

  std::vector<Reported> takeTrusted();

  const flow::Trace &Facts;
  FixReview &Review;
  /// For each constructor that was looked at, whether its type is ever
  /// committed or built on.
  llvm::DenseMap<const ir::Call *, bool> HasOtherUse;

private:
  struct Candidate {
    Finding Found;
    Blame At;
    std::optional<Evidence> Needs;
    const flow::Argument *Buffer = nullptr;
  };
  /// Whether \p Other has the fault of \p C too.
  bool failsAlike(const flow::CallFact &Other, const Candidate &C) const;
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
};

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_REPORTER_H
