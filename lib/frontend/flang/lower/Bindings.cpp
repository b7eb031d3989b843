#include "frontend/flang/lower/Bindings.h"
#include "mpi/Constants.h"
#include "mpi/FortranNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::fortran;

/// The values of handles begin far from any number that programs write.
static constexpr int64_t FirstHandle = 0x4d7c3100;

static auto words(StringRef Text) {
  SmallVector<StringRef, 64> Words;
  SplitString(Text, Words);
  return Words;
}

namespace {

struct Constants {
  Constants();
  int64_t valueOf(StringRef Name) const {
    return find_if(All, [&](const Constant &C) { return C.Name == Name; })
        ->Value;
  }

  std::vector<Constant> All;
  /// From FirstHandle on.
  std::vector<Handle> Handles;
};

} // namespace

Constants::Constants() {
  auto AddHandle = [&](const Twine &Name, StringRef Type, Handle Means) {
    All.push_back({Name.str(), FirstHandle + int64_t(Handles.size()), Type});
    Handles.push_back(Means);
  };
  for (const mpi::Predefined &Type : mpi::allPredefined())
    AddHandle(Type.Name, "Datatype", {&Type});
  for (const StringRef Synonym : mpi::constants::Synonyms)
    AddHandle(Synonym, "Datatype", {mpi::findPredefined(Synonym)});
  for (const mpi::Operation &Op : mpi::allOperations())
    AddHandle(Op.Name, "Op", {.Operation = &Op});
  for (const auto &[Type, Names] : mpi::constants::Handles)
    for (const StringRef Name : words(Names))
      AddHandle("MPI_" + Name, Type,
                {.Communicator = Name == "COMM_WORLD" ? ir::Special::CommWorld
                                 : Name == "COMM_SELF"
                                     ? ir::Special::CommSelf
                                     : std::optional<ir::Special>()});

  int64_t Next = 0;
  for (const auto &[Prefix, Names] : mpi::constants::Enumerated)
    for (const StringRef Name : words(Names))
      All.push_back({("MPI_" + Prefix + Name).str(), ++Next});
  for (const auto [Bit, Name] : enumerate(words(mpi::constants::Modes)))
    All.push_back({("MPI_" + Name).str(), int64_t(1) << Bit});
  for (const StringRef Definition : words(mpi::constants::Valued)) {
    const auto [Name, Value] = Definition.split('=');
    All.push_back({("MPI_" + Name).str(), std::stoll(Value.str())});
  }
}

static const Constants &constants() {
  static const Constants Result;
  return Result;
}

ArrayRef<Constant> fortran::mpiConstants() { return constants().All; }

Handle fortran::handleOf(int64_t Number) {
  const uint64_t Position = uint64_t(Number) - FirstHandle;
  return Position < constants().Handles.size() ? constants().Handles[Position]
                                               : Handle();
}

std::optional<int64_t> fortran::numberOfDatatype(StringRef Name) {
  if (const mpi::Predefined *Named = mpi::findPredefined(Name.upper()))
    for (const auto [Position, Each] : llvm::enumerate(constants().Handles))
      if (Each.Datatype == Named)
        return FirstHandle + Position;
  return std::nullopt;
}

mpi::Library fortran::mpiLibrary() {
  auto Value = [](StringRef Name) { return constants().valueOf(Name); };
  return {.ProcNull = Value("MPI_PROC_NULL"),
          .Root = Value("MPI_ROOT"),
          .AnySource = Value("MPI_ANY_SOURCE"),
          .AnyTag = Value("MPI_ANY_TAG"),
          .OrderC = Value("MPI_ORDER_C"),
          .OrderFortran = Value("MPI_ORDER_FORTRAN"),
          .DistributeNone = Value("MPI_DISTRIBUTE_NONE"),
          .DistributeBlock = Value("MPI_DISTRIBUTE_BLOCK"),
          .DistributeCyclic = Value("MPI_DISTRIBUTE_CYCLIC"),
          .DistributeDefault = Value("MPI_DISTRIBUTE_DFLT_DARG"),
          .ModeReadOnly = Value("MPI_MODE_RDONLY"),
          .CombinerNamed = Value("MPI_COMBINER_NAMED"),
          .ClassInteger = Value("MPI_TYPECLASS_INTEGER"),
          .ClassReal = Value("MPI_TYPECLASS_REAL"),
          .ClassComplex = Value("MPI_TYPECLASS_COMPLEX")};
}

/// Fortran has large counts only under the plain names.
static bool hasFortranName(const mpi::Routine &Row) {
  return !StringRef(Row.Name).ends_with("_c");
}

const mpi::Routine *fortran::findMpiRoutine(StringRef Name) {
  const mpi::Routine *Row = mpi::findRoutine(mpi::routineNameInC(Name));
  return Row && hasFortranName(*Row) ? Row : nullptr;
}

bool fortran::isMpiModule(StringRef Name) {
  return is_contained({"mpi", "mpi_ext", "mpi_f08", "mpi_f08_ext",
                       "mpi_f08_types", "mpitc_handles"},
                      Name);
}
