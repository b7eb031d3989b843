#include "fix/Plan.h"
#include "checkout/Templates.h"
#include "fix/Regressions.h"
#include "support/Paths.h"
#include "support/ReplaceFile.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::fix;
using diagnostics::Finding;

std::string Plan::whyOffLimits(StringRef Path) const {
  if (Chosen.Excluded.covers(Path))
    return "it is excluded";
  if (!checkout::outputOfTemplate(Path).empty())
    return "it is a template";
  if (none_of(Chosen.Named,
              [&](StringRef Folder) { return isWithin(Path, Folder); }))
    return "it is outside the folders that were named; name its folder too";
  return toString(WillWrite ? checkReplaceable(Path) : checkSoleLink(Path));
}

Plan::Plan(ArrayRef<Finding> Shown, bool TakesUnsafe, bool WillWrite,
           const inputs::Inputs &Chosen, FileStore &Files)
    : Shown(Shown), TakesUnsafe(TakesUnsafe), WillWrite(WillWrite),
      Chosen(Chosen), Files(Files) {
  gather();
}

bool Plan::mayApply(const diagnostics::Fix &Remedy) {
  return all_of(Remedy.Edits, [&](const ir::Edit &E) {
    const std::string &Path = E.Replaced.File->Path;
    if (Examined.insert(Path).second)
      if (std::string Reason = whyOffLimits(Path); !Reason.empty())
        Left[Path] = std::move(Reason);
    return !Left.contains(Path);
  });
}

void Plan::gather() {
  Edits.emplace(Files);
  Mended.clear();
  Clashing = Unsafe = 0;
  for (const Finding &Found : Shown) {
    if (!Found.Remedy)
      continue;
    if (!Found.Remedy->IsSafe && !TakesUnsafe)
      ++Unsafe;
    else if (!mayApply(*Found.Remedy))
      continue;
    else if (Edits->add(*Found.Remedy))
      Mended.push_back(&Found);
    else
      ++Clashing;
  }
}

Error Plan::checkWritable() const {
  for (const std::string &Path : make_first_range(Edits->byFile())) {
    const auto Now = MemoryBuffer::getFile(Path);
    const std::error_code Failed =
        Now ? sys::fs::access(Path, sys::fs::AccessMode::Write)
            : Now.getError();
    if (Failed)
      return createFileError(displayed(Path), Failed);
    // The system would let root write to it.
    if (!(Files.status(Path)->getPermissions() & sys::fs::all_write))
      return createFileError(
          displayed(Path), std::make_error_code(std::errc::permission_denied));
    if ((*Now)->getBuffer() != *Files.read(Path))
      return createFileError(
          displayed(Path),
          createStringError("it has changed since it was read"));
  }
  return Error::success();
}

std::vector<const Finding *>
Plan::remainingOf(const scan::Analysis &Before) const {
  auto Identity = [](const Finding &F) {
    return std::tuple(F.Where.key(), F.Check, StringRef(F.Message));
  };
  // After an unsafe fix, another fault in the same place may be its doing.
  std::set<decltype(Identity(Finding()))> MustGo;
  for (const Finding *Found : Mended)
    if (!Found->Remedy->IsSafe)
      MustGo.insert(Identity(*Found));
  std::vector<const Finding *> Remaining;
  for (const Finding &Found : Before.Checked.Findings)
    if (!MustGo.contains(Identity(Found)))
      Remaining.push_back(&Found);
  return Remaining;
}

void Plan::verify(const scan::Analysis &Before,
                  function_ref<scan::Analysis(FileStore &)> Analyse,
                  function_ref<bool(const Finding &)> Counts) {
  // Each round leaves at least one more file, or is the last.
  while (!Mended.empty()) {
    FileStore Fixed;
    for (const std::string &Path : make_first_range(Edits->byFile()))
      Fixed.overlay(Path, Edits->newText(Path));
    const std::vector<Regression> Found =
        findRegressions(Before, remainingOf(Before), Analyse(Fixed), *Edits,
                        Chosen.Jobs, Counts);
    if (Found.empty())
      return;
    for (const auto &[Suspects, Description] : Found)
      for (const std::string &Path : Suspects)
        Left.try_emplace(Path, "its fixes would bring " + Description);
    gather();
  }
}

Error Plan::write() const {
  if (Error Failed = checkWritable())
    return Failed;
  for (const std::string &Path : make_first_range(Edits->byFile()))
    if (Error Failed = replaceFile(Path, Edits->newText(Path)))
      return createFileError(displayed(Path), std::move(Failed));
  return Error::success();
}
