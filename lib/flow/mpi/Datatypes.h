// A constructor's arguments may be partly unknown, and the rules still need all
// that follows from the rest. This turns them into a Datatype, with a typemap
// whose unknown parts are marked.

#ifndef MPITC_FLOW_MPI_DATATYPES_H
#define MPITC_FLOW_MPI_DATATYPES_H

#include "flow/domain/Domain.h"

namespace mpitc::flow {

/// The typemaps of one target, which outlive the analysis of any one root.
class Datatypes {
public:
  explicit Datatypes(const mpi::Target &Machine)
      : Machine(Machine), Make(Machine) {}

  const Datatype &predefined(const mpi::Predefined &Named);
  /// Sets the blocks and the result of \p Fact, a call of a constructor.
  void construct(CallFact &Fact, Domain &Values);
  /// A type that \p Fact returns, with the typemap of \p Like, which may be
  /// null.
  const Datatype &imitate(const Datatype *Like, const CallFact &Fact,
                          Domain &Values);
  /// The type that MPI_Type_match_size returns in \p Fact, or null.
  const Datatype *matching(const CallFact &Fact);
  /// What is true of all the \p Handles; null if that is nothing.
  const Datatype *summarise(llvm::ArrayRef<Value> Handles, Domain &Values);

  const mpi::Target Machine;

private:
  const typemap::Typemap *mapOf(const Value &Handle);
  const typemap::Typemap *blockMap(const CallFact &Fact);
  const typemap::Typemap *subarrayMap(const CallFact &Fact);
  const typemap::Typemap *darrayMap(const CallFact &Fact);
  const typemap::Typemap *constructedMap(const CallFact &Fact);

  typemap::Factory Make;
  llvm::DenseMap<const mpi::Predefined *, std::unique_ptr<Datatype>> Predefined;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_MPI_DATATYPES_H
