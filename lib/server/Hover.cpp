#include "server/Hover.h"
#include "report/Drawing.h"
#include "report/Places.h"
#include "server/Positions.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::server;
using diagnostics::HandleUse;

/// Of the types that one argument may hold.
constexpr size_t MostTypes = 3;

/// `types` for `&grid->types[i]`.
static std::string nameIn(StringRef Argument) {
  std::string Outside;
  int Depth = 0;
  for (const char C : Argument) {
    Depth += C == '(' || C == '[';
    if (Depth == 0)
      Outside += C;
    Depth -= C == ')' || C == ']';
  }
  const StringRef Last = StringRef(Outside).rtrim();
  size_t Begin = Last.size();
  while (Begin > 0 && clang::isAsciiIdentifierContinue(Last[Begin - 1]))
    --Begin;
  return Last.substr(Begin).str();
}

static std::string describe(const diagnostics::DecodedType &Type,
                            const diagnostics::Picture *Shown,
                            FileStore &Files) {
  std::string Text;
  raw_string_ostream Out(Text);
  if (Type.Where.File) {
    const report::Place At = report::locate(Type.Where, Files);
    Out << "built at " << forTerminal(At.File) << ':' << At.Line << " as\n";
  }
  Out << forTerminal(Type.Tree, "\n");
  if (Shown)
    report::draw(*Shown, Out << '\n');
  return Text;
}

/// The fence is longer than any run of backticks in the text.
static std::string asCodeBlock(StringRef Text) {
  std::string Fence = "```";
  while (Text.contains(Fence))
    Fence += '`';
  return Fence + "text\n" + asUnicode(Text) + Fence;
}

std::vector<Handle> server::describeHandles(ArrayRef<HandleUse> Uses,
                                            FileStore &Files) {
  using Place = std::tuple<StringRef, uint32_t>;
  // A constructor or a commit has no buffer, and shows that of a transfer.
  std::map<std::pair<Place, StringRef>, const diagnostics::Picture *> Pictures;
  for (const HandleUse &Use : Uses)
    if (Use.Shows)
      Pictures.try_emplace({Use.Type.Where.key(), Use.Type.Tree}, &*Use.Shows);
  std::map<Place, std::vector<const HandleUse *>> ByPlace;
  for (const HandleUse &Use : Uses)
    ByPlace[Use.Written.key()].push_back(&Use);

  std::vector<Handle> Handles;
  for (const std::vector<const HandleUse *> &Here :
       make_second_range(ByPlace)) {
    std::set<std::string> Types;
    for (const HandleUse *Use : Here)
      Types.insert(describe(
          Use->Type,
          Use->Shows ? &*Use->Shows
                     : Pictures[{Use->Type.Where.key(), Use->Type.Tree}],
          Files));
    std::string Text =
        join(ArrayRef(to_vector(Types)).take_front(MostTypes), "\nor ");
    if (Types.size() > MostTypes)
      Text +=
          "\nor one of " + std::to_string(Types.size() - MostTypes) + " more\n";
    Handles.push_back(
        {remarkAt(Here.front()->Written, asCodeBlock(Text), Files),
         nameIn(Here.front()->Type.Name)});
  }
  return Handles;
}

StringRef server::findHover(ArrayRef<Handle> Handles, StringRef Path,
                            Position Where, StringRef Name) {
  const bool IgnoresCase = kindOf(Path) == FileKind::Fortran;
  std::set<StringRef> InFile, Anywhere;
  for (const auto &[Use, Own] : Handles) {
    if (Name.empty() ||
        (IgnoresCase ? !Name.equals_insensitive(Own) : Name != Own))
      continue;
    if (Use.Path == Path && Use.Begin <= Where && Where < Use.End)
      return Use.Text;
    Anywhere.insert(Use.Text);
    if (Use.Path == Path)
      InFile.insert(Use.Text);
  }
  // A declaration, or an argument of a wrapper, is known by its name alone.
  const std::set<StringRef> &Meant = InFile.empty() ? Anywhere : InFile;
  return Meant.size() == 1 ? *Meant.begin() : "";
}
