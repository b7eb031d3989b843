#include "report/Patch.h"
#include "project/Paths.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using clang::tooling::Replacement;
using clang::tooling::Replacements;

/// Where the line of \p Offset begins, or the one so many \p Lines before it.
static size_t lineBegin(StringRef Text, size_t Offset, unsigned Lines = 0) {
  const size_t Begin = Text.rfind('\n', Offset) + 1;
  return Lines && Begin ? lineBegin(Text, Begin - 1, Lines - 1) : Begin;
}

/// The text of \p E, on a continuation line of its own if the edits of \p
/// Remedy may push a Fortran line over its limit. Nothing if that cannot be
/// done.
static std::optional<std::string>
fitted(const ir::Edit &E, const rules::Fix &Remedy, StringRef Text) {
  const ir::SourceFile &File = *E.Replaced.File;
  if (!File.Columns)
    return E.Text;
  const size_t Begin = lineBegin(Text, E.Replaced.Offset);
  const StringRef Line =
      Text.substr(Begin).split('\n').first.split('!').first.rtrim();
  // Any edit would shift the sequence number of a punched card into the code.
  if (File.IsFixedForm && Line.size() > size_t(File.Columns))
    return std::nullopt;
  int64_t Length = Line.size();
  for (const ir::Edit &Other : Remedy.Edits)
    if (Other.Replaced.File == &File &&
        lineBegin(Text, Other.Replaced.Offset) == Begin &&
        !StringRef(Other.Text).contains('\n'))
      Length += std::max<int64_t>(
          int64_t(Other.Text.size()) - Other.Replaced.Length, 0);
  if (Length <= File.Columns || E.Text.size() <= E.Replaced.Length ||
      StringRef(E.Text).contains('\n'))
    return E.Text;
  const std::string Break = File.IsFixedForm
                                ? (Text.detectEOL() + "     &").str()
                                : ("&" + Text.detectEOL() + "    &").str();
  const bool FitsHere =
      E.Replaced.Offset - Begin + E.Text.size() < size_t(File.Columns) / 2;
  return (FitsHere ? "" : Break) + E.Text +
         (E.Replaced.Offset + E.Replaced.Length < Begin + Line.size() ? Break
                                                                      : "");
}

bool Patch::insert(const Replacement &Edit) {
  return !errorToBool(ByFile[Edit.getFilePath().str()].add(Edit));
}

bool Patch::add(const rules::Fix &Remedy) {
  std::vector<Replacement> Edits;
  for (const ir::Edit &E : Remedy.Edits) {
    const std::string &Path = E.Replaced.File->Path;
    const std::optional<std::string> Text =
        fitted(E, Remedy, *Files.read(Path));
    if (!Text)
      return false;
    Edits.emplace_back(Path, E.Replaced.Offset, E.Replaced.Length, *Text);
  }
  for (const auto [Position, Edit] : enumerate(Edits)) {
    if (insert(Edit))
      continue;
    // Clang's set cannot give an edit back.
    if (Position > 0) {
      ByFile.clear();
      for (const Replacement &Earlier : Taken)
        insert(Earlier);
    }
    return false;
  }
  append_range(Taken, Edits);
  return true;
}

/// The bytes from \p Begin to \p End of \p Text, with the \p Edits in them
/// made.
static std::string edited(StringRef Text, size_t Begin, size_t End,
                          ArrayRef<Replacement> Edits) {
  std::string Result;
  for (const Replacement &E : Edits) {
    Result += Text.slice(Begin, E.getOffset());
    Result += E.getReplacementText();
    Begin = E.getOffset() + E.getLength();
  }
  return Result + Text.slice(Begin, End).str();
}

static size_t lineEnd(StringRef Text, size_t Offset, unsigned Lines = 0) {
  const size_t End = std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
  return Lines ? lineEnd(Text, End, Lines - 1) : End;
}

