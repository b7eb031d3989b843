// Collects the findings of one trace, and drops those that rest on a path which
// the program may never take.
//
// The analysis takes both ways at each branch on an unknown, but programs tie
// their unknowns together in ways that it cannot see. So if a call is wrong on
// one path and right on another, the finding stands only where the two differ
// in something that is really free, such as the rank or the command line.

#ifndef MPITC_RULES_REPORTER_H
#define MPITC_RULES_REPORTER_H

#include "flow/Facts.h"
#include "rules/Finding.h"
#include <deque>

namespace mpitc::rules {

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

/// Whether a fault on \p Bad is real although the paths \p Good are free of it.
/// The two may part on unknowns up to \p Free.
bool isTrusted(flow::Path Bad, llvm::ArrayRef<flow::Path> Good,
               flow::Origin Free);
/// Whether \p Taken has a decision, other than to enter a loop, on something
/// less free than \p Free.
bool dependsOnMore(flow::Path Taken, flow::Origin Free);

class Reporter {
public:
  Reporter(const flow::Trace &Facts, bool MayBeInter)
      : Facts(Facts), MayBeInter(MayBeInter) {}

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

  /// Whether the communicator of \p Call may join two groups.
  bool mayBeInter(const flow::CallFact &Call) const {
    return MayBeInter &&
           Call.find(mpi::Role::Comm)->Is != flow::Value::Form::Special;
  }

  size_t defaultCount() const { return Defaults; }
  /// The gravest level of a finding of \p Of at \p Call.
  std::optional<Level> found(const flow::CallFact &Call, Check Of) const;
  std::vector<Finding> takeTrusted();

  const flow::Trace &Facts;
  /// For each derived type that was looked at, the gravest fault in its blocks.
  llvm::DenseMap<const flow::Datatype *, std::optional<Level>> BlockFaults;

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

  /// The program has intercommunicators.
  const bool MayBeInter;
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
