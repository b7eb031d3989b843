#include "fix/Patch.h"
#include "fix/Continuation.h"
#include "fix/Diff.h"
#include "fix/Lines.h"
#include "support/Paths.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::fix;
using clang::tooling::Replacement;

bool Patch::insert(const Replacement &Edit) {
  return !errorToBool(ByFile[Edit.getFilePath().str()].add(Edit));
}

bool Patch::add(const diagnostics::Fix &Remedy) {
  std::vector<Replacement> Edits;
  std::set<std::pair<std::string, size_t>> Grown;
  for (const ir::Edit &E : Remedy.Edits) {
    const std::string &Path = E.Replaced.File->Path;
    const ErrorOr<StringRef> Old = Files.read(Path);
    const std::optional<std::string> Text =
        Old ? fitToLine(E, Remedy, *Old) : std::nullopt;
    if (!Text)
      return false;
    const Replacement Edit(Path, E.Replaced.Offset, E.Replaced.Length, *Text);
    // Two findings may ask for the same change, which must be made once.
    if (Known.contains(Edit))
      continue;
    Edits.push_back(Edit);
    // A fix has been fitted to the line as it was.
    if (E.Replaced.File->Columns && E.Text.size() > E.Replaced.Length &&
        !StringRef(E.Text).contains('\n') &&
        GrownLines.contains(
            *Grown.emplace(Path, lineBegin(*Old, E.Replaced.Offset)).first))
      return false;
  }
  for (const Replacement &Edit : Edits) {
    if (insert(Edit))
      continue;
    // Clang's set cannot give an edit back.
    ByFile.clear();
    for (const Replacement &Earlier : Taken)
      insert(Earlier);
    return false;
  }
  append_range(Taken, Edits);
  Known.insert(Edits.begin(), Edits.end());
  GrownLines.merge(Grown);
  return true;
}

void Patch::printDiff(raw_ostream &Out) const {
  for (const auto &[Path, Edits] : ByFile)
    fix::printDiff(displayed(Path), *Files.read(Path),
                   to_vector_of<Replacement, 0>(Edits), Out);
}

std::string Patch::newText(const std::string &Path) const {
  const StringRef Text = *Files.read(Path);
  return edited(Text, 0, Text.size(),
                to_vector_of<Replacement, 0>(ByFile.at(Path)));
}

size_t Patch::oldOffset(StringRef Path, size_t Offset) const {
  if (const auto Found = ByFile.find(Path); Found != ByFile.end())
    for (const Replacement &Edit : Found->second) {
      const size_t Added = Edit.getReplacementText().size();
      if (Offset < Edit.getOffset() + Added)
        return std::min<size_t>(Offset, Edit.getOffset());
      Offset = Offset - Added + Edit.getLength();
    }
  return Offset;
}

size_t Patch::anchor(StringRef Path, size_t Offset) const {
  if (const auto Found = ByFile.find(Path); Found != ByFile.end())
    for (const Replacement &Edit : Found->second)
      if (Offset < Edit.getOffset() + Edit.getLength())
        return std::min<size_t>(Offset, Edit.getOffset());
  return Offset;
}
