// A datatype as the calls that build it. Later steps name earlier ones, so one
// handle may be used twice, which matters to both libraries.

#ifndef MPITC_TEST_ORACLE_RECIPE_H
#define MPITC_TEST_ORACLE_RECIPE_H

#include "mpi/Routines.h"
#include "typemap/Typemap.h"
#include "llvm/Support/raw_ostream.h"

namespace mpitc::oracle {

/// Only a struct heeds Type, and the _block forms do not heed Length.
struct Member {
  int Length = 0, Displacement = 0;
  unsigned Type = 0;
};

struct Dimension {
  int Size = 1;
  /// Of a subarray.
  int Subsize = 1, Start = 0;
  /// Of a darray. An argument of 0 stands for the default.
  typemap::Distribution Distributed = typemap::Distribution::None;
  int Argument = 0, Processes = 1;
};

/// Each constructor heeds the fields that are named after its parameters.
struct Step {
  /// One of these two is set.
  std::optional<mpi::Action> By;
  const mpi::Predefined *Named = nullptr;
  unsigned Old = 0;
  int Count = 0, Length = 0, Stride = 0, Lower = 0, Extent = 0, Rank = 0;
  typemap::Order Storage = typemap::Order::C;
  std::vector<Member> Members;
  std::vector<Dimension> Dimensions;

  /// Whether this is MPI_LB or MPI_UB.
  bool isMarker() const {
    return Named && (Named->Means == mpi::Meaning::LowerMarker ||
                     Named->Means == mpi::Meaning::UpperMarker);
  }
  /// Whether strides and displacements are in extents of Old, not in bytes.
  bool countsInExtents() const;
  /// Whether this is one of the _block forms.
  bool hasOneLength() const;
  /// The members, with the length and the type that each really has.
  std::vector<Member> blocks() const;
  /// The fields that name earlier steps.
  std::vector<unsigned *> operands();
};

/// The last step is the type meant.
using Recipe = std::vector<Step>;

/// \p Steps without those that the last does not need.
Recipe pruned(Recipe Steps);

/// Writes one line for each step, such as "t1 = MPI_Type_vector(2, 1, -3, t0)".
void print(const Recipe &Steps, llvm::raw_ostream &Out);

} // namespace mpitc::oracle

#endif // MPITC_TEST_ORACLE_RECIPE_H
