#include "fix/Regressions.h"
#include "diagnostics/Merging.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::fix;
using scan::ScannedFile;

/// The edited ones among the \p Involved files; if there is none, all.
static std::vector<std::string> suspectsAmong(ArrayRef<StringRef> Involved,
                                              const Patch &Edits) {
  std::vector<std::string> All, Near;
  for (const std::string &Path : make_first_range(Edits.byFile())) {
    All.push_back(Path);
    if (is_contained(Involved, Path))
      Near.push_back(Path);
  }
  return Near.empty() ? All : Near;
}

/// Without their places, which edits shift.
static std::multiset<StringRef> messagesOf(const ScannedFile &File) {
  std::multiset<StringRef> Messages;
  for (const StringRef Line : split(File.Errors, '\n'))
    if (Line.contains("error: "))
      Messages.insert(Line.split("error: ").second);
  return Messages;
}

static size_t countBrokenCalls(const ScannedFile &File) {
  return File.Unit ? count_if(File.Unit->OmittedCalls,
                              [](const ir::OmittedCall &Call) {
                                return Call.Why ==
                                       ir::OmittedCall::Reason::CompileError;
                              })
                   : 0;
}

/// Empty if there is none.
static StringRef findNewError(const ScannedFile &Old, const ScannedFile &New) {
  std::multiset<StringRef> Known = messagesOf(Old);
  for (const StringRef Message : messagesOf(New))
    if (!Known.extract(Message))
      return Message;
  // Only the first few errors of a file are kept.
  return countBrokenCalls(New) > countBrokenCalls(Old)
             ? "a function no longer compiles"
             : "";
}

static std::vector<StringRef> filesOf(const inputs::Job &J,
                                      const ScannedFile &Scanned) {
  std::vector<StringRef> Paths{J.File};
  if (Scanned.Unit)
    for (const ir::SourceFile &File : Scanned.Unit->Files)
      Paths.emplace_back(File.Path);
  return Paths;
}

static std::vector<StringRef> filesOf(const diagnostics::Finding &Found) {
  std::vector<StringRef> Paths{Found.Where.File->Path};
  for (const diagnostics::Note &N : Found.Notes)
    Paths.emplace_back(N.Where.File->Path);
  return Paths;
}

std::vector<Regression>
fix::findRegressions(const scan::Analysis &Before,
                     ArrayRef<const diagnostics::Finding *> Remaining,
                     const scan::Analysis &After, const Patch &Edits,
                     ArrayRef<inputs::Job> Jobs,
                     function_ref<bool(const diagnostics::Finding &)> Counts) {
  std::vector<Regression> Found;
  for (const auto &[J, Old, New] :
       zip_equal(Jobs, Before.Scanned, After.Scanned))
    if (const StringRef Message = findNewError(Old, New);
        !Message.empty() && Old.From != ScannedFile::Source::Skipped)
      Found.push_back({suspectsAmong(filesOf(J, Old), Edits),
                       ("a new error: " + Message).str()});
  // With errors, findings come and go for no fault of the other files.
  if (!Found.empty())
    return Found;

  // A fault has a finding for each way that leads to it, and those may change.
  using Key = std::tuple<StringRef, size_t, diagnostics::Check,
                         diagnostics::Level, StringRef>;
  std::set<Key> Known;
  for (const diagnostics::Finding *F : Remaining) {
    const auto [Path, Offset] = F->Where.key();
    Known.emplace(Path, Edits.anchor(Path, Offset), F->Check, F->Severity,
                  F->Subject);
  }
  std::vector<diagnostics::Finding> New;
  for (const diagnostics::Finding &F : After.Checked.Findings)
    if (const auto [Path, Offset] = F.Where.key();
        F.Where.File && Counts(F) &&
        !Known.contains({Path, Edits.oldOffset(Path, Offset), F.Check,
                         F.Severity, F.Subject}))
      New.push_back(F);
  diagnostics::mergeFindings(New);
  for (const diagnostics::Finding &F : New)
    Found.push_back({suspectsAmong(filesOf(F), Edits),
                     formatv("a new finding: {0} [{1}]", F.Message,
                             checkName(F.Check, F.Severity))});
  return Found;
}
