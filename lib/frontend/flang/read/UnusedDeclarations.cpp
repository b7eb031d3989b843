#include "frontend/flang/read/UnusedDeclarations.h"
#include "frontend/flang/read/Bodies.h"
#include "frontend/flang/translate/Sources.h"
#include "ir/Surroundings.h"
#include "support/Names.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::fortran;
using Names = SmallVector<StringRef, 8>;

static StringRef firstName(StringRef Text) {
  return Text.ltrim().take_while(isInIdentifier);
}

/// Where \p Wanted first stands outside of all parentheses.
static size_t findOutside(StringRef Text, StringRef Wanted) {
  int Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    if (Depth == 0 && Text[At] == Wanted[0] &&
        Text.substr(At).starts_with(Wanted))
      return At;
    Depth += int(Text[At] == '(') - int(Text[At] == ')');
  }
  return StringRef::npos;
}

/// What follows the type, if \p Statement begins with an intrinsic one.
static std::optional<StringRef> afterType(StringRef Statement) {
  if (Statement.consume_front("double"))
    Statement = Statement.ltrim();
  if (none_of(std::array{"character", "complex", "integer", "logical",
                         "precision", "real"},
              [&](StringRef Type) { return Statement.consume_front(Type); }))
    return std::nullopt;
  Statement = Statement.ltrim(" *").drop_while(isDigit);
  if (Statement.starts_with("("))
    Statement = Statement.substr(findOutside(Statement.drop_front(), ")") + 2);
  return Statement;
}

/// The names whose use makes \p Statement necessary. None if it is no plain
/// declaration, or if there is any doubt.
static Names namesDeclaredBy(StringRef Statement) {
  if (Statement.find_first_of(";'\"[") != StringRef::npos ||
      Statement.contains("function"))
    return {};
  const size_t Colons = findOutside(Statement, "::");
  // Fixed form has lost its blanks, so an assignment may begin like anything.
  if (findOutside(Statement, "=") < Colons)
    return {};
  Names Declared;
  StringRef List = Statement;
  if (const std::optional<StringRef> Rest = afterType(Statement)) {
    List = Colons == StringRef::npos ? *Rest : Statement.substr(Colons + 2);
  } else if (List.consume_front("common")) {
    if (List = List.ltrim(); !List.consume_front("/"))
      return {};
    Declared.push_back(firstName(List));
    List = List.split('/').second;
  } else if (List.consume_front("parameter")) {
    if (List = List.ltrim();
        !List.consume_front("(") || !List.consume_back(")"))
      return {};
  } else if (List.consume_front("equivalence")) {
    return namesIn(List);
  } else if (!List.consume_front("dimension") &&
             !List.consume_front("external")) {
    return {};
  }
  // That would begin another block, or an initial value.
  if (Colons == StringRef::npos && !Statement.starts_with("parameter") &&
      findOutside(List, "/") != StringRef::npos)
    return {};
  for (const StringRef Item : splitList(List))
    Declared.push_back(firstName(Item));
  return all_of(
             Declared,
             [](StringRef Name) { return !Name.empty() && isAlpha(Name[0]); })
             ? Declared
             : Names();
}

/// A fix may write these, and must know what they stand for.
static bool mayServeFix(StringRef Name) {
  using namespace ir::fixnames;
  return Name.equals_insensitive(Success) ||
         Name.equals_insensitive(AddressKind) ||
         Name.starts_with("mpi_type_") || mayClashWithFix(Name);
}

namespace {

/// The statements since the end of the last procedure.
class Stretch {
public:
  void use(StringRef Statement) { Needed.push_back(Statement); }
  void declare(StringRef Statement, ArrayRef<StringRef> Declared) {
    for (const StringRef Name : Declared)
      ByName[Name].push_back(Optional.size());
    Optional.push_back(Statement);
  }
  /// Code out of sight may use the declarations so far.
  void keepAll() {
    append_range(Needed, std::exchange(Optional, {}));
    ByName.clear();
  }
  std::vector<StringRef> takeUnused(bool IsFixedForm) &&;

private:
  void need(StringRef Name);

