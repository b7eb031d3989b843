// Holds the tables against the mpi.h of each installed library, and against the
// one that the flags in MPITC_OTHER_MPI lead to.

#include "mpi/Predefined.h"
#include "mpi/Routines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "gtest/gtest.h"
#include <map>

using namespace mpitc::mpi;
using llvm::SmallVector;
using llvm::StringRef;

namespace {

struct DeclaredParameter {
  ArgumentType Type = ArgumentType::Other;
  bool Indirect = false;
  bool Constant = false;
};

struct Header {
  std::map<std::string, std::vector<DeclaredParameter>> Functions;
  /// Those whose names start with MPI_, with their replacement text.
  std::map<std::string, std::string> Macros;
};

struct Installation {
  const char *Name, *Compiler;
  const char *Flags = "";

  // GoogleTest looks for it beside the type.
  // NOLINTNEXTLINE(llvm-prefer-static-over-anonymous-namespace)
  friend std::ostream &operator<<(std::ostream &Out,
                                  const Installation &Installed) {
    return Out << Installed.Name;
  }
};

constexpr Installation OpenMPI{"OpenMPI", MPITC_OPENMPI_CC};
constexpr Installation MPICH{"MPICH", MPITC_MPICH_CC};

} // namespace

static DeclaredParameter parseParameter(StringRef Text) {
  DeclaredParameter Declared;
  Text = Text.trim();
  Declared.Constant = Text.consume_front("const ");
  Declared.Indirect = Text.find_first_of("*[") != StringRef::npos;
  Declared.Type =
      llvm::StringSwitch<ArgumentType>(llvm::getToken(Text, " *").first)
          .Case("int", ArgumentType::Int)
          .Case("MPI_Aint", ArgumentType::Aint)
          .Case("MPI_Count", ArgumentType::Count)
          .Case("MPI_Offset", ArgumentType::Offset)
          .Case("MPI_Datatype", ArgumentType::Datatype)
          .Case("void", ArgumentType::Choice)
          .Default(ArgumentType::Other);
  return Declared;
}

static void parseDeclaration(StringRef Text, Header &Into) {
  static const llvm::Regex Prototype(" (MPI_[A-Za-z0-9_]+) ?\\(([^()]*)\\)");
  SmallVector<StringRef> Groups;
  if (Text.contains("typedef") || !Prototype.match(Text, &Groups))
    return;
  auto &Parameters = Into.Functions[Groups[1].str()];
  Parameters.clear();
  if (Groups[2] != "void")
    for (StringRef Parameter : llvm::split(Groups[2], ','))
      Parameters.push_back(parseParameter(Parameter));
}

/// The text of mpi.h with its macros kept; empty if it cannot be had.
static std::string preprocess(const Installation &Installed) {
  llvm::SmallString<128> Path;
  if (llvm::sys::fs::createTemporaryFile("mpi", "i", Path))
    return {};
  const llvm::FileRemover Remover(Path);
  SmallVector<StringRef> Command{Installed.Compiler};
  llvm::SplitString(Installed.Flags, Command);
  Command.append({"-E", "-P", "-dD", "-DOMPI_OMIT_MPI1_COMPAT_DECLS=0",
                  "-include", "mpi.h", "-xc", "/dev/null", "-o", Path});
  const bool Failed =
      llvm::sys::ExecuteAndWait(Installed.Compiler, Command) != 0;
  const auto Text = llvm::MemoryBuffer::getFile(Path);
  return Failed || !Text ? "" : (*Text)->getBuffer().str();
}

static Header readHeader(const Installation &Installed) {
  Header Result;
  const std::string Text = preprocess(Installed);
  EXPECT_FALSE(Text.empty())
      << "cannot preprocess the mpi.h of " << Installed.Name;
  std::string Code;
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (!Line.starts_with("#")) {
      Code += " " + Line.str();
    } else if (Line.consume_front("#define ") && Line.starts_with("MPI_")) {
      auto [Name, Replacement] = Line.split(' ');
      if (!Name.contains('('))
        Result.Macros[Name.str()] = Replacement;
    }
  }
  for (StringRef Declaration : llvm::split(Code, ';'))
    parseDeclaration(Declaration, Result);
  return Result;
}

