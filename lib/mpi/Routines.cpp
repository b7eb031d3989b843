// Derives every form of every routine from the rows of the table, and finds
// routines by name.

#include "mpi/Routines.h"
#include "mpi/RoutineTable.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <vector>

using llvm::ArrayRef;
using llvm::StringRef;

namespace mpitc::mpi {

using table::Row;
using table::RowTrait;

static constexpr StringRef Prefix = "MPI_";
static constexpr RowTrait Forms[] = {table::PlainOnly, table::Immediate,
                                     table::Requested, table::Init,
                                     table::Split};

static std::string nameOf(const Row &From, RowTrait Form, bool Large) {
  std::string Name = Prefix.str();
  StringRef Rest = From.Name;
  if (Form == table::Immediate && Rest.consume_front("File_")) {
    Name += "File_i";
  } else if (Form == table::Immediate || Form == table::Requested) {
    Name += Form == table::Immediate ? 'I' : 'R';
    Name += llvm::toLower(Rest.front());
    Rest = Rest.drop_front();
  }
  Name += Rest;
  if (Form == table::Init)
    Name += "_init";
  if (Form == table::Split)
    Name += "_begin";
  if (Large)
    Name += "_c";
  return Name;
}

static llvm::SmallVector<Parameter, 0> parametersOf(const Row &From,
                                                    RowTrait Form, bool Large) {
  llvm::SmallVector<Parameter, 0> Parameters;
  Parameters.reserve(From.Slots.size() + 2);
  for (const table::Slot &Slot : From.Slots) {
    if (Slot.OnlyInLargeForm && !Large)
      continue;
    Parameters.push_back(Slot.Plain);
    if (Large)
      Parameters.back().Type = Slot.LargeType;
  }
  if (Form == table::PlainOnly)
    return Parameters;

  // The status goes to the call that completes the operation.
  if (Parameters.back().Name == table::StatusOut.Plain.Name)
    Parameters.pop_back();
  if (Form == table::Init && (From.Traits & table::Collective))
    Parameters.push_back(table::Info.Plain);
  if (Form != table::Split)
    Parameters.push_back(table::Request.Plain);
  return Parameters;
}

/// The first argument after position \p After that plays a \p Wanted role.
static int findAfter(const Routine &R, int After, ArrayRef<Role> Wanted) {
  for (int I = After + 1, End = R.Parameters.size(); I < End; ++I)
    if (llvm::is_contained(Wanted, R.Parameters[I].Plays))
      return I;
  return Absent;
}

static Blocks blocksOf(int Traits) {
  if (Traits & table::PerRank)
    return Blocks::PerRank;
  if (Traits & table::PerNeighbour)
    return Blocks::PerNeighbour;
  if (Traits & table::SumOfCounts)
    return Blocks::SumOfCounts;
  return Traits & table::OwnCount ? Blocks::OwnCount : Blocks::One;
}

static InPlace inPlaceOf(int Traits) {
  if (Traits & table::InPlaceAtRoot)
    return InPlace::IgnoredAtRoot;
  return Traits & table::MayBeInPlace ? InPlace::Ignored : InPlace::Forbidden;
}

static Side nextSide(const Routine &R, int Traits) {
  Side Next;
  int Start = Absent;
  if (Traits & table::Remote) {
    Start = R.find(Role::TargetDisplacement);
  } else {
    int Previous = R.Sides.empty() ? Absent : R.Sides.back().Buffer;
    Start = Next.Buffer = findAfter(R, Previous, Role::Buffer);
  }
  Next.Count = findAfter(R, Start, {Role::Count, Role::Counts});
  if (!(Traits & table::Untyped)) {
    Next.Type = findAfter(R, Start, {Role::Type, Role::Types});
    // The atomic calls give their one type before the target.
    if (Next.Type == Absent)
      Next.Type = R.find(Role::Type);
  }
  if (int At = findAfter(R, Start, Role::Displacements); At < Next.Type)
    Next.Displacements = At;

  Next.Reads = Traits & table::Reads;
  Next.Writes = Traits & table::Writes;
  Next.Repeats = blocksOf(Traits);
  Next.RootOnly = Traits & table::RootOnly;
  Next.WithInPlace = inPlaceOf(Traits);
  Next.IgnoredByNoOp = Traits & table::IgnoredByNoOp;
  return Next;
}

static Routine derive(const Row &From, RowTrait Form, bool Large) {
  Routine R;
  R.Name = nameOf(From, Form, Large);
  R.Kind = From.Kind;
  R.Parameters = parametersOf(From, Form, Large);
  R.Sides.reserve(From.Sides.size());
  for (int Traits : From.Sides)
    R.Sides.push_back(nextSide(R, Traits));
  if (R.Kind == Action::Reduce && R.Sides[0].Repeats != Blocks::One) {
    R.InPlaceInput = R.Sides[1];
    R.InPlaceInput->Repeats = R.Sides[0].Repeats;
  }
  R.Persistent = Form == table::Init || (From.Traits & table::Persistent);
  R.Asynchronous = Form != table::PlainOnly || R.Persistent ||
                   (From.Traits & table::Asynchronous);
  R.Collective = From.Traits & table::Collective;
  if (From.Traits & table::Removed)
    R.Standing = Status::Removed;
  else if (From.Traits & table::Deprecated)
    R.Standing = Status::Deprecated;
  R.Successor = From.Successor;
  return R;
}

static void forEachForm(
    llvm::function_ref<void(const Row &, RowTrait Form, bool Large)> Visit) {
  for (const Row &From : table::rows())
    for (RowTrait Form : Forms) {
      if (Form != table::PlainOnly && !(From.Traits & Form))
        continue;
      Visit(From, Form, false);
      if (From.Traits & table::Large)
        Visit(From, Form, true);
    }
}

namespace {

struct Catalogue {
  std::vector<Routine> Routines;
  llvm::DenseMap<StringRef, const Routine *> ByName;

