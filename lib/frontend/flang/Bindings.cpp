#include "frontend/flang/Bindings.h"
#include "frontend/flang/Names.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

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

struct Constant {
  std::string Name;
  int64_t Value = 0;
  /// The type of a handle in mpi_f08, without its `MPI_`.
  StringRef HandleType;
};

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
  for (const StringRef Synonym : {"MPI_LONG_LONG_INT", "MPI_C_COMPLEX"})
    AddHandle(Synonym, "Datatype", {mpi::findPredefined(Synonym)});
  for (const mpi::Operation &Op : mpi::allOperations())
    AddHandle(Op.Name, "Op", {.Operation = &Op});
  for (const auto &[Type, Names] : names::Handles)
    for (const StringRef Name : words(Names))
      AddHandle("MPI_" + Name, Type,
                {.Communicator = Name == "COMM_WORLD" ? ir::Special::CommWorld
                                 : Name == "COMM_SELF"
                                     ? ir::Special::CommSelf
                                     : std::optional<ir::Special>()});

  int64_t Next = 0;
  for (const auto &[Prefix, Names] : names::Enumerated)
    for (const StringRef Name : words(Names))
      All.push_back({("MPI_" + Prefix + Name).str(), ++Next});
  for (const auto [Bit, Name] : enumerate(words(names::Modes)))
    All.push_back({("MPI_" + Name).str(), int64_t(1) << Bit});
  for (const StringRef Definition : words(names::Valued)) {
    const auto [Name, Value] = Definition.split('=');
    All.push_back({("MPI_" + Name).str(), std::stoll(Value.str())});
  }
}

static const Constants &constants() {
  static const Constants Made;
  return Made;
}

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
          .ModeReadOnly = Value("MPI_MODE_RDONLY")};
}

/// Fortran has large counts only under the plain names.
static bool hasFortranName(const mpi::Routine &Row) {
  return !StringRef(Row.Name).ends_with("_c");
}

const mpi::Routine *fortran::findMpiRoutine(StringRef Name) {
  Name.consume_front("p");
  if (!Name.consume_front("mpi_") || Name.empty())
    return nullptr;
  const mpi::Routine *Row = mpi::findRoutine(
      "MPI_" + Name.take_front().upper() + Name.drop_front().str());
  return Row && hasFortranName(*Row) ? Row : nullptr;
}

std::optional<ArgumentCounts> fortran::argumentsOfMpiRoutine(StringRef Name) {
  static const StringMap<ArgumentCounts> Counts = [] {
    StringMap<ArgumentCounts> Made;
    for (const auto [Inputs, Names] : enumerate(names::RoutinesByInputs))
      for (const StringRef Each : words(Names)) {
        const auto [Routine, All] = Each.split('=');
        Made["mpi_" + Routine.lower()] = {unsigned(Inputs),
                                          unsigned(std::stoul(All.str()))};
      }
    return Made;
  }();
  Name.consume_front("p");
  const auto Found = Counts.find(Name);
  return Found == Counts.end() ? std::nullopt : std::optional(Found->second);
}