  std::vector<StringRef> Needed, Optional;
  DenseMap<StringRef, SmallVector<unsigned, 2>> ByName;
};

} // namespace

void Stretch::need(StringRef Name) {
  if (const auto Found = ByName.find(Name); Found != ByName.end())
    for (const unsigned Position : std::exchange(Found->second, {}))
      Needed.push_back(std::exchange(Optional[Position], {}));
}

std::vector<StringRef> Stretch::takeUnused(bool IsFixedForm) && {
  while (!Optional.empty() && !Needed.empty()) {
    const StringRef Statement = Needed.back();
    Needed.pop_back();
    StringRef Rest = Statement;
    while (!(Rest = Rest.drop_until(isInIdentifier)).empty()) {
      const StringRef Word = firstName(Rest),
                      Before = Statement.drop_back(Rest.size()).rtrim();
      const bool MayHaveKeyword =
          IsFixedForm &&
          (Before.empty() || !StringRef("(,+-/=%").contains(Before.back()));
      Rest = Rest.drop_front(Word.size());
      need(Word.rtrim('_'));
      // A name may follow a keyword without a blank, or a number as its kind.
      for (size_t At = 0; At < Word.size(); ++At)
        if (At == 0 || MayHaveKeyword || !isAlpha(Word[At - 1]))
          need(Word.substr(At));
    }
  }
  return std::move(Optional);
}

static bool beginsWith(StringRef Statement, StringRef First,
                       StringRef Second = "") {
  return Statement.consume_front(First) &&
         Statement.ltrim().starts_with(Second) &&
         findOutside(Statement, "=") == StringRef::npos;
}

/// How \p Statement changes the depth of constructs whose declarations are not
/// those of the procedure.
static int nestingOf(StringRef Statement) {
  // A type guard, or a variable of some type.
  if (beginsWith(Statement, "type", "(") ||
      (beginsWith(Statement, "type", "is") && Statement.contains('(')))
    return 0;
  for (const StringRef Word : {"interface", "structure", "type"}) {
    if (beginsWith(Statement, "end", Word))
      return -1;
    if (beginsWith(Statement, Word) || beginsWith(Statement, "abstract", Word))
      return 1;
  }
  return 0;
}

void fortran::blankUnusedDeclarations(
    MutableArrayRef<char> Cooked, bool IsFixedForm,
    function_ref<bool(const char *)> IsIncluded) {
  const StringRef Text(Cooked.data(), Cooked.size());
  if (endsBodyMidLine(Text))
    return;
  Stretch Current;
  int Depth = 0;
  bool IsShared = false;
  for (const StringRef Line : split(Text, '\n')) {
    const StringRef Statement = withoutLabel(Line);
    Depth = std::max(0, Depth + nestingOf(Statement));
    IsShared |= Depth == 0 && (beginsWith(Statement, "module") ||
                               beginsWith(Statement, "submodule") ||
                               beginsWith(Statement, "block", "data"));
    if (const Names Declared = Depth > 0 || IsShared || Statement != Line.trim()
                                   ? Names()
                                   : namesDeclaredBy(Statement);
        !Declared.empty() && none_of(Declared, mayServeFix) &&
        IsIncluded(Statement.data()))
      Current.declare(Statement, Declared);
    else
      Current.use(Statement);
    if (Depth > 0 ||
        !(endsBody(Statement) || beginsWith(Statement, "end", "module")))
      continue;
    if (Statement == "contains")
      Current.keepAll();
    IsShared = false;
    for (const StringRef Unused :
         std::exchange(Current, {}).takeUnused(IsFixedForm))
      if (!Unused.empty())
        std::fill_n(&Cooked[Unused.begin() - Text.begin()], Unused.size(), ' ');
  }
}
