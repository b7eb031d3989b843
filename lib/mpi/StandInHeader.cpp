#include "mpi/StandInHeader.h"
#include "mpi/Constants.h"
#include "mpi/Predefined.h"
#include "mpi/Prototypes.h"
#include "mpi/Routines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::mpi;

static constexpr StringLiteral Opening = R"(#ifndef MPI_INCLUDED
#define MPI_INCLUDED
#include <stddef.h>
#include <stdint.h>
#ifdef __cplusplus
extern "C" {
#endif
#define MPI_VERSION 4
#define MPI_SUBVERSION 0
typedef ptrdiff_t MPI_Aint;
typedef long long MPI_Count, MPI_Offset;
typedef int MPI_Fint;
typedef struct MPI_Status {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR, hidden[3];
} MPI_Status;
#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)1)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)
#define MPI_F_STATUS_IGNORE ((MPI_Fint *)0)
#define MPI_F_STATUSES_IGNORE ((MPI_Fint *)0)
#define MPI_F_STATUS_SIZE 6
#define MPI_F_SOURCE 0
#define MPI_F_TAG 1
#define MPI_F_ERROR 2
#define MPI_ARGV_NULL ((char **)0)
#define MPI_ARGVS_NULL ((char ***)0)
#define MPI_ERRCODES_IGNORE ((int *)0)
#define MPI_UNWEIGHTED ((int *)2)
#define MPI_WEIGHTS_EMPTY ((int *)3)
#define MPI_DISPLACEMENT_CURRENT (-54278278)
)";

static constexpr StringLiteral CallbackTypes = R"(
typedef void MPI_User_function(void *, void *, int *, MPI_Datatype *);
typedef void MPI_User_function_c(void *, void *, MPI_Count *, MPI_Datatype *);
typedef int MPI_Grequest_query_function(void *, MPI_Status *);
typedef int MPI_Grequest_free_function(void *);
typedef int MPI_Grequest_cancel_function(void *, int);
typedef int MPI_Datarep_extent_function(MPI_Datatype, MPI_Aint *, void *);
typedef int MPI_Datarep_conversion_function(void *, MPI_Datatype, int, void *,
                                            MPI_Offset, void *);
typedef MPI_Comm_copy_attr_function MPI_Copy_function;
typedef MPI_Comm_delete_attr_function MPI_Delete_function;
)";

static void defineHandles(raw_ostream &Out) {
  for (const constants::Group &Handle : constants::Handles)
    Out << formatv("typedef struct MPI_ABI_{0} *MPI_{0};\n", Handle.Prefix);
  // Zero is left out, so that no handle is taken for one that was never set.
  int Value = 0;
  auto Define = [&](const Twine &Name, StringRef Type) {
    Out << formatv("#define {0} ((MPI_{1}){2})\n", Name.str(), Type, ++Value);
  };
  for (const Predefined &Type : allPredefined())
    if (successorOfRemovedConstant(Type.Name).empty())
      Define(Type.Name, "Datatype");
  for (const StringRef Synonym : constants::Synonyms)
    Out << formatv("#define {0} {1}\n", Synonym, findPredefined(Synonym)->Name);
  for (const Operation &Op : allOperations())
    Define(Op.Name, "Op");
  for (const auto &[Type, Names] : constants::Handles)
    for (const StringRef Name : split(Names, ' '))
      if (!Name.empty())
        Define("MPI_" + Name, Type);
}

static void defineIntegers(raw_ostream &Out) {
  auto Define = [&](const Twine &Suffix, int64_t Value) {
    if (const std::string Name = ("MPI_" + Suffix).str();
        successorOfRemovedConstant(Name).empty())
      Out << formatv("#define {0} ({1})\n", Name, Value);
  };
  int64_t Next = 0;
  for (const auto &[Prefix, Names] : constants::Enumerated)
    for (const StringRef Name : split(Names, ' '))
      Define(Prefix + Name, ++Next);
  Next = 0;
  for (const StringRef Name : split(constants::Modes, ' '))
    Define(Name, int64_t(1) << Next++);
  for (const StringRef Definition : split(constants::Valued, ' ')) {
    const auto [Name, Value] = Definition.split('=');
    const bool IsFortrans =
        Name.ends_with("_KIND") ||
        is_contained({"SOURCE", "TAG", "ERROR", "STATUS_SIZE"}, Name);
    // In C, a length includes the zero byte.
    if (!IsFortrans)
      Define(Name, std::stoll(Value.str()) + Name.starts_with("MAX_"));
  }
}

static void declareCallbacks(raw_ostream &Out) {
  for (const StringRef Type : {"Comm", "File", "Session", "Win"})
    Out << formatv(
        "typedef void MPI_{0}_errhandler_function(MPI_{0} *, int *, ...);\n"
        "typedef MPI_{0}_errhandler_function MPI_{0}_errhandler_fn;\n",
        Type);
  for (const auto &[Stem, Type] :
       {std::pair("Comm", "Comm"), {"Type", "Datatype"}, {"Win", "Win"}})
    Out << formatv("typedef int MPI_{0}_copy_attr_function(MPI_{1}, int, "
                   "void *, void *, void *, int *);\n"
                   "typedef int MPI_{0}_delete_attr_function(MPI_{1}, int, "
                   "void *, void *);\n",
                   Stem, Type);
  Out << CallbackTypes;
  for (const StringRef Name : split(constants::Callbacks, ' ')) {
    const StringRef Stem = Name.starts_with("TYPE_")  ? "Type"
                           : Name.starts_with("WIN_") ? "Win"
                                                      : "Comm";
    if (Name == "CONVERSION_FN_NULL")
      Out << "MPI_Datarep_conversion_function";
    else
      Out << formatv("MPI_{0}_{1}_attr_function", Stem,
                     Name.contains("DELETE") ? "delete" : "copy");
    Out << " MPI_" << Name << ";\n";
  }
}

static std::string writeHeader() {
  std::string Text = Opening.str();
  raw_string_ostream Out(Text);
  defineHandles(Out);
  defineIntegers(Out);
  declareCallbacks(Out);
  for (const StringRef Prototype : prototypes()) {
    const auto [Result, Rest] = Prototype.split(' ');
    Out << formatv("{0} {1};\n{0} P{1};\n", Result, Rest);
  }
  Out << "#ifdef __cplusplus\n}\n#endif\n#endif\n";
  return Text;
}

StringRef mpi::standInHeader() {
  static const std::string Text = writeHeader();
  return Text;
}
