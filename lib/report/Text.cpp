#include "report/Text.h"
#include "frontend/clang/LlvmVersion.h"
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
    Options.ShowCarets = ShowsCode;
    Options.ShowPresumedLoc = false;
    Out.enable_colors(Options.ShowColors);
  }

  void print(ir::Span Where, DiagnosticsEngine::Level Level, StringRef Message,
             const rules::Fix *Remedy = nullptr);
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
                    StringRef Message, const rules::Fix *Remedy) {
  SmallVector<FixItHint, 4> Hints;
  for (const ir::Edit &E :
       Remedy ? ArrayRef(Remedy->Edits) : ArrayRef<ir::Edit>())
    Hints.push_back(FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(locate(E.Replaced),
                                      locate(E.Replaced.end())),
        forTerminal(E.Text, "\r\n")));
  if (!Text)
    Text.emplace(Out, Language, Reported.rendererOptions());
  Text->emitDiagnostic(FullSourceLoc(locate(Where), Sources), Level,
                       forTerminal(Message), {}, Hints);
}

void report::printFindings(ArrayRef<rules::Finding> Findings, bool WithPictures,
                           FileStore &Files, raw_ostream &Out) {
  Printer Print(Files, Out, /*ShowsCode=*/true);
  for (const rules::Finding &Found : Findings) {
    const rules::Fix *Remedy = Found.Remedy ? &*Found.Remedy : nullptr;
    Print.print(Found.Where,
                Found.IsError ? DiagnosticsEngine::Error
                              : DiagnosticsEngine::Warning,
                Found.Message + " [" + rules::checkName(Found.Of, Found.How) +
                    (Found.IsError ? ",-warnings-as-errors]" : "]"),
                Remedy && Remedy->IsSafe ? Remedy : nullptr);
    for (const rules::Note &N : Found.Notes)
      Print.print(N.Where, DiagnosticsEngine::Note, N.Text);
    if (Remedy && !Remedy->IsSafe)
      Print.print(Remedy->place(), DiagnosticsEngine::Note, Remedy->Description,
                  Remedy);
    if (WithPictures && Found.Shows)
      draw(*Found.Shows, Print.stream());
  }
}

void report::printTypes(ArrayRef<rules::DecodedType> Types, FileStore &Files,
                        raw_ostream &Out) {
  Printer Print(Files, Out, /*ShowsCode=*/false);
  for (const rules::DecodedType &Type : Types) {
    Print.print(Type.Where, DiagnosticsEngine::Remark,
                Type.Name + " is built as");
    Print.stream() << forTerminal(Type.Tree, "\n");
  }
}

void report::printUnresolved(ArrayRef<rules::CallCoverage> Calls,
                             FileStore &Files, raw_ostream &Out) {
  Printer Print(Files, Out, /*ShowsCode=*/false);
  for (const rules::CallCoverage &Call : Calls)
    if (!Call.Unresolved.empty())
      Print.print(Call.Where, DiagnosticsEngine::Remark,
                  Call.Routine->Name +
                      " is not resolved: " + Call.Unresolved.str());
}
