#include "frontend/flang/Dialect.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::fortran;

/// Stands for no limit on the length of a line.
static constexpr int Unlimited = 1'000'000;

namespace {

class FlagReader {
public:
  FlagReader(StringRef File, ArrayRef<std::string> Flags, StringRef Directory);
  Dialect read() &&;

private:
  bool is(std::initializer_list<StringRef> Names) const {
    return is_contained(Names, Flag);
  }
  /// What is joined to \p Name in the flag, or else the next word.
  std::optional<StringRef> valueOf(StringRef Name);
  void readForm();
  void readStandard();
  void readKinds();
  void readPreprocessor();

  ArrayRef<std::string> Rest;
  const StringRef Directory;
  StringRef Flag;
  Dialect Made;
  int FixedColumns = 72, FreeColumns = 132;
  bool Preprocesses = false, PromotesDouble = false, KeepsDouble = false;
};

} // namespace

FlagReader::FlagReader(StringRef File, ArrayRef<std::string> Flags,
                       StringRef Directory)
    : Rest(Flags), Directory(Directory) {
  const StringRef Extension = sys::path::extension(File);
  Made.IsFixedForm =
      is_contained({".f", ".for", ".ftn", ".fpp", ".f77"}, Extension.lower());
  Preprocesses = Extension.starts_with(".F") || Extension == ".fpp";
}

std::optional<StringRef> FlagReader::valueOf(StringRef Name) {
  if (!Flag.starts_with(Name))
    return std::nullopt;
  const StringRef Joined = Flag.drop_front(Name.size());
  return Joined.empty() && !Rest.empty() ? StringRef(Rest.consume_front())
                                         : Joined.ltrim('=');
}

static int columnsOf(StringRef Text) {
  int Columns = 0;
  return Text.getAsInteger(10, Columns) || Columns <= 0 ? Unlimited : Columns;
}

void FlagReader::readForm() {
  if (is({"-ffixed-form", "-fixed", "-FI", "-nofree"}))
    Made.IsFixedForm = true;
  else if (is({"-ffree-form", "-free", "-FR", "-nofixed"}))
    Made.IsFixedForm = false;
  else if (Flag.starts_with("-ffixed-line-length"))
    FixedColumns = columnsOf(Flag.drop_front(strlen("-ffixed-line-length-")));
  else if (Flag.starts_with("-ffree-line-length"))
    FreeColumns = columnsOf(Flag.drop_front(strlen("-ffree-line-length-")));
  else if (is({"-72", "-80", "-132"}))
    FixedColumns = columnsOf(Flag.drop_front());
  else if (is({"-extend-source", "-extend_source"}))
    FixedColumns = !Rest.empty() && columnsOf(Rest.front()) != Unlimited
                       ? columnsOf(Rest.consume_front())
                       : 132;
  Made.HasOpenMP |= is({"-fopenmp", "-qopenmp", "-fiopenmp", "-openmp"});
  Made.HasDebugLines |= is({"-fd-lines-as-code", "-d-lines"});
  Made.HasBackslashes |= is({"-fbackslash"});
  Made.SavesAll |= is({"-fno-automatic", "-save", "-noauto"});
}

void FlagReader::readStandard() {
  std::optional<StringRef> Name =
      is({"-stand"}) ? valueOf("-stand") : std::nullopt;
  if (!Name && Flag.starts_with("-std"))
    Name = Flag.drop_front(strlen("-std")).ltrim('=');
  if (Name)
    Made.HasBlocks =
        !is_contained({"90", "95", "03", "2003"}, Name->ltrim('f'));
}

void FlagReader::readKinds() {
  if (is({"-fdefault-integer-8", "-i8"}))
    Made.IntegerKind = 8;
  else if (const std::optional<StringRef> Bits = valueOf("-integer-size"))
    Made.IntegerKind = *Bits == "64" ? 8 : *Bits == "16" ? 2 : 4;
  else if (is({"-fdefault-real-8", "-r8", "-autodouble"}))
    Made.RealKind = 8;
  else if (const std::optional<StringRef> Bits = valueOf("-real-size"))
    Made.RealKind = *Bits == "64" ? 8 : 4;
  // Only gfortran's flag takes DOUBLE PRECISION along.
  PromotesDouble |= is({"-fdefault-real-8"});
  KeepsDouble |= is({"-fdefault-double-8"});
}

void FlagReader::readPreprocessor() {
  if (is({"-cpp", "-fpp", "-nocpp", "-nofpp"})) {
    Preprocesses = !Flag.starts_with("-no");
  } else if (const std::optional<StringRef> Defined = valueOf("-D")) {
    const auto [Name, Value] = Defined->split('=');
    Made.Macros.emplace_back(Name, Defined->contains('=') ? Value : "1");
  } else if (const std::optional<StringRef> Name = valueOf("-U")) {
    Made.Macros.emplace_back(*Name, std::nullopt);
  } else if (const std::optional<StringRef> Folder =
                 valueOf(Flag.starts_with("-isystem") ? "-isystem" : "-I")) {
    SmallString<128> Whole(*Folder);
    sys::path::make_absolute(Directory, Whole);
    Made.IncludeFolders.emplace_back(Whole);
  }
}

Dialect FlagReader::read() && {
  // Code that asks which compiler reads it is most often written for this one.
  Made.Macros = {{"__GFORTRAN__", "1"}, {"__GNUC__", "12"}, {"__linux__", "1"}};
  while (!Rest.empty()) {
    Flag = Rest.consume_front();
    readForm();
    readStandard();
    readKinds();
    readPreprocessor();
  }
  Made.Columns = Made.IsFixedForm ? FixedColumns : FreeColumns;
  Made.DoubleKind = PromotesDouble && !KeepsDouble ? 16 : 8;
  if (Made.HasOpenMP)
    Made.Macros.emplace_back("_OPENMP", "201511");
  if (!Preprocesses)
    Made.Macros.clear();
  return std::move(Made);
}

Dialect fortran::dialectOf(StringRef File, ArrayRef<std::string> Flags,
                           StringRef Directory) {
  return FlagReader(File, Flags, Directory).read();
}
