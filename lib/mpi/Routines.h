// One table of the MPI routines that bear on datatypes, with the role of each
// argument. No other code knows an argument's position:
//
//   const Routine *R = findRoutine("PMPI_Gatherv_c");
//   for (const Side &S : R->Sides)   // the send side, then the receive side
//     use(Args[S.Buffer], Args[S.Count], Args[S.Type]);

#ifndef MPITC_MPI_ROUTINES_H
#define MPITC_MPI_ROUTINES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>

namespace mpitc::mpi {

/// What a routine does. Blocking, nonblocking, persistent, large-count and
/// removed forms of one routine share a kind.
enum class Action : uint8_t {
  // Constructors. Vector, Indexed and IndexedBlock count in extents of the old
  // type, their H forms in bytes.
  Contiguous,
  Vector,
  HVector,
  Indexed,
  HIndexed,
  IndexedBlock,
  HIndexedBlock,
  Struct,
  Subarray,
  Darray,
  Resized,
  Dup,
  /// Yields a predefined type chosen at run time: MPI_Type_match_size,
  /// MPI_Type_create_f90_* and MPI_Type_get_value_index.
  SelectType,

  Commit,
  Free,

  /// MPI_Type_size, and the extent queries; the roles tell what is asked.
  Measure,
  GetEnvelope,
  GetContents,
  /// Takes a datatype, committed or not, and has no effect that is modelled:
  /// names, attributes and the like.
  Inspect,
  /// MPI_Get_count and MPI_Get_elements.
  CountReceived,
  PackSize,

  GetAddress,
  AddressAdd,
  AddressDiff,

  Send,
  Receive,
  /// MPI_Sendrecv and MPI_Sendrecv_replace, with their nonblocking forms.
  SendReceive,
  Broadcast,
  /// Gathers, scatters and all-to-alls, neighbour forms included.
  Exchange,
  /// Reductions and scans, MPI_Reduce_local included.
  Reduce,
  Put,
  Get,
  /// MPI_Accumulate, MPI_Get_accumulate and their request forms.
  Accumulate,
  FetchAndOp,
  CompareAndSwap,
  /// Packing and unpacking, external forms included.
  Pack,
  FileAccess,
  FileSetView,
  FileGetView,
  /// Of no routine of MPI; see models/Transfers.h.
  LibraryTransfer,

  // No datatype, but they decide what a datatype call means.
  FileOpen,
  /// MPI_Win_create, and the routines that allocate a window.
  WindowCreate,
  /// Sets persistent requests going.
  Start,
  /// Lets go of a request, whose transfer goes on.
  RequestFree,
  /// Waits for requests, or tests them.
  Complete,
  /// Fills in a status for a message that is yet to be received.
  Probe,
  CommRank,
  CommSize,
  CommDup,
  CommSplit,
  /// Makes a communicator whose ranks have a known number of neighbours.
  CommTopology,
  OpCreate,
  Finalize,
  /// MPI_Finalized.
  IsFinalized,
  Abort,
  /// Only takes a size or an offset, whose kind Fortran does not check. It may
  /// be that of some memory which MPI is given to keep.
  Sized,
};

enum class Role : uint8_t {
  Other,

  // Arguments of a Side.
  Buffer,
  Count,
  Counts,
  /// Also the displacement array of a constructor.
  Displacements,
  /// Also the datatype that is committed, freed, measured or inspected.
  Type,
  /// Also the type array of MPI_Type_create_struct.
  Types,

  Source,
  Destination,
  SendTag,
  ReceiveTag,
  Root,
  Comm,
  Op,
  Window,
  TargetDisplacement,
  /// The count of partitions in MPI_Psend_init and MPI_Precv_init.
  Partitions,
  /// Also an array of as many as Count says.
  Request,
  Status,
  /// In a packed buffer.
  Position,
  File,
  /// A place in a file, or its size.
  FileOffset,
  AccessMode,
  ElementaryType,
  FileType,

  // Constructors, which also use Count, Displacements and Types.
  BlockLength,
  BlockLengths,
  Stride,
  OldType,
  /// The output handle, also of SelectType.
  NewType,
  /// An input of MPI_Type_create_resized and an output of the queries.
  LowerBound,
  Extent,
  Dimensions,
  /// Also the global sizes of a darray.
  Sizes,
  Subsizes,
  Starts,
  Order,
  GridSize,
  GridRank,
  Distributions,
  DistributionArguments,
  GridSizes,

  // Outputs of queries.
  UpperBound,
  TrueLowerBound,
  TrueExtent,
  /// Also the input of MPI_Type_match_size and MPI_Win_create.
  Size,
  /// The output array of handles of MPI_Type_get_contents.
  ContentTypes,

