// The notation of the routine table. A row gives a routine's plain form and
// names its other forms; Routines.cpp derives a Routine for each.

#ifndef MPITC_MPI_ROUTINETABLE_H
#define MPITC_MPI_ROUTINETABLE_H

#include "mpi/Routines.h"
#include <initializer_list>

namespace mpitc::mpi::table {

/// A parameter in all forms of a routine.
struct Slot {
  Parameter Plain;
  ArgumentType LargeType;
  bool OnlyInLargeForm = false;

  constexpr Slot(llvm::StringRef Name, ArgumentType Type,
                 Role Plays = Role::Other, Passing Passed = Passing::Value)
      : Plain{Name, Plays, Type, Passed}, LargeType(Type) {}

  constexpr Slot named(llvm::StringRef Name) const {
    Slot Copy = *this;
    Copy.Plain.Name = Name;
    return Copy;
  }
  constexpr Slot passed(Passing Passed) const {
    Slot Copy = *this;
    Copy.Plain.Passed = Passed;
    return Copy;
  }
  /// Gives the parameter another type in the _c form.
  constexpr Slot widens(ArgumentType To = ArgumentType::Count) const {
    Slot Copy = *this;
    Copy.LargeType = To;
    return Copy;
  }
  constexpr Slot onlyInLargeForm() const {
    Slot Copy = *this;
    Copy.OnlyInLargeForm = true;
    return Copy;
  }
};

/// What a routine does with a side. Sides take the routine's buffers in order,
/// and each buffer takes the next count, displacements and type after it.
enum SideTrait : uint16_t {
  Reads = 1 << 0,
  Writes = 1 << 1,
  /// The target of an RMA call, which has a displacement in place of a buffer.
  Remote = 1 << 2,
  /// Packed bytes, which have no datatype.
  Untyped = 1 << 3,
  PerRank = 1 << 4,
  PerNeighbour = 1 << 5,
  SumOfCounts = 1 << 6,
  OwnCount = 1 << 7,
  RootOnly = 1 << 8,
  MayBeInPlace = 1 << 9,
  InPlaceAtRoot = 1 << 10,
  IgnoredByNoOp = 1 << 11,
};

/// The forms that a routine has besides its plain one, and what holds for all.
enum RowTrait : uint16_t {
  PlainOnly = 0,
  /// Send_c, and the same for each other form.
  Large = 1 << 0,
  /// Isend; File_iread.
  Immediate = 1 << 1,
  /// Rput.
  Requested = 1 << 2,
  /// Send_init.
  Init = 1 << 3,
  /// File_read_all_begin.
  Split = 1 << 4,

  Collective = 1 << 5,
  Asynchronous = 1 << 6,
  Persistent = 1 << 7,
  Deprecated = 1 << 8,
  Removed = 1 << 9,
};

struct Row {
  /// Without the MPI_ prefix.
  llvm::StringRef Name;
  Action Kind;
  /// A set of RowTrait.
  int Traits;
  std::initializer_list<Slot> Slots;
  /// A set of SideTrait for each side.
  std::initializer_list<int> Sides = {};
  llvm::StringRef Successor = "";
};

// The parameters in which the forms of a routine differ.
constexpr Slot StatusOut("status", ArgumentType::Other, Role::Status,
                         Passing::Out);
constexpr Slot Request("request", ArgumentType::Other, Role::Request,
                       Passing::Out);
constexpr Slot Info("info", ArgumentType::Other);

llvm::ArrayRef<Row> rows();

} // namespace mpitc::mpi::table

#endif // MPITC_MPI_ROUTINETABLE_H
