#include "mpi/Prototypes.h"
#include "mpi/Constants.h"
#include "mpi/OtherRoutines.h"
#include "mpi/Routines.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::mpi;

/// The routines that only C has, or whose arguments follow no rule there.
static constexpr StringLiteral Irregular = R"(
double MPI_Wtick(void)
double MPI_Wtime(void)
int MPI_Buffer_detach(void *, int *)
int MPI_Buffer_detach_c(void *, MPI_Count *)
int MPI_Comm_spawn(const char *, char **, int, MPI_Info, int, MPI_Comm, MPI_Comm *, int *)
int MPI_Comm_spawn_multiple(int, char **, char ***, const int *, const MPI_Info *, int, MPI_Comm, MPI_Comm *, int *)
int MPI_Cancel(MPI_Request *)
int MPI_Free_mem(void *)
int MPI_Grequest_start(MPI_Grequest_query_function *, MPI_Grequest_free_function *, MPI_Grequest_cancel_function *, void *, MPI_Request *)
int MPI_Group_range_excl(MPI_Group, int, int[][3], MPI_Group *)
int MPI_Group_range_incl(MPI_Group, int, int[][3], MPI_Group *)
int MPI_Info_create_env(int, char **, MPI_Info *)
int MPI_Init(int *, char ***)
int MPI_Init_thread(int *, char ***, int, int *)
int MPI_Keyval_create(MPI_Copy_function *, MPI_Delete_function *, int *, void *)
int MPI_Pcontrol(const int, ...)
int MPI_Register_datarep(const char *, MPI_Datarep_conversion_function *, MPI_Datarep_conversion_function *, MPI_Datarep_extent_function *, void *)
int MPI_Status_c2f(const MPI_Status *, MPI_Fint *)
int MPI_Status_f2c(const MPI_Fint *, MPI_Status *)
int MPI_Topo_test(MPI_Comm, int *)
int MPI_Win_shared_query_c(MPI_Win, int, MPI_Aint *, MPI_Aint *, void *)
int MPI_Win_detach(MPI_Win, const void *)
MPI_Aint MPI_Aint_add(MPI_Aint, MPI_Aint)
MPI_Aint MPI_Aint_diff(MPI_Aint, MPI_Aint)
)";

static bool isOneOf(StringRef Word, StringRef List) {
  return is_contained(split(List, ' '), Word);
}

static std::string capitalized(StringRef Name) {
  return Name.take_front().upper() + Name.drop_front().str();
}

static std::string typeByName(StringRef Name, bool IsInput) {
  const StringRef Pointer = IsInput ? "" : " *",
                  Const = IsInput ? "const " : "";
  if (Name.consume_back("_fn"))
    return formatv("MPI_{0}_function *", capitalized(Name));
  if (Name.contains("status"))
    return formatv("{0}MPI_Status *", Const);
  if (Name == "array_of_requests")
    return "MPI_Request *";
  if (isOneOf(Name, "attribute_val extra_state"))
    return "void *";
  if (isOneOf(Name, "buf buffer"))
    return formatv("{0}void *", Const);
  if (Name.ends_with("name") ||
      isOneOf(Name, "datarep key string stringtag value version"))
    return formatv("{0}char *", Const);
  if (Name == "fh")
    Name = "file";
  if (Name == "parent")
    Name = "comm";
  if (Name != "commute" && !Name.ends_with("keyval"))
    for (const constants::Group &Handle : constants::Handles)
      if (const std::string Word = Handle.Prefix.lower();
          Name.starts_with(Word) || Name.ends_with(Word))
        return formatv("MPI_{0}{1}", Handle.Prefix, Pointer);
  if (Name.starts_with("ranks") || Name.ends_with("weights") ||
      isOneOf(Name,
              "array_of_partitions coords degrees destinations dims edges "
              "index periods remain_dims sources"))
    return formatv("{0}int *", Const);
  return formatv("int{0}", Pointer);
}

static std::string typeOf(const Parameter &Each, const Routine &Of) {
  using enum ArgumentType;
  if (Each.Plays == Role::Function)
    return Of.Name.ends_with("_c") ? "MPI_User_function_c *"
                                   : "MPI_User_function *";
  if (Each.Type == Other)
    return typeByName(Each.Name, Each.Passed <= Passing::In);
  const StringRef Value = Each.Type == Int        ? "int"
                          : Each.Type == Aint     ? "MPI_Aint"
                          : Each.Type == Count    ? "MPI_Count"
                          : Each.Type == Offset   ? "MPI_Offset"
                          : Each.Type == Datatype ? "MPI_Datatype"
                                                  : "void";
  const bool IsConst =
      Each.Passed == Passing::In && Each.Name != "attribute_val";
  return formatv("{0}{1}{2}", IsConst ? "const " : "", Value,
                 Each.Passed == Passing::Value ? "" : " *");
}

static std::string typeOf(StringRef Keyword, bool IsInput, StringRef Routine) {
  // Elsewhere these two are text.
  if ((Keyword == "key" && !Routine.starts_with("info_")) ||
      (Keyword == "version" && Routine == "get_version"))
    return IsInput ? "int" : "int *";
  return typeByName(Keyword, IsInput);
}

std::vector<std::string> mpi::prototypes() {
  std::vector<std::string> All;
  for (const StringRef Line : split(Irregular.trim(), '\n'))
    All.emplace_back(Line);
  auto Add = [&](const std::string &Name, ArrayRef<std::string> Types) {
    if (!Irregular.contains(" " + Name + "("))
      All.push_back(formatv("int {0}({1})", Name,
                            Types.empty() ? "void" : join(Types, ", ")));
  };
  for (const Routine &Each : allRoutines())
    if (Each.Standing != Status::Removed)
      Add(Each.Name, map_to_vector(Each.Parameters, [&](const Parameter &P) {
            return typeOf(P, Each);
          }));
  for (const auto &[Name, Each] : otherRoutines()) {
    if (isOneOf(Name, "errhandler_create errhandler_get errhandler_set "
                      "f_sync_reg sizeof status_f082f status_f2f08"))
      continue;
    std::vector<std::string> Types;
    for (const auto [Position, Keyword] : enumerate(Each.Keywords))
      Types.push_back(typeOf(Keyword, (Each.Inputs >> Position) & 1, Name));
    Add("MPI_" + capitalized(Name), Types);
  }
  for (const constants::Group &Handle : constants::Handles) {
    const StringRef Type = Handle.Prefix,
                    Stem = Type == "Datatype" ? "Type" : Type;
    All.push_back(formatv("MPI_Fint MPI_{0}_c2f(MPI_{1})", Stem, Type));
    All.push_back(formatv("MPI_{1} MPI_{0}_f2c(MPI_Fint)", Stem, Type));
  }
  sort(All);
  return All;
}
