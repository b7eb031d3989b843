// A condition that is tested twice must have the same answer both times, even
// if paths have met in between:
//
//   if (left || right) MPI_Type_commit(&t);
//   if (left || right) MPI_Send(..., t, ...);
//
// So a path lists its decisions, and a join keeps those that differ as cases.

#ifndef MPITC_FLOW_DOMAIN_PATH_H
#define MPITC_FLOW_DOMAIN_PATH_H

#include "flow/domain/Integer.h"

namespace mpitc::flow {

struct Activation;
struct Decision;

/// Null for a path without decisions.
using Path = const Decision *;

/// The paths that came to one place and stayed apart, and those of the callers.
struct Meeting {
  llvm::ArrayRef<Path> Paths;
  const Meeting *Outer = nullptr;
};

/// What gave rise to a decision.
struct Fork {
  enum class Form : uint8_t {
    Branch,
    /// One of the Cases holds. It has none if they were too many to keep.
    Join,
    /// A loop goes on.
    LoopEntry,
    /// MPI promises it.
    Actual,
    /// A function whose body is not followed has come back.
    Return,
  };

  Form Kind = Form::Branch;
  ir::Span Where;
  const Activation *In = nullptr;
  const Meeting *Among = nullptr;
  /// An earlier iteration of a loop has come here too.
  bool IsRepeated = false;
  /// The other way ends the program.
  bool IsGuard = false;

  /// Whether the program might as well have gone another way.
  bool isChoice() const { return Kind <= Form::Join; }
};

/// One link of an immutable list, newest first, that paths share.
struct Decision : Fork {
  /// Scaled so that `2 * n` and `-n` have the same subject as `n`. That of a
  /// join is a symbol of its own, with the last origin among its cases.
  const Sum *Subject = nullptr;
  /// The subject lies within this; if Excluded, it is not this single value.
  Range Within;
  bool Excluded = false;
  /// The program wrote `==`, and did not just test a flag.
  bool Compares = false;
  /// The outcome of the condition as it is written.
  bool Holds = true;
  /// Each is a conjunction.
  llvm::ArrayRef<llvm::ArrayRef<const Decision *>> Cases;

  Path Earlier = nullptr;
  unsigned Length = 1;
  // These sum up the path so far, so that few questions need a walk along it.
  /// The values that the subject can still have.
  Range Left;
  /// From the least to the greatest of its excluded values, if there are any.
  std::optional<Range> Holes;
  /// A bit for each subject, by its hash; the same for those within cases.
  uint64_t Subjects = 0, CaseSubjects = 0;
  /// The highest Id of a symbol that those bits stand for. Most tests are of a
  /// new symbol, and the search for it ends where the path is older.
  uint32_t NewestSymbol = 0;
  /// The newest one before this that has cases.
  Path EarlierJoin = nullptr;

  bool says(const Decision &Other) const {
    return Subject == Other.Subject && Within.Low == Other.Within.Low &&
           Within.High == Other.Within.High && Excluded == Other.Excluded;
  }
};

/// The values that \p Subject can have on the path.
Range rangeOf(const Sum &Subject, Path PathCondition);
/// Whether \p Subject can be \p Value on the path.
bool admits(Path PathCondition, const Sum &Subject, int64_t Value);
/// Whether no value of \p Subject lets a process take both paths.
bool exclude(Path A, Path B, const Sum &Subject);
/// Whether the path has a decision on \p Subject; the same within a case.
bool decides(Path PathCondition, const Sum &Subject);
bool hasCaseOn(Path PathCondition, const Sum &Subject);
bool implies(Path PathCondition, const Decision &Wanted);
bool contradicts(const Decision &Wanted, Path PathCondition);
/// Whether some decision of \p A contradicts \p B.
bool areExclusive(Path A, Path B);
/// Whether \p Later makes no choice that \p Earlier has left open.
bool followsFrom(Path Later, Path Earlier);
/// Whether the path has a decision on a value that was read from \p Memory.
bool testsContentOf(Path PathCondition, const Object *Memory);
/// Whether the path makes a choice on something less free than \p Free.
bool dependsOnMore(Path PathCondition, Origin Free);

/// Answers questions about integers on a path, and extends paths.
class Reasoner {
public:
  Reasoner(llvm::BumpPtrAllocator &Memory, Algebra &Numbers)
      : Memory(Memory), Numbers(Numbers) {}

  /// Replaces each symbol that the path fixes by its value.
  Int simplify(Int Value, Path PathCondition);
  Range range(Int Value, Path PathCondition);
  /// Whether \p Condition is non-zero, if the path decides that.
  std::optional<bool> truth(Int Condition, Path PathCondition);

  /// The path on which \p Condition, which it left open, is \p Holds.
  Path assume(Int Condition, bool Holds, Path PathCondition,
              const Fork &At = {});
  /// Also takes the case of a join that \p Next leaves as the only one.
  Path assume(const Decision &Next, Path PathCondition);
  /// The path that stands for both.
  Path join(Path A, Path B);

private:
  /// What a condition's being non-zero says, or its constant truth.
  struct Meaning {
    std::optional<bool> Constant;
    Decision Says;
  };

  Meaning meaning(Int Condition, bool Holds, Path PathCondition);
  Meaning meaningAbout(Int Operand, bool IsEquality, bool Holds);
  std::optional<int64_t> fixedValue(const Symbol &S, Path PathCondition);
  Path extend(const Decision &Next, Path PathCondition);

  llvm::BumpPtrAllocator &Memory;
  Algebra &Numbers;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_DOMAIN_PATH_H
