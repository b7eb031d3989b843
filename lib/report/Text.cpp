#include "report/Text.h"
#include "diagnostics/Merging.h"
#include "diagnostics/Phrases.h"
#include "frontend/clang/LlvmVersion.h"
#include "report/CallList.h"
#include "report/Drawing.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::report;

namespace {

class Printer {
public:
  Printer(FileStore &Files, raw_ostream &Out, bool ShowsCode)
      : Files(Files), Reported(Ignored), Manager({}),
        Sources(Reported.engine(), Manager), Out(Out) {
    DiagnosticOptions &Options = Reported.engine().getDiagnosticOptions();
    Options.ShowColors =
        Out.has_colors() &&
        llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
    showCode(ShowsCode);
    Options.ShowPresumedLoc = false;
    Out.enable_colors(Options.ShowColors);
  }

  void print(ir::Span Where, DiagnosticsEngine::Level Level, StringRef Message,
             const diagnostics::Fix *Remedy = nullptr);
  void showCode(bool Shows) {
    Reported.engine().getDiagnosticOptions().ShowCarets = Shows;
  }

  /// For text that follows a diagnostic, whose end may still be in a buffer.
  raw_ostream &stream() {
    Text.reset();
    return Out;
  }

private:
  SourceLocation locate(ir::Span Where);

  FileStore &Files;
  LangOptions Language;
  IgnoringDiagConsumer Ignored;
  compat::Diagnostics Reported;
  FileManager Manager;
  SourceManager Sources;
  raw_ostream &Out;
  std::optional<TextDiagnostic> Text;
  llvm::StringMap<FileID> Ids;
};

} // namespace

SourceLocation Printer::locate(ir::Span Where) {
  const llvm::ErrorOr<StringRef> Code =
      Files.read(Where.File ? Where.File->Path : "");
  if (!Code || Where.Offset > Code->size())
    return {};
  FileID &Id = Ids[Where.File->Path];
  if (Id.isInvalid())
    Id = Sources.createFileID(llvm::MemoryBuffer::getMemBuffer(
        *Code, forTerminal(displayed(Where.File->Path))));
  return Sources.getComposedLoc(Id, Where.Offset);
}

void Printer::print(ir::Span Where, DiagnosticsEngine::Level Level,
                    StringRef Message, const diagnostics::Fix *Remedy) {
  SmallVector<FixItHint, 4> Hints;
  // Clang would number the excerpt from the first line that a hint lies on.
  auto IsOnLine = [&](const ir::Edit &E) {
    const ArrayRef<size_t> Starts = Files.lineStarts(Where.File->Path);
    return E.Replaced.File->Path == Where.File->Path &&
           llvm::upper_bound(Starts, E.Replaced.Offset) ==
               llvm::upper_bound(Starts, Where.Offset);
  };
  for (const ir::Edit &E : llvm::make_filter_range(
           Remedy ? ArrayRef(Remedy->Edits) : ArrayRef<ir::Edit>(), IsOnLine))
    Hints.push_back(FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(locate(E.Replaced),
                                      locate(E.Replaced.end())),
        forTerminal(E.Text, "\r\n")));
  if (!Text)
    Text.emplace(Out, Language, Reported.rendererOptions());
  Text->emitDiagnostic(FullSourceLoc(locate(Where), Sources), Level,
                       forTerminal(Message), {}, Hints);
}

static void printHeadline(const diagnostics::Finding &Found, Printer &Print) {
  const diagnostics::Fix *Safe =
      Found.Remedy && Found.Remedy->IsSafe ? &*Found.Remedy : nullptr;
  Print.print(Found.Where,
              Found.IsError ? DiagnosticsEngine::Error
                            : DiagnosticsEngine::Warning,
              Found.Message + " [" + checkName(Found.Check, Found.Severity) +
                  (Found.IsError ? ",-warnings-as-errors]" : "]"),
              Safe);
}

void report::printFindings(ArrayRef<diagnostics::Finding> Findings,
                           bool WithPictures, FileStore &Files,
                           raw_ostream &Out) {
  Printer Print(Files, Out, /*ShowsCode=*/true);
  for (const auto &Group : diagnostics::groupByCause(Findings)) {
    const diagnostics::Finding &First = *Group.front();
    Print.showCode(true);
    printHeadline(First, Print);
    for (const diagnostics::Note &N : First.Notes)
      Print.print(N.Where, DiagnosticsEngine::Note, N.Text);
    if (First.Remedy && !First.Remedy->IsSafe)
      Print.print(First.Remedy->place(), DiagnosticsEngine::Note,
                  First.Remedy->Description, &*First.Remedy);
    if (WithPictures && First.Shows)
      draw(*First.Shows, Print.stream());

    Print.showCode(false);
    if (const size_t More = Group.size() - 1)
      Print.print({}, DiagnosticsEngine::Note,
                  diagnostics::counted(More, "more finding") +
                      (More == 1 ? " has" : " have") + " the same cause:");
    for (const diagnostics::Finding *Other : llvm::drop_begin(Group))
      printHeadline(*Other, Print);
  }
}

void report::printTypes(ArrayRef<diagnostics::DecodedType> Types,
                        FileStore &Files, raw_ostream &Out) {
  Printer Print(Files, Out, /*ShowsCode=*/false);
  for (const diagnostics::DecodedType &Type : Types) {
    Print.print(Type.Where, DiagnosticsEngine::Remark,
                Type.Name + " is built as");
    Print.stream() << forTerminal(Type.Tree, "\n");
  }
}

void report::printUnresolved(ArrayRef<diagnostics::CallCoverage> Calls,
                             const scan::Account &Taken, FileStore &Files,
                             raw_ostream &Out) {
  Printer Print(Files, Out, /*ShowsCode=*/false);
  for (const auto &[Result, Path, Offset, Name, Reason] :
       listCalls(Calls, Taken)) {
    using enum ListedCall::Outcome;
    if (Result == Checked)
      continue;
    const StringRef Verb = Result == LeftOut       ? " is left out by "
                           : Result == Unread      ? " is unread: "
                           : Name.starts_with("'") ? ", which is not resolved: "
                                                   : " is not resolved: ";
    const ir::SourceFile File{Path.str()};
    Print.print({&File, Offset}, DiagnosticsEngine::Remark,
                (Name + Verb + Reason).str());
  }
}