/// What all three bindings declare. Flang's time goes with the number of
/// statements, so a module joins what an include file must keep apart.
static void declareShared(bool IsF08, bool IsInclude, raw_ostream &Out) {
  auto Say = [&](const Twine &Statement) {
    Out << "      " << Statement << '\n';
  };
  // The scan writes this for each target. It defines MPI_ADDRESS_KIND.
  Say("include 'mpif-target.h'");
  MapVector<StringRef, std::vector<std::string>> ByType;
  for (const Constant &C : constants().All)
    if (IsF08 && !C.HandleType.empty())
      ByType[C.HandleType].push_back(
          formatv("{0}=MPI_{1}({2})", C.Name, C.HandleType, C.Value));
    else
      ByType[""].push_back(formatv("{0}={1}", C.Name, C.Value));
  for (const auto &[Type, Definitions] : ByType) {
    const std::string Start =
        (Type.empty() ? "integer" : "type(MPI_" + Type.str() + ")") +
        ",parameter::";
    if (IsInclude)
      for (const std::string &Definition : Definitions)
        Say(Start + Definition);
    else
      Say(Start + join(Definitions, ","));
  }
  for (const char *Name : {"SUBARRAYS_SUPPORTED", "ASYNC_PROTECTS_NONBLOCKING"})
    Say(formatv("logical,parameter::MPI_{0}=.{1}.", Name, IsF08));

  Say("integer MPI_BOTTOM,MPI_IN_PLACE,MPI_ERRCODES_IGNORE(1)");
  Say("integer MPI_UNWEIGHTED(1),MPI_WEIGHTS_EMPTY(1)");
  Say("character MPI_ARGV_NULL(1),MPI_ARGVS_NULL(1,1)");
  Say(IsF08 ? "type(MPI_Status) MPI_STATUS_IGNORE,MPI_STATUSES_IGNORE(1)"
            : "integer MPI_STATUS_IGNORE(6),MPI_STATUSES_IGNORE(6,1)");
  Say("real(8),external::MPI_WTIME,MPI_WTICK,PMPI_WTIME,PMPI_WTICK");
  Say("integer(MPI_ADDRESS_KIND),external::MPI_AINT_ADD,MPI_AINT_DIFF");
  for (const StringRef Name : words(names::Callbacks))
    Say("external MPI_" + Name);
}

std::string fortran::mpiInclude() {
  std::string Text;
  raw_string_ostream Out(Text);
  declareShared(/*IsF08=*/false, /*IsInclude=*/true, Out);
  return Text;
}

static void declareHandleTypes(raw_ostream &Out) {
  Out << "type,bind(c)::MPI_Status\ninteger "
         "MPI_SOURCE,MPI_TAG,MPI_ERROR,hidden(3)\nend type\n";
  for (const names::Group &Type : names::Handles)
    Out << formatv("type,bind(c)::MPI_{0}\ninteger MPI_VAL\nend type\n",
                   Type.Prefix);
  for (const auto &[Name, Operator] : {std::pair("eq", "=="), {"ne", "/="}}) {
    Out << formatv("interface operator({0})\n", Operator);
    for (const names::Group &Type : names::Handles)
      Out << formatv(
          "elemental logical function "
          "mpi_{0}__{1}(a,b)\nimport\ntype(MPI_{1}),intent(in)::a,b\nend\n",
          Name, Type.Prefix);
    Out << "end interface\n";
  }
}

bool fortran::isMpiModule(StringRef Name) {
  return is_contained({"mpi", "mpi_f08", "mpi_f08_types"}, Name);
}

bool fortran::isUnlistedMpiName(StringRef Name) {
  static const StringSet<> Listed = [] {
    const std::string Text = StringRef(mpiModule("mpi_f08_types")).lower();
    SmallVector<StringRef, 0> Words;
    SplitString(Text, Words, " \n,:=().");
    return StringSet<>(from_range, Words);
  }();
  return (Name.starts_with("mpi_") || Name.starts_with("pmpi_")) &&
         !Listed.contains(Name);
}

std::string fortran::mpiModule(StringRef Name, ArrayRef<std::string> Imported) {
  std::string Text;
  raw_string_ostream Out(Text);
  Out << "module " << Name << '\n';
  if (Name == "mpi_f08_types") {
    declareHandleTypes(Out);
    declareShared(/*IsF08=*/true, /*IsInclude=*/false, Out);
  } else if (Name == "mpi_f08") {
    Out << "use mpi_f08_types\n";
  } else {
    declareShared(/*IsF08=*/false, /*IsInclude=*/false, Out);
  }

  // A call needs no declaration, so only what an ONLY list names gets one.
  StringSet<> Declared{"mpi_wtime", "mpi_wtick", "mpi_aint_add",
                       "mpi_aint_diff"};
  // Here a call does need one, so a fix must know where this one is visible.
  if (Name == "mpi_f08" && Declared.insert("mpi_type_commit").second)
    Out << "external mpi_type_commit\n";
  if (Name != "mpi_f08_types")
    for (const std::string &Routine : Imported)
      if (Declared.insert(Routine).second)
        Out << "external " << Routine << '\n';
  Out << "end\n";
  return Text;
}
