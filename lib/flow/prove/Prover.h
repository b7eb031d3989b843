// A rule sees a fault on one path, but the program may never take that path,
// and the values on it may be presumed. So a rule only states a claim. The
// prover answers whether it holds, and lists all that it had to assume:
//
//   Proof Result = Prover(Facts).prove({.Call = &Call}, FailsAlike);
//
// It believes that no branch is dead, but not that two unknowns are unrelated.

#ifndef MPITC_FLOW_PROVE_PROVER_H
#define MPITC_FLOW_PROVE_PROVER_H

#include "flow/domain/Facts.h"
#include "flow/prove/Conditions.h"

namespace mpitc::flow {

using Assumptions = llvm::SmallVector<Assumption, 2>;

struct Claim {
  enum class Form : uint8_t {
    /// The values at the call do not go together.
    Mismatch,
    /// The same, of a length and the size of its memory.
    Excess,
    /// The function has not set a variable of its own.
    Unset,
    /// Something that it is given, or finds, is null or was never set.
    Missing,
    /// MPI has ended.
    AfterFinalize,
    /// The handle that the call makes is lost on the path Lost.
    Leak,
    /// It does not depend on the path.
    Unconditional,
  };

  Form Kind = Form::Mismatch;
  /// A side that only the root uses, if the fault lies there.
  const mpi::Side *RootSide = nullptr;
  /// The fault needs CallFact::AssumedSize ranks.
  bool NeedsRanks = false;
  /// The buffer, if the call's own text does not show the fault in it.
  const Argument *Buffer = nullptr;
  /// What the rule has used beyond the call's datatypes.
  Assumptions Assumed;
  // Of a leak.
  Path Lost = nullptr;
  Outcomes Others;

  const CallFact *Call = nullptr;
  /// The function in which all that the fault needs is decided.
  const Activation *Holder = nullptr;

  /// Takes in a list that a value carries.
  void restOn(const Assumption *List);
};

struct Proof {
  enum class Form : uint8_t { Holds, Refuted, Open };

  Form Answer = Form::Holds;
  Assumptions Assumed;
  /// Units that never meet MPI may overturn one of those.
  bool NeedsWholeProgram = false;

  void assume(Assumption New);
};

class Prover {
public:
  /// Whether the rule has made the same claim of another fact.
  using FailsTest = llvm::function_ref<bool(const CallFact &)>;

  explicit Prover(const Trace &Facts);

  Proof prove(const Claim &Fault, FailsTest FailsAlike) const;

private:
  Outcomes compare(const Claim &Fault, FailsTest FailsAlike,
                   Proof &Result) const;
  void weighReturn(const Decision &Return, Proof &Result) const;
  void weighChoices(const Claim &Fault, llvm::ArrayRef<Path> Choices,
                    Path Whole, Proof &Result) const;
  void weighRanks(const CallFact &Call, Proof &Result) const;
  void weighRoot(const Claim &Fault, bool IsChosen, Proof &Result) const;

  const Trace &Facts;
  /// By their place, and that of their function's call.
  llvm::DenseMap<std::pair<const ir::Call *, const ir::Call *>,
                 std::vector<const CallFact *>>
      FactsAt;
  /// By their function, and an object that they are given.
  llvm::DenseMap<std::pair<const Activation *, const Object *>,
                 std::vector<const CallFact *>>
      FactsWith;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_PROVE_PROVER_H
