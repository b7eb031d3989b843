// The formats in which GitHub and GitLab show a finding beside its line.

#include "report/Formats.h"
#include "report/Identity.h"
#include "report/Places.h"
#include "support/Escapes.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;

/// Neither format has related locations, so the notes join the message.
static std::string withNotes(const diagnostics::Finding &Found,
                             StringRef Separator, FileStore &Files) {
  std::string Text = Found.Message;
  for (const diagnostics::Note &N : Found.Notes) {
    const Place At = locate(N.Where, Files);
    Text +=
        formatv("{0}{1}:{2}: note: {3}", Separator, At.File, At.Line, N.Text);
  }
  return Text;
}

static std::string explained(const Failure &Failed) {
  return (Failed.File.empty() ? "" : "not fully analysed: ") + Failed.Cause;
}

static std::string asData(StringRef Text) {
  return percentEncoded(forTerminal(asUnicode(Text), "\t\r\n"),
                        [](char C) { return C == '\r' || C == '\n'; });
}

static std::string asProperty(StringRef Text) {
  return percentEncoded(forTerminal(asUnicode(Text), "\t\r\n"),
                        [](char C) { return StringRef("\r\n:,").contains(C); });
}

void report::printGitHub(const Report &Whole, raw_ostream &Out) {
  for (const diagnostics::Finding &Found : Whole.Checked.Findings) {
    const Place At = locate(Found.Where, Whole.Files);
    Out << formatv("::{0} file={1},line={2},col={3},title={4}::{5}\n",
                   Found.IsError ? "error" : "warning", asProperty(At.File),
                   At.Line, At.Column,
                   diagnostics::checkName(Found.Check, Found.Severity),
                   asData(withNotes(Found, "\n", Whole.Files)));
  }
  for (const Failure &Failed : Whole.Failures)
    Out << formatv(
        "::error {0}title=mpi-typecheck::{1}\n",
        Failed.File.empty() ? "" : "file=" + asProperty(Failed.File) + ",",
        asData(explained(Failed)));
}

void report::printGitLab(const Report &Whole, raw_ostream &Out) {
  json::Array Issues;
  auto Add = [&](const std::string &Check, StringRef Text, StringRef Severity,
                 const std::string &Hash, const Place &At) {
    Issues.push_back(json::Object{
        {"check_name", Check},
        {"description", asUnicode(Text)},
        {"severity", Severity},
        {"fingerprint", Hash},
        {"location",
         json::Object{{"path", asUnicode(At.File)},
                      {"lines", json::Object{{"begin", At.Line}}}}}});
  };
  const ArrayRef<diagnostics::Finding> Findings = Whole.Checked.Findings;
  for (const auto &[Found, Hash] :
       zip(Findings, fingerprints(Findings, Whole.Files)))
    Add(diagnostics::checkName(Found.Check, Found.Severity),
        withNotes(Found, "; ", Whole.Files),
        Found.IsError                                   ? "critical"
        : Found.Severity == diagnostics::Level::Default ? "major"
                                                        : "minor",
        Hash, locate(Found.Where, Whole.Files));
  for (const Failure &Failed : Whole.Failures) {
    const StringRef Key = Failed.File.empty() ? Failed.Cause : Failed.File;
    Add("mpi-typecheck", explained(Failed), "blocker", fingerprintOf(Key),
        {Failed.File.empty() ? "." : Failed.File});
  }
  Out << formatv("{0:2}\n", json::Value(std::move(Issues)));
}
