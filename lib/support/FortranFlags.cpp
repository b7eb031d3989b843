#include "support/FortranFlags.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;

namespace {
struct Row {
  StringLiteral Meaning;
  /// Separated by blanks. A `=` may also be a blank, or be left out. A `#`
  /// stands for a number, and a `*` for any rest.
  StringLiteral Spellings;
};
} // namespace

// NOLINTBEGIN(bugprone-suspicious-missing-comma): an entry may span lines
static constexpr Row Table[] = {
    // The source form.
    {"-ffixed-form",
     "-fixed -FI -nofree -Mfixed -Mnofree -Mnofreeform -f=fixed -qfixed"},
    {"-ffree-form", "-free -FR -nofixed -Mfree -Mfreeform -f=free -qfree "
                    "-qfree=f90 -qfree=ibm"},
    {"-ffixed-form -ffixed-line-length-#", "-qfixed=#"},
    {"-ffixed-line-length-#",
     "-extend-source=# -extend_source=# -N=# -ffixed-line-length=#"},
    {"-ffixed-line-length-132", "-extend-source -extend_source -132 -Mextend"},
    {"-ffixed-line-length-80", "-80"},
    {"-ffixed-line-length-72", "-72 -noextend-source"},
    {"-ffixed-line-length-none", "-ffixed-line-length=none"},
    {"-fd-lines-as-code", "-d-lines -Mdlines -qdlines"},
    {"-fbackslash", "-assume=bscc -Mnobackslash -qescape"},
    {"-std=f#", "-stand=f# -std#"},
    // The preprocessor.
    {"-cpp",
     "-fpp -Mpreprocess -Mcpp -e=T -e=Z -e=F -qpreprocess -qsuffix=cpp*"},
    {"-nocpp", "-nofpp -d=T -qnopreprocess"},
    // Kinds. Only gfortran's flag takes DOUBLE PRECISION along.
    {"-fdefault-real-8 -fdefault-double-8",
     "-r8 -autodouble -real-size=64 -real_size=64 -Mr8 -s=real64 -qrealsize=8"},
    {"-fno-default-real-8",
     "-r4 -real-size=32 -real_size=32 -Mnor8 -s=real32 -qrealsize=4"},
    {"-fdefault-real-16", "-r16 -real-size=128 -real_size=128"},
    {"-fdefault-double-16", "-double-size=128 -double_size=128"},
    {"-freal-4-real-8", "-qautodbl=dbl4 -qautodbl=dblpad4"},
    {"-freal-4-real-8 -freal-8-real-16", "-qautodbl=dbl -qautodbl=dblpad"},
    {"-fdefault-integer-8",
     "-i8 -integer-size=64 -integer_size=64 -Mi8 -s=integer64 -qintsize=8"},
    {"-fno-default-integer-8",
     "-i4 -integer-size=32 -integer_size=32 -Mi4 -s=integer32 -qintsize=4"},
    {"-fdefault-integer-2",
     "-i2 -integer-size=16 -integer_size=16 -qintsize=2"},
    {"-fdefault-real-8 -fdefault-double-8 -fdefault-integer-8", "-s=default64"},
    {"-fpack-derived",
     "-align=norecords -align=rec1byte -noalign -qalign=struct=packed"},
    {"-fno-automatic", "-save -noauto -Msave -e=v -qsave"},
    // Extensions.
    {"-fopenmp", "-qopenmp -fiopenmp -openmp -fopenmp=lib* -mp -mp=gpu* "
                 "-mp=multicore* -mp=nonuma -h=omp -qsmp=omp"},
    {"-fno-openmp", "-qno-openmp -nomp -h=noomp -qnosmp"},
    {"-fcuda", "-cuda -Mcuda* -qcuda -x=cuda"}};
// NOLINTEND(bugprone-suspicious-missing-comma)

/// \p Number gets what a `#` stands for.
static bool matches(StringRef Pattern, StringRef Flag, StringRef &Number) {
  for (const char C : Pattern) {
    if (C == '*')
      return true;
    if (C == '=') {
      Flag.consume_front("=");
    } else if (C == '#') {
      Number = Flag.take_while(isDigit);
      return !Flag.empty() && Number == Flag;
    } else if (!Flag.consume_front(StringRef(&C, 1))) {
      return false;
    }
  }
  return Flag.empty();
}

/// Returns whether the table has \p Flag.
static bool translate(StringRef Flag, std::vector<std::string> &Into) {
  for (const Row &Each : Table)
    for (const StringRef Pattern : split(Each.Spellings, ' '))
      if (StringRef Number; matches(Pattern, Flag, Number)) {
        for (StringRef Meant : split(Each.Meaning, ' '))
          Into.push_back(Meant.consume_back("#") ? (Meant + Number).str()
                                                 : Meant.str());
        return true;
      }
  return false;
}

std::vector<std::string> mpitc::asGfortranFlags(ArrayRef<std::string> Flags) {
  std::vector<std::string> Result;
  for (size_t At = 0; At < Flags.size(); ++At) {
    StringRef Flag = Flags[At];
    const std::string Next = At + 1 < Flags.size() ? Flags[At + 1] : "-";
    if (!Flag.starts_with("-"))
      continue;
    if (Flag.consume_front("-WF,") || Flag.consume_front("-Wp,")) {
      for (const StringRef Passed : split(Flag, ','))
        Result.emplace_back(Passed);
    } else if (Flag == "-D" || Flag == "-U" || Flag == "-I") {
      Result.push_back(Flag.str() + Next);
      ++At;
    } else if (Flag.consume_front("-isystem")) {
      Result.push_back("-I" + (Flag.empty() ? Next : Flag.str()));
      At += Flag.empty();
    } else if (!StringRef(Next).starts_with("-") &&
               translate(Flag.str() + "=" + Next, Result)) {
      ++At;
    } else if (!translate(Flag, Result)) {
      Result.emplace_back(Flag);
    }
  }
  return Result;
}

bool mpitc::changesKinds(StringRef Flag) {
  return Flag.starts_with("-fdefault-") || Flag.starts_with("-freal-") ||
         Flag.starts_with("-finteger-") || Flag == "-fpack-derived";
}
