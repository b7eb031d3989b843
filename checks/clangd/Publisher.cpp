#include "Publisher.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::editor;

Publisher::Publisher(SourceManager &Sources)
    : Sources(Sources), NoLint(Sources) {
  if (const auto Main = Sources.getFileEntryRefForID(Sources.getMainFileID()))
    Path = Sources.getFileManager().getCanonicalName(*Main);
}

SourceLocation Publisher::locate(ir::Span Where) const {
  FileID File = Sources.getMainFileID();
  if (Where.File && !isOpen(Where)) {
    const OptionalFileEntryRef Header =
        Sources.getFileManager().getOptionalFileRef(Where.File->Path);
    File = Header ? Sources.translateFile(*Header) : FileID();
  }
  // A preamble may be older than the text.
  if (File.isInvalid() || Where.Offset > Sources.getFileIDSize(File))
    return {};
  return Sources.getComposedLoc(File, Where.Offset);
}

CharSourceRange Publisher::range(ir::Span Where) const {
  return CharSourceRange::getCharRange(locate(Where), locate(Where.end()));
}

void Publisher::emit(DiagnosticsEngine::Level Level, ir::Span Where,
                     StringRef Text, ArrayRef<FixItHint> Hints) {
  const FullSourceLoc Place(locate(Where), Sources);
  if (Place.isInvalid())
    return;
  DiagnosticsEngine &Engine = Sources.getDiagnostics();
  // A stored diagnostic keeps its level, whatever -w and -Werror say.
  Engine.Report(StoredDiagnostic(Level, Engine.getCustomDiagID(Level, "%0"),
                                 Text, Place, {}, Hints));
}

/// clangd makes a quick fix of a note with hints, and names it by the note.
void Publisher::offer(const diagnostics::Fix &Remedy) {
  SmallVector<FixItHint, 4> Hints;
  // It would drop the note too if an edit lay in another file.
  if (llvm::all_of(Remedy.Edits, [&](const ir::Edit &E) {
        return isOpen(E.Replaced) && range(E.Replaced).isValid();
      }))
    for (const ir::Edit &E : Remedy.Edits)
      Hints.push_back(FixItHint::CreateReplacement(range(E.Replaced), E.Text));
  emit(DiagnosticsEngine::Note, Remedy.place(),
       Remedy.Description + (Remedy.IsSafe ? "" : " (unsafe)"), Hints);
}

void Publisher::publish(const diagnostics::Finding &Found) {
  // Its notes would join the warning before it.
  if (locate(Found.Where).isInvalid())
    return;
  emit(Found.IsError ? DiagnosticsEngine::Error : DiagnosticsEngine::Warning,
       Found.Where,
       Found.Message + " [" + checkName(Found.Check, Found.Severity) + "]");
  for (const diagnostics::Note &N : Found.Notes)
    emit(DiagnosticsEngine::Note, N.Where, N.Text);
  if (Found.Remedy)
    offer(*Found.Remedy);
}

void Publisher::warn(ir::Span Where, const std::string &Text) {
  if (!hasNoLint(Where, "mpi-typecheck"))
    emit(DiagnosticsEngine::Warning, Where, Text + " [mpi-typecheck]");
}
