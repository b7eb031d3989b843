// Finds the call that a fault is to be laid at: the innermost one at which all
// that the fault depends on is decided. For
//
//     void share(void *p, MPI_Datatype t) { MPI_Bcast(p, 1, t, ...); }
//     void step(double *dt) { share(dt, MPI_FLOAT); }
//
// that is the call of share(), whoever calls step().

#ifndef MPITC_RULES_COMMON_BLAME_H
#define MPITC_RULES_COMMON_BLAME_H

#include "flow/domain/Facts.h"

namespace mpitc::rules {

class Blame {
public:
  /// The MPI call itself.
  Blame(const flow::CallFact &Call) : Call(&Call), Holder(Call.In) {}

  // Each of these moves outwards as far as one more ingredient needs.
  Blame with(const flow::Value &Operand) const;
  /// Only the type that the pointer at \p Position leads to.
  Blame withTypeOf(int Position) const;
  /// What the constructors of a derived \p Type were given by the calls that
  /// lead to this one: only the datatypes, or the numbers as well.
  Blame withElementsOf(const flow::Value &Type) const;
  Blame withLayoutOf(const flow::Value &Type) const;
  /// The call that \p Caller makes on the way to the MPI call.
  Blame within(const flow::Activation &Caller) const;
  /// The innermost function that also leads to \p Other.
  Blame together(const flow::CallFact &Other) const;
  /// The same place, for a fault of the argument at \p Position.
  Blame about(int Position) const;
  Blame onArgument(int Position) const {
    return with(Call->Arguments[Position]).about(Position);
  }

  const flow::CallFact &mpiCall() const { return *Call; }
  /// The function that makes the blamed call.
  const flow::Activation &holder() const { return *Holder; }
  /// What that calls; null if it is MPI.
  const flow::Activation *callee() const;
  const ir::Call &site() const {
    return callee() ? *callee()->CalledAt : *Call->Site;
  }
  int position() const { return Position; }
  /// Whether a caller has left the datatype in a member, rather than passed it.
  bool isThroughMember() const { return ThroughMember; }
  /// MPI's argument at \p Position, as it is written nearest to the blamed
  /// call.
  const ir::Argument &written(int Position) const;
  /// See Finding::Subject.
  std::string subject() const;

private:
  Blame follow(const flow::Value &Operand, bool ForType) const;
  /// \p Operand is an argument of \p Built, which may have run in a helper.
  Blame withIngredient(const flow::Value &Operand,
                       const flow::CallFact &Built) const;
  Blame withIngredients(const flow::Value &Type, bool AndNumbers) const;
  std::string nameOfParameter() const;

  const flow::CallFact *Call;
  const flow::Activation *Holder;
  int Position = mpi::Absent;
  bool ThroughMember = false;
};

/// The call that the user thinks of as \p Call: where all its datatypes, and
/// the types of all its buffers, are decided.
Blame blameForCall(const flow::CallFact &Call);

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_BLAME_H