  Catalogue() {
    size_t Total = 0;
    forEachForm([&](const Row &, RowTrait, bool) { ++Total; });
    Routines.reserve(Total);
    forEachForm([&](const Row &From, RowTrait Form, bool Large) {
      Routines.push_back(derive(From, Form, Large));
    });
    ByName.reserve(Total);
    for (const Routine &R : Routines)
      ByName.try_emplace(R.Name, &R);
  }
};

} // namespace

static const Catalogue &catalogue() {
  static const Catalogue Built;
  return Built;
}

int Routine::find(Role Wanted) const {
  return findAfter(*this, Absent, Wanted);
}

bool Routine::takesDatatype() const {
  return llvm::any_of(Parameters, [](const Parameter &P) {
    return P.Type == ArgumentType::Datatype && P.Passed != Passing::Out;
  });
}

bool Routine::takesStatuses() const {
  return Kind == Action::Complete &&
         Parameters.back().Name != table::StatusOut.Plain.Name;
}

const Routine *findRoutine(StringRef Name) {
  Name.consume_front("P");
  return Name.starts_with(Prefix) ? catalogue().ByName.lookup(Name) : nullptr;
}

ArrayRef<Routine> allRoutines() { return catalogue().Routines; }

StringRef successorOfRemovedConstant(StringRef Name) {
  return llvm::StringSwitch<StringRef>(Name)
      .Case("MPI_LB", "MPI_Type_create_resized")
      .Case("MPI_UB", "MPI_Type_create_resized")
      .Case("MPI_COMBINER_HVECTOR_INTEGER", "MPI_COMBINER_HVECTOR")
      .Case("MPI_COMBINER_HINDEXED_INTEGER", "MPI_COMBINER_HINDEXED")
      .Case("MPI_COMBINER_STRUCT_INTEGER", "MPI_COMBINER_STRUCT")
      .Default("");
}

bool concernsIntercommunicators(StringRef Name) {
  static constexpr llvm::StringLiteral Parts[] = {
      "Intercomm_",      "Comm_spawn",  "Comm_accept",     "Comm_connect",
      "Comm_get_parent", "Comm_remote", "Comm_test_inter", "Comm_join"};
  return llvm::any_of(Parts,
                      [&](StringRef Part) { return Name.contains(Part); });
}

} // namespace mpitc::mpi
