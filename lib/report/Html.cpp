// The page is fixed, and gets the report as JSON. Its scripts, in page/, only
// ever put that into text nodes, so that source code cannot become markup.

#include "diagnostics/Merging.h"
#include "fix/Patch.h"
#include "report/CallList.h"
#include "report/Formats.h"
#include "report/Manual.h"
#include "report/Places.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using diagnostics::Finding;
using diagnostics::Picture;
using json::Array;
using json::Object;

static constexpr StringLiteral Page =
#include "Page.inc"
    ;

/// The lines before and after that of a warning, and of a note.
constexpr int AroundWarning = 3, AroundNote = 1;
/// Generated code may be one line of megabytes.
constexpr size_t LongestLine = 500;

/// Without the characters that could reorder or hide what is shown.
static std::string shown(StringRef Text) {
  return asUnicode(forTerminal(Text, "\t\n"));
}

namespace {

class Writer {
public:
  explicit Writer(FileStore &Files) : Files(Files) {}
  Object describe(const Report &Whole);

private:
  /// Adds the lines \p Around it to the sources.
  Object describe(ir::Span Where, StringRef Message, int Around);
  Object describe(const Finding &Found);
  json::Value describe(const diagnostics::Fix &Remedy);

  FileStore &Files;
  /// By file and number, the lines that the page shows.
  std::map<std::string, Object> Sources;
  Object Checks;
};

} // namespace

Object Writer::describe(ir::Span Where, StringRef Message, int Around) {
  const Place At = locate(Where, Files);
  const ArrayRef<size_t> Starts = Files.lineStarts(Where.File->Path);
  const int64_t Last = std::min<int64_t>(At.Line + Around, Starts.size());
  for (int64_t Line = std::max<int64_t>(At.Line - Around, 1); Line <= Last;
       ++Line) {
    const StringRef Rest =
        Files.read(Where.File->Path)->substr(Starts[Line - 1]);
    const StringRef Text =
        Rest.take_front(Rest.take_front(LongestLine + 1).find_first_of("\r\n"));
    if (!Rest.empty())
      Sources[shown(At.File)][std::to_string(Line)] =
          shown(Text.take_front(LongestLine)) +
          (Text.size() > LongestLine ? "…" : "");
  }
  return Object{{"file", shown(At.File)},
                {"line", At.Line},
                {"column", At.Column},
                {"around", Around},
                {"message", shown(Message)}};
}

json::Value Writer::describe(const diagnostics::Fix &Remedy) {
  fix::Patch Alone(Files);
  if (!Alone.add(Remedy))
    return nullptr;
  std::string Diff;
  raw_string_ostream Out(Diff);
  Alone.printDiff(Out);
  erase(Diff, '\r');
  return Object{{"description", shown(Remedy.Description)},
                {"safe", Remedy.IsSafe},
                {"diff", shown(Diff)}};
}

static Object describePicture(const Picture &Shown) {
  auto List = [](ArrayRef<Picture::Stretch> Stretches) {
    Array All;
    for (const auto &[Begin, End, Text] : Stretches)
      All.push_back(
          Object{{"begin", Begin}, {"end", End}, {"text", shown(Text)}});
    return All;
  };
  return Object{{"record", shown(Shown.RecordName)},
                {"size", Shown.Size},
                {"extent", Shown.Extent},
                {"members", List(Shown.Members)},
                {"blocks", List(Shown.Blocks)},
                {"unplaced", Array(map_range(Shown.Unplaced, shown))},
                {"cutAt", Shown.CutAt},
                {"fault", Shown.Fault}};
}

Object Writer::describe(const Finding &Found) {
  const std::string Check = checkName(Found.Check, Found.Severity);
  if (!Checks.get(Check))
    Checks[Check] = findPage(Check)->Description;
  Array Notes;
  for (const diagnostics::Note &Each : Found.Notes)
    Notes.push_back(describe(Each.Where, Each.Text, AroundNote));
  Object Own = describe(Found.Where, Found.Message, AroundWarning);
  Own["check"] = Check;
  Own["level"] = Found.IsError ? "error" : "warning";
  Own["configuration"] = Array(map_range(Found.Configuration, shown));
  Own["notes"] = std::move(Notes);
  if (Found.Remedy)
    Own["fix"] = describe(*Found.Remedy);
  if (Found.Shows)
    Own["layout"] = describePicture(*Found.Shows);
  return Own;
}

Object Writer::describe(const Report &Whole) {
  Array Groups, Calls, Errors;
  for (const auto &Group : diagnostics::groupByCause(Whole.Checked.Findings)) {
    Array Findings;
    for (const Finding *Found : Group)
      Findings.push_back(describe(*Found));
    Groups.push_back(std::move(Findings));
  }
  static constexpr StringLiteral Outcomes[] = {"checked", "unresolved",
                                               "unread", "left out"};
  for (const ListedCall &Call : listCalls(Whole.Checked.Calls, Whole.Taken)) {
    const Place At = locate(Call.Path, Call.Offset, Files);
    Calls.push_back(Object{{"file", shown(At.File)},
                           {"line", At.Line},
                           {"name", shown(Call.Name)},
                           {"outcome", Outcomes[size_t(Call.Result)]},
                           {"reason", shown(Call.Reason)}});
  }
  for (const Failure &Failed : Whole.Failures)
    Errors.push_back(
        shown(Failed.File.empty()
                  ? Failed.Cause
                  : Failed.File + " was not fully analysed:\n" + Failed.Cause));
  Object Lines;
  for (auto &[File, Own] : Sources)
    Lines[File] = std::move(Own);
  return Object{{"project", shown(sys::path::filename(resolve(".")))},
                {"version", MPITC_VERSION},
                {"files", Whole.FileCount},
                {"groups", std::move(Groups)},
                {"checks", std::move(Checks)},
                {"sources", std::move(Lines)},
                {"calls", std::move(Calls)},
                {"errors", std::move(Errors)}};
}

void report::printHtml(const Report &Whole, raw_ostream &Out) {
  std::string Data;
  raw_string_ostream(Data) << json::Value(Writer(Whole.Files).describe(Whole));
  const auto [Before, After] = Page.split("REPORT_AS_JSON");
  Out << Before;
  // Only `<` can end a script element, and JSON has it in strings alone.
  for (const char C : Data)
    Out << (C == '<' ? StringRef("\\u003c") : StringRef(&C, 1));
  Out << After;
}
