// The decisions that a path has taken at branches on unknown values, so that a
// condition tested twice has the same answer both times.

#ifndef MPITC_FLOW_PATH_H
#define MPITC_FLOW_PATH_H

#include "flow/Integer.h"

namespace mpitc::flow {

/// One link of an immutable list, newest first, that paths share.
struct Decision {
  /// Scaled so that `2 * n` and `-n` have the same subject as `n`.
  const Sum *Subject = nullptr;
  /// The subject lies within this; if Excluded, it is not this single value.
  Range Within;
  bool Excluded = false;
  /// It only says that a loop goes on, which is no choice between two cases.
  bool EntersLoop = false;
  /// It was taken in code that also serves other callers or other types, so the
  /// branch may be dead for this one.
  bool InSharedCode = false;
  /// The program wrote `==`, and did not just test a flag.
  bool Compares = false;
  const Decision *Earlier = nullptr;
  unsigned Length = 1;

  // These sum up the path so far, so that few questions need a walk along it.
  /// The values that the subject can still have.
  Range Left;
  /// From the least to the greatest of its excluded values, if there are any.
  std::optional<Range> Holes;
  /// A bit for each subject, by its hash.
  uint64_t Subjects = 0;

  bool says(const Decision &Other) const {
    return Subject == Other.Subject && Within.Low == Other.Within.Low &&
           Within.High == Other.Within.High && Excluded == Other.Excluded;
  }
};

/// Null for a path without decisions.
using Path = const Decision *;

/// The values that \p Subject can have on the path.
Range rangeOf(const Sum &Subject, Path Taken);
/// Whether \p Subject can be \p Value on the path.
bool admits(Path Taken, const Sum &Subject, int64_t Value);
/// Whether no value of \p Subject lets a process take both paths.
bool exclude(Path A, Path B, const Sum &Subject);
/// Whether the path has a decision on \p Subject.
bool decides(Path Taken, const Sum &Subject);

/// Answers questions about integers on a path, and extends paths.
class Reasoner {
public:
  Reasoner(llvm::BumpPtrAllocator &Memory, Algebra &Numbers)
      : Memory(Memory), Numbers(Numbers) {}

  /// Replaces each symbol that the path fixes by its value.
  Int simplify(Int Value, Path Taken);
  Range range(Int Value, Path Taken);
  /// Whether \p Condition is non-zero, if the path decides that.
  std::optional<bool> truth(Int Condition, Path Taken);
  /// The path on which \p Condition, which it left open, is \p Holds.
  Path assume(Int Condition, bool Holds, Path Taken, bool EntersLoop = false,
              bool InSharedCode = false);
  /// The decisions that both paths have taken.
  Path common(Path A, Path B);

private:
  /// What a condition's being non-zero says, or its constant truth.
  struct Claim {
    std::optional<bool> Constant;
    Decision Says;
  };
  Claim claim(Int Condition, bool Holds, Path Taken);
  Claim claimAbout(Int Operand, bool IsEquality, bool Holds);
  std::optional<int64_t> fixedValue(const Symbol &S, Path Taken);
  Path extend(Decision Next, Path Taken);

  llvm::BumpPtrAllocator &Memory;
  Algebra &Numbers;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_PATH_H
