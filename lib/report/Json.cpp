#include "llvm/Support/JSON.h"
#include "fix/Patch.h"
#include "report/Formats.h"
#include "report/Identity.h"
#include "report/Places.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using json::Array;
using json::Object;

constexpr int FormatVersion = 1;

static Object messageAt(const Place &At, StringRef Message) {
  return Object{{"file", asUnicode(At.File)},
                {"line", At.Line},
                {"column", At.Column},
                {"message", asUnicode(Message)}};
}

static json::Value describe(const std::optional<diagnostics::Fix> &Remedy,
                            FileStore &Files) {
  fix::Patch Alone(Files);
  if (!Remedy || !Alone.add(*Remedy))
    return nullptr;
  Array Edits;
  for (const auto &[Path, Replacements] : Alone.byFile())
    for (const clang::tooling::Replacement &R : Replacements)
      Edits.push_back(Object{{"file", asUnicode(displayed(Path))},
                             {"offset", R.getOffset()},
                             {"length", R.getLength()},
                             {"text", asUnicode(R.getReplacementText())}});
  return Object{{"description", asUnicode(Remedy->Description)},
                {"safe", Remedy->IsSafe},
                {"edits", std::move(Edits)}};
}

void report::printJson(const Report &Whole, raw_ostream &Out) {
  const diagnostics::Results &Checked = Whole.Checked;
  Array Findings, Errors;
  for (const auto &[Found, Fingerprint] :
       zip(Checked.Findings, fingerprints(Checked.Findings, Whole.Files))) {
    Array Notes;
    for (const diagnostics::Note &N : Found.Notes)
      Notes.push_back(messageAt(locate(N.Where, Whole.Files), N.Text));
    Object Own = messageAt(locate(Found.Where, Whole.Files), Found.Message);
    Own["check"] = diagnostics::checkName(Found.Check, Found.Severity);
    Own["level"] = Found.IsError ? "error" : "warning";
    Own["fingerprint"] = Fingerprint;
    Own["notes"] = std::move(Notes);
    Array Flags;
    for (const std::string &Flag : Found.Configuration)
      Flags.push_back(asUnicode(Flag));
    Own["configuration"] = std::move(Flags);
    Own["fix"] = describe(Found.Remedy, Whole.Files);
    Findings.push_back(std::move(Own));
  }
  for (const Failure &Failed : Whole.Failures)
    Errors.push_back(Object{{"file", Failed.File.empty()
                                         ? json::Value(nullptr)
                                         : json::Value(asUnicode(Failed.File))},
                            {"message", asUnicode(Failed.Cause)}});

  const scan::Account &Taken = Whole.Taken;
  Object Macros;
  for (const auto &[Names, Calls] : Taken.LeftOut)
    Macros[asUnicode(Names)] = Calls.size();
  Out << formatv(
      "{0:2}\n",
      json::Value(Object{
          {"version", FormatVersion},
          {"findings", std::move(Findings)},
          {"errors", std::move(Errors)},
          {"summary", Object{{"files", Whole.FileCount},
                             {"calls", Taken.Calls},
                             {"resolved", Taken.Resolved},
                             {"unresolved", Taken.Calls - Taken.Resolved},
                             {"left_out", Taken.leftOut()},
                             {"unread", Taken.unread()},
                             {"left_out_by", std::move(Macros)}}}}));
}
