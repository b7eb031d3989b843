#include "frontend/flang/read/MpiModules.h"
#include "frontend/flang/lower/Bindings.h"
#include "mpi/Constants.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::fortran;

/// What all three bindings declare. Flang's time goes with the number of
/// statements, so a module joins what an include file must keep apart.
static void declareShared(bool IsF08, bool IsInclude, bool TakesSections,
                          raw_ostream &Out) {
  auto Say = [&](const Twine &Statement) {
    Out << "      " << Statement << '\n';
  };
  Say("include '" + TargetInclude + "'");
  MapVector<StringRef, std::vector<std::string>> ByType;
  for (const Constant &C : mpiConstants())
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
  Say(formatv("logical,parameter::MPI_SUBARRAYS_SUPPORTED=.{0}.",
              TakesSections));
  Say(formatv("logical,parameter::MPI_ASYNC_PROTECTS_NONBLOCKING=.{0}.",
              TakesSections));
  Say("integer(8),parameter::MPI_DISPLACEMENT_CURRENT=-54278278");

  Say("integer MPI_BOTTOM,MPI_IN_PLACE,MPI_ERRCODES_IGNORE(1)");
  Say("integer MPI_UNWEIGHTED(1),MPI_WEIGHTS_EMPTY(1)");
  Say("character MPI_ARGV_NULL(1),MPI_ARGVS_NULL(1,1)");
  Say(IsF08 ? "type(MPI_Status) MPI_STATUS_IGNORE,MPI_STATUSES_IGNORE(1)"
            : "integer MPI_STATUS_IGNORE(6),MPI_STATUSES_IGNORE(6,1)");
  Say("real(8),external::MPI_WTIME,MPI_WTICK,PMPI_WTIME,PMPI_WTICK");
  if (IsInclude)
    Say("integer(MPI_ADDRESS_KIND),external::MPI_AINT_ADD,MPI_AINT_DIFF");
  else
    for (const auto &[Name, Arguments] :
         {std::pair("ADD", "base,disp"), {"DIFF", "addr1,addr2"}})
      Out << formatv(
          "interface\ninteger(MPI_ADDRESS_KIND) function "
          "MPI_AINT_{0}({1})\nimport\n!dir$ ignore_tkr(k) {1}\n"
          "integer(MPI_ADDRESS_KIND),intent(in)::{1}\nend\nend interface\n",
          Name, Arguments);
  for (const StringRef Name : split(mpi::constants::Callbacks, ' '))
    Say("external MPI_" + Name);
}

std::string fortran::mpiInclude() {
  std::string Text;
  raw_string_ostream Out(Text);
  declareShared(/*IsF08=*/false, /*IsInclude=*/true, /*TakesSections=*/false,
                Out);
  return Text;
}

static void declareHandleTypes(raw_ostream &Out) {
  Out << "type,bind(c)::MPI_Status\ninteger "
         "MPI_SOURCE,MPI_TAG,MPI_ERROR,hidden(3)\nend type\n";
  for (const mpi::constants::Group &Type : mpi::constants::Handles)
    Out << formatv("type,bind(c)::MPI_{0}\ninteger MPI_VAL\nend type\n",
                   Type.Prefix);
  for (const auto &[Name, Operator] : {std::pair("eq", "=="), {"ne", "/="}}) {
    Out << formatv("interface operator({0})\n", Operator);
    for (const mpi::constants::Group &Type : mpi::constants::Handles)
      Out << formatv(
          "elemental logical function "
          "mpi_{0}__{1}(a,b)\nimport\ntype(MPI_{1}),intent(in)::a,b\nend\n",
          Name, Type.Prefix);
    Out << "end interface\n";
  }
}

std::string fortran::targetInclude(int64_t PointerSize,
                                   const mpi::Version &Standard) {
  return formatv(
      "      integer,parameter::MPI_ADDRESS_KIND={0}\n"
      "      integer,parameter::MPI_VERSION={1},MPI_SUBVERSION={2}\n",
      PointerSize, Standard[0], Standard[1]);
}

/// The arguments of the abstract interface \p Name; empty if there is none.
static std::string argumentsOfCallback(StringRef Name) {
  const bool IsLarge = Name.consume_back("_c");
  if (!Name.consume_front("mpi_") || !Name.consume_back("_function"))
    return {};
  const auto [Object, Action] = Name.split('_');
  const StringRef Count = IsLarge ? "large_count" : "count";
  if (Name == "user")
    return formatv("invec inoutvec {0} datatype",
                   IsLarge ? "large_len" : "len");
  if (Name == "datarep_conversion")
    return formatv("userbuf datatype {0} filebuf position extra_state ierror",
                   Count);
  if (Name == "datarep_extent")
    return "datatype extent extra_state ierror";
  if (Object == "grequest")
    return Action == "query"    ? "extra_state status ierror"
           : Action == "cancel" ? "extra_state complete ierror"
                                : "extra_state ierror";
  const StringRef Handle = Object == "type" ? "datatype" : Object;
  if (Action == "errhandler")
    return formatv("{0} error_code", Handle);
  if (Action == "delete_attr")
    return formatv("{0} {1}_keyval attribute_val extra_state ierror", Handle,
                   Object);
  if (Action == "copy_attr")
    return formatv("old{0} {0}_keyval extra_state attribute_val_in "
                   "attribute_val_out flag ierror",
                   Object);
  return {};
}

