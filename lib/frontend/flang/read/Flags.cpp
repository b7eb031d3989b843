#include "frontend/flang/read/Flags.h"
#include "support/FortranFlags.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::fortran;

/// No compiler reads such a file without its preprocessor.
static bool hasDirectives(StringRef Text) {
  return any_of(split(Text, '\n'), [](StringRef Line) {
    Line.consume_front("\xEF\xBB\xBF");
    Line = Line.ltrim(" \t");
    return Line.consume_front("#") &&
           is_contained({"if", "ifdef", "ifndef", "define", "include"},
                        Line.ltrim().take_while(isAlpha));
  });
}

namespace {

/// Reads flags as gfortran spells them. The last one of a kind counts.
class FlagReader {
public:
  explicit FlagReader(ArrayRef<std::string> Given)
      : Flags(asGfortranFlags(Given)) {}

  /// Of the flag -f\p Name, and of its -fno-.
  bool isOn(StringRef Name, bool Default = false) const {
    return chooses(("-f" + Name).str(), ("-fno-" + Name).str(), Default);
  }
  bool chooses(StringRef On, StringRef Off, bool Default) const {
    for (const StringRef Flag : reverse(Flags))
      if (Flag == On || Flag == Off)
        return Flag == On;
    return Default;
  }
  std::optional<StringRef> valueOf(StringRef Prefix) const {
    for (StringRef Flag : reverse(Flags))
      if (Flag.consume_front(Prefix))
        return Flag;
    return std::nullopt;
  }
  /// \p Default if there is no such flag, and \p Otherwise if it has no number.
  int numberOf(StringRef Prefix, int Default, int Otherwise) const {
    const std::optional<StringRef> Value = valueOf(Prefix);
    int Number = 0;
    return !Value                                           ? Default
           : Value->getAsInteger(10, Number) || Number <= 0 ? Otherwise
                                                            : Number;
  }

  const std::vector<std::string> Flags;
};

} // namespace

static void readKinds(const FlagReader &Read, Dialect &Result) {
  auto KindOf = [&](StringRef Prefix, int Plain, ArrayRef<int> Others) {
    for (const int Kind : Others)
      if (Read.isOn((Prefix + Twine(Kind)).str()))
        return Kind;
    return Plain;
  };
  Result.Integer4 = KindOf("integer-4-integer-", 4, {8});
  Result.Real4 = KindOf("real-4-real-", 4, {8, 16});
  Result.Real8 = KindOf("real-8-real-", 8, {4, 16});
  Result.IntegerKind = KindOf("default-integer-", Result.Integer4, {8, 2});
  const int Promoted = KindOf("default-real-", 0, {8, 10, 16});
  Result.RealKind = Promoted ? Promoted : Result.Real4;
  Result.DoubleKind = Read.isOn("default-double-16") ||
                              (Promoted && !Read.isOn("default-double-8"))
                          ? 16
                          : Result.Real8;
  Result.PacksTypes = Read.isOn("pack-derived");
}

Dialect fortran::dialectOf(StringRef File, StringRef Text,
                           ArrayRef<std::string> Flags, StringRef Directory) {
  const FlagReader Read(Flags);
  const StringRef Extension = sys::path::extension(File);
  Dialect Result;
  Result.IsFixedForm =
      Read.chooses("-ffixed-form", "-ffree-form", isFixedFormSource(File));
  Result.Columns = Result.IsFixedForm
                       ? Read.numberOf("-ffixed-line-length-", 72, AnyColumns)
                       : Read.numberOf("-ffree-line-length-", 132, AnyColumns);
  readKinds(Read, Result);
  Result.HasOpenMP = Read.isOn("openmp");
  Result.HasCuda = Read.isOn("cuda", Extension.equals_insensitive(".cuf"));
  Result.HasDebugLines = Read.isOn("d-lines-as-code");
  Result.HasBackslashes = Read.isOn("backslash");
  Result.SavesAll = !Read.isOn("automatic", /*Default=*/true);
  Result.HasBlocks =
      !is_contained({"90", "95", "03", "2003"},
                    Read.valueOf("-std=").value_or("").ltrim('f'));

  // Code that asks which compiler reads it is most often written for this one.
  Result.Macros = {
      {"__GFORTRAN__", "1"}, {"__GNUC__", "12"}, {"__linux__", "1"}};
  if (Result.HasOpenMP)
    Result.Macros.emplace_back("_OPENMP", "201511");
  if (Result.HasCuda)
    Result.Macros.emplace_back("_CUDA", "1");
  // Flang would keep the first definition of a name.
  auto Define = [&](StringRef Name, std::optional<std::string> Value) {
    erase_if(Result.Macros,
             [&](const auto &Each) { return Each.first == Name; });
    Result.Macros.emplace_back(Name, std::move(Value));
  };
  for (StringRef Flag : Read.Flags)
    if (Flag.consume_front("-D"))
      Define(Flag.split('=').first,
             Flag.contains('=') ? Flag.split('=').second.str() : "1");
    else if (Flag.consume_front("-U"))
      Define(Flag, std::nullopt);
    else if (Flag.consume_front("-I"))
      Result.IncludeFolders.push_back(absolute(Flag, Directory));
  if (!Read.chooses("-cpp", "-nocpp",
                    any_of(Extension, isUpper) || Extension == ".fpp" ||
                        hasDirectives(Text)))
    Result.Macros.clear();
  return Result;
}