/// Returns the number of lines.
static size_t printLines(char Mark, StringRef Text, raw_ostream &Out) {
  size_t Count = 0;
  for (; !Text.empty(); ++Count) {
    const auto [Line, Rest] = Text.split('\n');
    Out << Mark << Line
        << (Line.size() == Text.size() ? "\n\\ No newline at end of file\n"
                                       : "\n");
    Text = Rest;
  }
  return Count;
}

static size_t endOf(const Replacement &E) {
  return E.getOffset() + E.getLength();
}

/// Takes the edits whose lines, with so much \p Context around each, touch.
static ArrayRef<Replacement> takeNear(ArrayRef<Replacement> &Edits,
                                      StringRef Text, unsigned Context) {
  size_t Count = 1;
  while (Count < Edits.size() &&
         lineBegin(Text, Edits[Count].getOffset(), Context) <=
             lineEnd(Text, endOf(Edits[Count - 1]), Context))
    ++Count;
  return std::exchange(Edits, Edits.drop_front(Count)).take_front(Count);
}

static void printHunks(StringRef Text, ArrayRef<Replacement> Edits,
                       raw_ostream &Out) {
  constexpr unsigned Context = 3;
  for (int64_t Growth = 0; !Edits.empty();) {
    ArrayRef<Replacement> Hunk = takeNear(Edits, Text, Context);
    size_t At = lineBegin(Text, Hunk.front().getOffset(), Context);
    const size_t End = lineEnd(Text, endOf(Hunk.back()), Context);
    const int64_t First = Text.take_front(At).count('\n') + 1;
    std::string Lines;
    raw_string_ostream Body(Lines);
    int64_t Kept = 0, Removed = 0, Added = 0;
    while (!Hunk.empty()) {
      const ArrayRef<Replacement> Change = takeNear(Hunk, Text, 0);
      const size_t Begin = lineBegin(Text, Change.front().getOffset());
      Kept += printLines(' ', Text.slice(At, Begin), Body);
      At = lineEnd(Text, endOf(Change.back()));
      Removed += printLines('-', Text.slice(Begin, At), Body);
      Added += printLines('+', edited(Text, Begin, At, Change), Body);
    }
    Kept += printLines(' ', Text.slice(At, End), Body);
    Out << formatv("@@ -{0},{1} +{2},{3} @@\n", First, Kept + Removed,
                   First + Growth, Kept + Added)
        << Lines;
    Growth += Added - Removed;
  }
}

void Patch::printDiff(raw_ostream &Out) const {
  for (const auto &[Path, Edits] : ByFile) {
    // A tab ends the name, which may hold spaces.
    Out << formatv("--- a/{0}{1}\n+++ b/{0}{1}\n",
                   StringRef(project::displayed(Path)).ltrim('/'),
                   StringRef(Path).contains(' ') ? "\t" : "");
    printHunks(*Files.read(Path), to_vector_of<Replacement, 0>(Edits), Out);
  }
}

Error Patch::write() const {
  for (const std::string &Path : make_first_range(ByFile)) {
    const auto Now = MemoryBuffer::getFile(Path);
    const std::error_code Failed =
        Now ? sys::fs::access(Path, sys::fs::AccessMode::Write)
            : Now.getError();
    if (Failed)
      return createFileError(project::displayed(Path), Failed);
    // The system would let root write to it.
    if (!(Files.status(Path)->getPermissions() & sys::fs::all_write))
      return createFileError(
          project::displayed(Path),
          std::make_error_code(std::errc::permission_denied));
    if ((*Now)->getBuffer() != *Files.read(Path))
      return createFileError(
          project::displayed(Path),
          createStringError("it has changed since it was read"));
  }
  for (const auto &[Path, Edits] : ByFile) {
    const StringRef Text = *Files.read(Path);
    if (Error Failed = project::replaceFile(
            Path,
            edited(Text, 0, Text.size(), to_vector_of<Replacement, 0>(Edits)),
            Files.status(Path)->getPermissions()))
      return createFileError(project::displayed(Path), std::move(Failed));
  }
  return Error::success();
}
