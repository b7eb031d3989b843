#include "report/Patch.h"
#include "project/Paths.h"
#include "report/Continuation.h"
#include "report/Diff.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using clang::tooling::Replacement;

bool Patch::insert(const Replacement &Edit) {
  return !errorToBool(ByFile[Edit.getFilePath().str()].add(Edit));
}

bool Patch::add(const rules::Fix &Remedy) {
  std::vector<Replacement> Edits;
  for (const ir::Edit &E : Remedy.Edits) {
    const std::string &Path = E.Replaced.File->Path;
    const std::optional<std::string> Text =
        fitToLine(E, Remedy, *Files.read(Path));
    if (!Text)
      return false;
    // Two findings may ask for the same change, which must be made once.
    if (const Replacement Edit(Path, E.Replaced.Offset, E.Replaced.Length,
                               *Text);
        !is_contained(Taken, Edit))
      Edits.push_back(Edit);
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

void Patch::printDiff(raw_ostream &Out) const {
  for (const auto &[Path, Edits] : ByFile)
    report::printDiff(project::displayed(Path), *Files.read(Path),
                      to_vector_of<Replacement, 0>(Edits), Out);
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
