#include "checkout/FortranText.h"
#include "checkout/FortranCode.h"
#include "mpi/Predefined.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;

static Tokens wordsOf(StringRef Code) {
  Tokens Words;
  SplitString(Code, Words, " \t\r(),*:=+-/[]");
  return Words;
}

static bool namesDatatype(StringRef Word) {
  return Word.starts_with("mpi_") && mpi::findPredefined(Word.upper());
}

static bool isKind(StringRef Word) {
  return is_contained({"4", "8", "10", "16"}, Word);
}

static bool namesType(StringRef Word) {
  return is_contained(
      {"integer", "real", "complex", "logical", "double", "doubleprecision"},
      Word.lower());
}

bool checkout::standsForFortranType(StringRef Name, ArrayRef<StringRef> Value) {
  static const Regex OfKind("kind|prec|(^|_)[wrdsi][pk]$", Regex::IgnoreCase);
  return !Value.empty() &&
         (namesType(Value[0]) || Value[0].ends_with_insensitive("kind") ||
          (Value.size() == 1 &&
           (isKind(Value[0]) || Value[0].starts_with_insensitive("real")) &&
           OfKind.match(Name)));
}

/// Up to the first of the \p Ends that no parenthesis encloses.
static StringRef takeUntil(StringRef &Code, StringRef Ends) {
  int Depth = 0;
  size_t At = 0;
  for (; At < Code.size() && (Depth > 0 || !Ends.contains(Code[At])); ++At)
    Depth += int(StringRef("([").contains(Code[At])) -
             int(StringRef(")]").contains(Code[At]));
  return std::exchange(Code, Code.drop_front(At)).take_front(At);
}

/// \p Type is empty in a PARAMETER statement.
static void declare(StringRef List, const Tokens &Type, bool IsConstant,
                    const Branch *In, SourceText &File) {
  for (; !List.empty(); List = List.substr(1)) {
    StringRef Item = takeUntil(List, ",");
    const StringRef Name = takeName(Item);
    takeUntil(Item, "=");
    const Tokens Value = wordsOf(Item);
    if (any_of(Value, namesDatatype))
      File.Aliases.push_back({Name, Value, In, /*IsVariable=*/false, true});
    else if (IsConstant &&
             (Item.contains("kind") ||
              (Value.size() == 1 &&
               (isKind(Value[0]) || isAlpha(Value[0][0])))) &&
             (Type.empty() || Type[0] == "integer"))
      File.Aliases.push_back({Name, Value, In});
    else if (!IsConstant && !Name.empty())
      File.Aliases.push_back({Name, Type, In, /*IsVariable=*/true});
  }
}

static void readDeclaration(StringRef Statement, const Branch *In,
                            SourceText &File) {
  StringRef Rest = Statement;
  if (takeName(Rest) == "double")
    takeName(Rest);
  if (Rest.contains("::")) {
    auto [Head, List] = Statement.split("::");
    const Tokens Type = wordsOf(takeUntil(Head, ","));
    return declare(List, Type, Head.contains("parameter"), In, File);
  }
  Rest = Rest.ltrim(" *0123456789");
  if (Rest.consume_front("(")) {
    takeUntil(Rest, ")");
    Rest = Rest.substr(1);
  }
  declare(Rest, wordsOf(Statement.drop_back(Rest.size())), /*IsConstant=*/false,
          In, File);
}

/// `use kinds, only: wp => real64` chooses a kind too.
static void readRenames(StringRef Statement, const Branch *In,
                        SourceText &File) {
  for (StringRef Item : split(Statement, ','))
    if (const Tokens Local = wordsOf(Item.split("=>").first);
        Item.contains("=>") && !Local.empty())
      File.Aliases.push_back(
          {Local.back(), wordsOf(Item.split("=>").second), In});
}

void checkout::readFortranStatement(StringRef Statement, const Branch *In,
                                    SourceText &File) {
  const uint32_t Offset = Statement.data() - File.Code.data();
  StringRef Rest = Statement;
  const StringRef First = takeName(Rest);
  Rest = Rest.ltrim();
  if (const StringRef Used = moduleUsedBy(Statement); !Used.empty()) {
    File.Directives.push_back({Directive::Form::Use, Offset, In, Used});
    readRenames(Statement, In, File);
  } else if (First == "include" && Rest.size() > 2 &&
             StringRef("'\"").contains(Rest[0])) {
    File.Directives.push_back(
        {.Kind = Directive::Form::Include,
         .Offset = Offset,
         .In = In,
         .Name = File.Text.substr(Rest.data() - File.Code.data() + 1,
                                  Rest.drop_front().find(Rest[0])),
         .IsQuoted = true});
  } else if (Rest.consume_front("=")) {
    if (const Tokens Value = wordsOf(Rest);
        In && Value.size() == 1 && namesDatatype(Value[0]))
      File.Aliases.push_back({First, Value, In, /*IsVariable=*/true, true});
  } else if (First == "parameter" && Rest.consume_front("(")) {
    declare(takeUntil(Rest, ")"), {}, /*IsConstant=*/true, In, File);
  } else if (namesType(First) || Rest.contains("::")) {
    // Any other name before the colons may be a macro for a type.
    readDeclaration(Statement, In, File);
  }
}
