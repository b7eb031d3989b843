#include "checkout/Templates.h"
#include "checkout/BuildReader.h"
#include "checkout/MacroNames.h"
#include "support/Names.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;

std::string checkout::outputOfTemplate(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  if (Name.consume_back(".hin"))
    return (Name + ".h").str();
  const size_t Whole = Name.size();
  while (any_of(std::array{".in", ".cmake", ".cmakein", ".meson", ".template",
                           ".tmpl", ".dist", ".sample", ".example", ".default"},
                [&](StringRef Suffix) { return Name.consume_back(Suffix); }))
    ;
  return Name.size() < Whole && kindOf(Name) == FileKind::Header ? Name.str()
                                                                 : "";
}

/// \p Text with the values of its variables. One that is not known is left as a
/// name, and \p IsWhole is cleared.
static std::string substitute(StringRef Text, const BuildVariables &Known,
                              bool &IsWhole) {
  static const Regex Variable("@([A-Za-z0-9_]+)@|\\$\\{([A-Za-z0-9_]+)\\}");
  std::string Result;
  SmallVector<StringRef, 3> Found;
  while (Text.find_first_of("@$") != StringRef::npos &&
         Variable.match(Text, &Found)) {
    const StringRef Name = Found[1].empty() ? Found[2] : Found[1];
    Result += Text.take_front(Found[0].begin() - Text.begin());
    Text = Text.drop_front(Found[0].end() - Text.begin());
    const auto Value = Known.find(Name);
    const bool IsInString = StringRef(Result).count('"') % 2;
    if (IsInString)
      continue;
    if (!probedValue(Name).empty()) {
      Result += probedValue(Name);
    } else if (Value == Known.end() ||
               StringRef(Value->second).find_first_of("$;\r\n") !=
                   StringRef::npos) {
      Result += Name;
      IsWhole = false;
    } else if (is_contained({"on", "off", "true", "false", "yes", "no"},
                            StringRef(Value->second).lower())) {
      Result += isTruthy(Value->second) ? "1" : "0";
    } else {
      Result += Value->second;
    }
  }
  return Result + Text.str();
}

namespace {
/// A line whose macro the build decides.
struct Setting {
  TemplateMacro Macro;
  /// What it is defined as while it is off; empty if it is then undefined.
  std::string Otherwise;
};
} // namespace

static std::optional<Setting> settingIn(StringRef Line,
                                        const BuildVariables &Known) {
  static const Regex Form("^[ \t]*(#|@[A-Za-z0-9_]+@)[ \t]*(cmakedefine01|"
                          "cmakedefine|mesondefine|undef|define)[ \t]+"
                          "([A-Za-z0-9_]+)([ \t].*)?\r?$");
  SmallVector<StringRef, 5> Found;
  if (!Line.contains("def") || !Form.match(Line, &Found))
    return std::nullopt;
  const StringRef Keyword = Found[2], Name = Found[3];
  bool IsWhole = true;
  std::string Value =
      substitute(Found[4].split("/*").first.trim(), Known, IsWhole);
  if (Keyword == "define" && Found[1] == "#") {
    if (!Found[4].contains('@') && !Found[4].contains("${"))
      return std::nullopt;
    return Setting{{Name, IsWhole ? std::optional(Value) : std::nullopt},
                   IsWhole ? Value : ""};
  }
  const std::string Own = Known.lookup(Name);
  if (Keyword == "mesondefine")
    Value = Own;
  return Setting{{Name,
                  !IsWhole        ? std::nullopt
                  : Value.empty() ? std::optional<std::string>("1")
                                  : Value,
                  Keyword != "undef" && isTruthy(Own)},
                 Keyword == "cmakedefine01" ? "0" : ""};
}

std::vector<TemplateMacro>
checkout::macrosOfTemplate(StringRef Template, const BuildVariables &Known) {
  std::vector<TemplateMacro> Macros;
  for (const StringRef Line : split(Template, '\n'))
    if (std::optional<Setting> Found = settingIn(Line, Known))
      Macros.push_back(std::move(Found->Macro));
  return Macros;
}

std::string checkout::headerOfTemplate(StringRef Template,
                                       const BuildVariables &Known) {
  Template.consume_front("\xEF\xBB\xBF");
  std::string Header = "#pragma once\n#line 1\n";
  unsigned Number = 0;
  for (const StringRef Line : split(Template, '\n')) {
    ++Number;
    bool IsWhole = true;
    if (const std::optional<Setting> Found = settingIn(Line, Known)) {
      if (!Found->Otherwise.empty())
        Header += formatv("#ifndef {0}\n#define {0} {1}\n#endif\n#line {2}\n",
                          Found->Macro.Name, Found->Otherwise, Number);
      // A comment may go on in the next line.
      if (Line.contains("/*") && !Line.contains("*/"))
        Header += "/*";
    } else if (const std::string Text = substitute(Line, Known, IsWhole);
               IsWhole || !all_of(StringRef(Text).trim(), isInName)) {
      Header += Text;
    }
    Header += '\n';
  }
  return Header;
}