  /// The input of MPI_Get_address; the memory of MPI_Win_create and of the
  /// routines that attach some.
  Location,
  DisplacementUnit,
  Color,
  TypeClass,
  /// In decimal digits, of the Fortran kind that a datatype is selected for.
  Precision,
  ExponentRange,
  /// How many neighbours a rank receives from, and sends to.
  InDegree,
  OutDegree,
  /// Of MPI_Op_create.
  Function,
  /// The output of MPI_Get_address, MPI_Comm_rank, MPI_Comm_size, MPI_Op_create
  /// and MPI_Finalized; a new communicator; and the combiner of
  /// MPI_Type_get_envelope.
  Result,
};

/// The C type of an argument, or of what it points to.
enum class ArgumentType : uint8_t {
  Int,
  Aint,
  Count,
  Offset,
  Datatype,
  /// `void *`.
  Choice,
  /// Any other handle, a status, a string or a function.
  Other,
};

enum class Passing : uint8_t { Value, In, Out, InOut };

struct Parameter {
  /// The standard's name for it.
  llvm::StringRef Name;
  Role Plays;
  ArgumentType Type;
  /// Anything but Value is a pointer or an array in C.
  Passing Passed;
};

/// The position of an argument that a routine does not have.
constexpr int Absent = -1;

/// How many times a side's count applies to its buffer.
enum class Blocks : uint8_t {
  One,
  /// One block for each rank of the communicator.
  PerRank,
  /// One block for each neighbour in the topology.
  PerNeighbour,
  /// The sum of an array of counts: the input of MPI_Reduce_scatter.
  SumOfCounts,
  /// The calling rank's entry of that array: its output.
  OwnCount,
};

/// What MPI_IN_PLACE as a side's buffer means.
enum class InPlace : uint8_t {
  Forbidden,
  /// The side's count, displacements and type are ignored.
  Ignored,
  /// As Ignored, but only the root may pass it.
  IgnoredAtRoot,
};

/// One (buffer, count, datatype) of a routine that moves data. The members are
/// argument positions. Two sides may share a count and a type, as in a
/// reduction. Count, Displacements and Type are arrays if their parameters have
/// the roles Counts, Displacements and Types; Displacements then count in
/// extents of a single type, and in bytes with an array of types.
struct Side {
  /// Absent for the target of an RMA call, which is remote memory.
  int Buffer = Absent;
  /// Absent where one element moves: MPI_Fetch_and_op, MPI_Compare_and_swap.
  int Count = Absent;
  int Displacements = Absent;
  /// Absent for the packed buffer of a Pack routine, whose count is in bytes.
  int Type = Absent;
  bool Reads = false;
  bool Writes = false;
  Blocks Repeats = Blocks::One;
  /// Every rank but the root ignores the side.
  bool RootOnly = false;
  InPlace WithInPlace = InPlace::Forbidden;
  /// MPI_NO_OP makes MPI ignore the side: the origin of a fetching accumulate.
  bool IgnoredByNoOp = false;
};

enum class Status : uint8_t { Current, Deprecated, Removed };

struct Routine {
  /// With the MPI_ prefix, and the _c suffix in a large-count form.
  std::string Name;
  Action Kind = Action::Inspect;
  llvm::SmallVector<Parameter, 0> Parameters;
  /// What is sent comes before what is received. In an RMA call the order is
  /// origin, compare buffer, result, target.
  llvm::SmallVector<Side, 0> Sides;
  /// Of a reduction that scatters: what its receive side becomes in place, as
  /// it then holds the whole input.
  std::optional<Side> InPlaceInput;
  /// MPI may touch the buffers after the call has returned.
  bool Asynchronous = false;
  /// The call only prepares a request that MPI_Start runs, any number of times.
  bool Persistent = false;
  /// Every rank of the communicator makes the call.
  bool Collective = false;
  Status Standing = Status::Current;
  /// What replaces a deprecated or removed routine.
  llvm::StringRef Successor;

  /// The position of the first argument that plays \p Wanted, or Absent.
  int find(Role Wanted) const;
  /// Of a Pack routine: the side of the data, and that of the packed bytes.
  const Side &typedSide() const { return Sides[Sides[0].Type == Absent]; }
  const Side &packedSide() const { return Sides[Sides[0].Type != Absent]; }
  bool isConstructor() const { return Kind <= Action::Dup; }
  /// Whether an argument brings a datatype handle into the call.
  bool takesDatatype() const;
  /// Whether code is worth analysing for the sake of a call of it.
  bool isChecked() const {
    return Kind < Action::FileOpen || Kind == Action::WindowCreate ||
           find(Role::FileOffset) != Absent || find(Role::Location) != Absent;
  }
  /// Whether it fills in a status for each of several requests.
  bool takesStatuses() const;
};

/// Accepts the MPI_ and PMPI_ prefixes. Null for any other routine.
const Routine *findRoutine(llvm::StringRef Name);
llvm::ArrayRef<Routine> allRoutines();

/// Whether a routine, of the C or the C++ interface, makes an intercommunicator
/// or asks about one.
bool concernsIntercommunicators(llvm::StringRef Name);

inline bool startsSession(llvm::StringRef Name) {
  return Name.ends_with("MPI_Session_init");
}

/// What replaces a constant that MPI 3.0 removed (MPI_LB, MPI_UB and the
/// MPI_COMBINER_*_INTEGER), or an empty string for any other name.
llvm::StringRef successorOfRemovedConstant(llvm::StringRef Name);

} // namespace mpitc::mpi

#endif // MPITC_MPI_ROUTINES_H