bool fortran::isCallbackInterface(StringRef Name) {
  return !argumentsOfCallback(Name).empty();
}

/// Of an argument of a callback.
static std::string typeOf(StringRef Argument) {
  Argument.consume_front("old");
  if (Argument.ends_with("vec") || Argument.ends_with("buf"))
    return "type(c_ptr),value";
  if (is_contained({"comm", "datatype", "file", "session", "status", "win"},
                   Argument))
    return formatv("type(mpi_{0})", Argument);
  if (Argument.starts_with("attribute_val") || Argument.starts_with("ext"))
    return "integer(mpi_address_kind)";
  return Argument == "type"                             ? "type(mpi_datatype)"
         : Argument == "flag" || Argument == "complete" ? "logical"
         : Argument == "position" || Argument.starts_with("large_")
             ? "integer(8)"
             : "integer";
}

static void declareCallback(StringRef Name, raw_ostream &Out) {
  const std::string Arguments = argumentsOfCallback(Name);
  auto Keyword = [](StringRef Word) {
    Word.consume_front("large_");
    return Word;
  };
  SmallVector<StringRef, 8> Keywords;
  transform(split(Arguments, ' '), std::back_inserter(Keywords), Keyword);
  Out << formatv("abstract interface\nsubroutine {0}({1})\n"
                 "use iso_c_binding,only:c_ptr\nimport\n",
                 Name, join(Keywords, ","));
  for (const StringRef Each : split(Arguments, ' '))
    Out << typeOf(Each) << "::" << Keyword(Each) << '\n';
  Out << "end\nend interface\n";
}

bool fortran::isUnlistedMpiName(StringRef Name) {
  static const StringSet<> Listed = [] {
    const std::string Text =
        StringRef(mpiModule("mpitc_handles", {}, true) + mpiInclude() +
                  mpiModule("mpi_ext", {}, true) + targetInclude(0, {}))
            .lower();
    SmallVector<StringRef, 0> Words;
    SplitString(Text, Words, " \n,:=().");
    return StringSet<>(from_range, Words);
  }();
  return (Name.starts_with("mpi_") || Name.starts_with("pmpi_") ||
          Name.starts_with("mpix_")) &&
         !Listed.contains(Name);
}

static void useHandleTypes(const Imports &Wanted, raw_ostream &Out) {
  for (const std::string &Type : Wanted.MpiTypes)
    if (!Wanted.OwnTypes.count(Type) &&
        (Type == "mpi_status" || any_of(mpi::constants::Handles,
                                        [&](const mpi::constants::Group &Each) {
                                          return Type ==
                                                 "mpi_" + Each.Prefix.lower();
                                        })))
      Out << "use mpitc_handles,only:operator(==),operator(/=)," << Type
          << '\n';
}

static void declareProcedures(StringRef Module, const Imports &Wanted,
                              raw_ostream &Out) {
  // A call needs no declaration, so only what an ONLY list names gets one.
  std::set<std::string> Names = Wanted.MpiProcedures;
  // Here a call does need one, so a fix must know where this one is visible.
  if (Module == "mpi_f08")
    Names.insert("mpi_type_commit");
  for (const StringRef Name : Names)
    if (Module == "mpi_f08" && isCallbackInterface(Name))
      declareCallback(Name, Out);
    else if (Name.starts_with("mpix_") == Module.ends_with("_ext") &&
             isUnlistedMpiName(Name))
      Out << "external " << Name << '\n';
}

std::string fortran::mpiModule(StringRef Name, const Imports &Wanted,
                               bool TakesSections) {
  std::string Text;
  raw_string_ostream Out(Text);
  Out << "module " << Name << '\n';
  if (Name == "mpitc_handles") {
    declareHandleTypes(Out);
  } else if (Name == "mpi_f08_types") {
    Out << "use mpitc_handles\n";
    declareShared(/*IsF08=*/true, /*IsInclude=*/false, TakesSections, Out);
  } else {
    if (Name == "mpi_f08") {
      Out << "use mpi_f08_types\n";
    } else if (Name == "mpi") {
      useHandleTypes(Wanted, Out);
      declareShared(/*IsF08=*/false, /*IsInclude=*/false,
                    /*TakesSections=*/false, Out);
    } else {
      // These are Open MPI's, for its fault tolerance.
      Out << "integer,parameter::MPIX_ERR_PROC_FAILED=1001,"
             "MPIX_ERR_PROC_FAILED_PENDING=1002,MPIX_ERR_REVOKED=1003\n";
    }
    declareProcedures(Name, Wanted, Out);
  }
  Out << "end\n";
  return Text;
}