static bool isToolOrConversion(StringRef Name) {
  return Name.starts_with("MPI_T_") || Name.ends_with("_c2f") ||
         Name.ends_with("_toint");
}

namespace {

class InstalledHeader : public testing::TestWithParam<Installation> {
protected:
  Header Installed = readHeader(GetParam());
};

} // namespace

TEST_P(InstalledHeader, AgreesOnEveryParameter) {
  ASSERT_TRUE(Installed.Functions.contains("MPI_Send"));
  for (const auto &[Name, Declared] : Installed.Functions) {
    const Routine *R = findRoutine(Name);
    if (!R)
      continue;
    ASSERT_EQ(R->Parameters.size(), Declared.size()) << Name;
    for (auto [Ours, Theirs] : llvm::zip_equal(R->Parameters, Declared)) {
      SCOPED_TRACE(Name + ": " + Ours.Name.str());
      EXPECT_EQ(Ours.Type, Theirs.Type);
      EXPECT_EQ(Ours.Passed != Passing::Value, Theirs.Indirect);
      // The removed routines predate const, and an attribute never had it.
      if (Theirs.Indirect && R->Standing != Status::Removed &&
          Ours.Name != "attribute_val" && Ours.Name != "user_fn") {
        EXPECT_EQ(Ours.Passed == Passing::In, Theirs.Constant);
      }
    }
  }
}

TEST_P(InstalledHeader, HasNoDatatypeRoutineThatTheTableLacks) {
  ASSERT_TRUE(Installed.Functions.contains("MPI_File_write_all"));
  for (const auto &[Name, Declared] : Installed.Functions) {
    bool HasDatatype = llvm::any_of(Declared, [](const DeclaredParameter &P) {
      return P.Type == ArgumentType::Datatype;
    });
    if (HasDatatype && !isToolOrConversion(Name)) {
      EXPECT_NE(findRoutine(Name), nullptr) << Name;
    }
  }
}

TEST_P(InstalledHeader, HasNoHandleThatTheTablesLack) {
  ASSERT_TRUE(Installed.Macros.contains("MPI_INT"));
  const llvm::Regex NamesOp("MPI_Op[,)]");
  for (const auto &[Name, Replacement] : Installed.Macros) {
    if (StringRef(Replacement).contains("MPI_Datatype") ||
        findPredefined(Replacement)) {
      EXPECT_NE(findPredefined(Name), nullptr) << Name;
    }
    EXPECT_EQ(findOperation(Name) != nullptr, NamesOp.match(Replacement))
        << Name;
  }
}

static std::vector<Installation> installations() {
  // A wrapper puts its own include folders after those that it is given.
  if (const char *Flags = std::getenv("MPITC_OTHER_MPI"))
    return {{"Other", OpenMPI.Compiler, Flags}};
  return {OpenMPI, MPICH};
}

INSTANTIATE_TEST_SUITE_P(Libraries, InstalledHeader,
                         testing::ValuesIn(installations()),
                         testing::PrintToStringParamName());

TEST(InstalledHeaders, DeclareAllThatTheTablesHold) {
  // These are newer than MPI 4.0, or optional.
  const StringRef MayBeMissing[] = {"MPI_Status_set_elements_c",
                                    "MPI_Type_get_value_index", "MPI_LOGICAL16",
                                    "MPI_REAL2", "MPI_COMPLEX4"};
  Header Both = readHeader(OpenMPI);
  Header Second = readHeader(MPICH);
  Both.Functions.merge(Second.Functions);
  Both.Macros.merge(Second.Macros);
  for (const Routine &R : allRoutines())
    EXPECT_TRUE(Both.Functions.contains(R.Name) ||
                llvm::is_contained(MayBeMissing, R.Name))
        << R.Name;
  for (const Predefined &Type : allPredefined())
    EXPECT_TRUE(Both.Macros.contains(Type.Name.str()) ||
                llvm::is_contained(MayBeMissing, Type.Name))
        << Type.Name.str();
}
