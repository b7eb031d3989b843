#include "fix/Patch.h"
#include "report/CallText.h"
#include "report/Formats.h"
#include "report/Identity.h"
#include "report/Manual.h"
#include "report/Places.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using json::Array;
using json::Object;

static std::string uriOf(StringRef Path) {
  return (Path.starts_with("/") ? "file://" : "") +
         percentEncoded(Path, [](char C) {
           return !isAlnum(C) && !StringRef("/-._~").contains(C);
         });
}

static Object artifact(StringRef File) {
  Object Block{{"uri", uriOf(File)}};
  if (!File.starts_with("/"))
    Block["uriBaseId"] = "SRCROOT";
  return Block;
}

/// A single brace would begin a placeholder.
static std::string withBracesDoubled(StringRef Text) {
  std::string Escaped;
  for (const char C : asUnicode(Text))
    Escaped.append(C == '{' || C == '}' ? 2 : 1, C);
  return Escaped;
}

/// Code such as `table[i](x)` would read as a link, which a space prevents.
static Object message(StringRef Text) {
  return Object{{"text", withBracesDoubled(join(split(Text, "]("), "] ("))}};
}

static Object region(const Place &From, const Place &To) {
  return Object{{"startLine", From.Line},
                {"startColumn", From.Column},
                {"endLine", To.Line},
                {"endColumn", To.Column}};
}

static Object location(ir::Span Where, FileStore &Files) {
  const Place From = locate(Where, Files),
              To = locate(Where.File->Path, readCall(Where, Files).End, Files);
  return Object{
      {"physicalLocation", Object{{"artifactLocation", artifact(From.File)},
                                  {"region", region(From, To)}}}};
}

static Array fixes(const std::optional<diagnostics::Fix> &Remedy,
                   FileStore &Files) {
  fix::Patch Alone(Files);
  if (!Remedy || !Alone.add(*Remedy))
    return {};
  Array Changes;
  for (const auto &[Path, Edits] : Alone.byFile()) {
    Array Replacements;
    for (const clang::tooling::Replacement &R : Edits) {
      const Place From = locate(Path, R.getOffset(), Files),
                  To = locate(Path, R.getOffset() + R.getLength(), Files);
      Replacements.push_back(
          Object{{"deletedRegion", region(From, To)},
                 {"insertedContent",
                  Object{{"text", asUnicode(R.getReplacementText())}}}});
    }
    Changes.push_back(Object{{"artifactLocation", artifact(displayed(Path))},
                             {"replacements", std::move(Replacements)}});
  }
  return Array{Object{{"description", message(Remedy->Description)},
                      {"artifactChanges", std::move(Changes)},
                      {"properties", Object{{"safe", Remedy->IsSafe}}}}};
}

static Object result(const diagnostics::Finding &Found, const std::string &Hash,
                     ArrayRef<std::string> Rules, FileStore &Files) {
  Array Related;
  for (const auto [Position, N] : enumerate(Found.Notes)) {
    Object Own = location(N.Where, Files);
    Own["id"] = Position;
    Own["message"] = message(N.Text);
    Related.push_back(std::move(Own));
  }
  const std::string Rule = diagnostics::checkName(Found.Check, Found.Severity);
  return Object{{"ruleId", Rule},
                {"ruleIndex", find(Rules, Rule) - Rules.begin()},
                {"level", Found.IsError ? "error" : "warning"},
                {"message", message(Found.Message)},
                {"locations", Array{location(Found.Where, Files)}},
                {"relatedLocations", std::move(Related)},
                {"fixes", fixes(Found.Remedy, Files)},
                {"partialFingerprints", Object{{"mpiTypecheck/v2", Hash}}}};
}

static Object tool(ArrayRef<std::string> Names) {
  Array Rules;
  for (const std::string &Name : Names) {
    const CheckPage Page = *findPage(Name);
    Rules.push_back(Object{
        {"id", Name},
        {"shortDescription", message(Page.Summary)},
        {"fullDescription", message(Page.Description)},
        {"help", Object{{"text", withBracesDoubled(Page.Text)},
                        {"markdown", withBracesDoubled(Page.Text)}}},
        {"defaultConfiguration",
         Object{{"enabled", StringRef(Name).starts_with("mpi-datatype-")}}}});
  }
  return Object{{"driver", Object{{"name", "mpi-typecheck"},
                                  {"version", MPITC_VERSION},
                                  {"rules", std::move(Rules)}}}};
}

static Object invocation(ArrayRef<Failure> Failures) {
  Array Notifications;
  for (const Failure &Failed : Failures) {
    Object Own{{"level", "error"}, {"message", message(Failed.Cause)}};
    if (!Failed.File.empty())
      Own["locations"] =
          Array{Object{{"physicalLocation",
                        Object{{"artifactLocation", artifact(Failed.File)}}}}};
    Notifications.push_back(std::move(Own));
  }
  return Object{{"executionSuccessful", Failures.empty()},
                {"toolExecutionNotifications", std::move(Notifications)}};
}

void report::printSarif(const Report &Whole, raw_ostream &Out) {
  const std::vector<std::string> Rules = diagnostics::allCheckNames();
  const ArrayRef<diagnostics::Finding> Findings = Whole.Checked.Findings;
  Array Results;
  for (const auto &[Found, Hash] :
       zip(Findings, fingerprints(Findings, Whole.Files)))
    Results.push_back(result(Found, Hash, Rules, Whole.Files));

  const std::string Root =
      uriOf(StringRef(resolve(".")).rtrim('/').str() + "/");
  Object Run{{"tool", tool(Rules)},
             {"invocations", Array{invocation(Whole.Failures)}},
             {"originalUriBaseIds", Object{{"SRCROOT", Object{{"uri", Root}}}}},
             {"columnKind", "unicodeCodePoints"},
             {"results", std::move(Results)}};
  Out << formatv(
      "{0:2}\n",
      json::Value(
          Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                             "errata01/os/schemas/sarif-schema-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Array{std::move(Run)}}}));
}
