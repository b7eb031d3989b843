#include "report/BaselineFormat.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;

constexpr int64_t Version = 2;

namespace mpitc::report {
// NOLINTNEXTLINE(misc-use-anonymous-namespace): json finds it by its argument
static bool fromJSON(const json::Value &Operand, BaselineEntry &Into,
                     json::Path At) {
  json::ObjectMapper Fields(Operand, At);
  std::optional<std::string> Subject;
  const bool IsWellFormed =
      Fields && Fields.map("file", Into.File) &&
      Fields.map("check", Into.Check) &&
      Fields.map("function", Into.Function) && Fields.map("code", Into.Code) &&
      Fields.map("message", Into.Message) && Fields.map("subject", Subject) &&
      Fields.mapOptional("repeat", Into.Repeat) &&
      Fields.mapOptional("via", Into.Via);
  Into.Subject = Subject.value_or("");
  Into.IsVersion1 = !Subject;
  return IsWellFormed;
}

// NOLINTNEXTLINE(misc-use-anonymous-namespace): json finds it by its argument
static bool fromJSON(const json::Value &Operand, AcceptedCause &Into,
                     json::Path At) {
  json::ObjectMapper Fields(Operand, At);
  return Fields && Fields.map("file", Into.File) &&
         Fields.map("cause", Into.Cause) && Fields.map("calls", Into.Calls);
}
} // namespace mpitc::report

Expected<BaselineContents> report::parseBaseline(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  Expected<json::Value> Whole = json::parse(Text);
  if (!Whole)
    return createStringError("not a baseline: " + toString(Whole.takeError()));
  json::Path::Root Root("the file");
  json::ObjectMapper Fields(*Whole, Root);
  int64_t Written = 0;
  const bool HasVersion = Fields && Fields.map("baseline", Written);
  if (HasVersion && (Written < 1 || Written > Version))
    return createStringError(formatv(
        "the baseline has version {0}, but this release reads 1 and {1}",
        Written, Version));
  BaselineContents Read;
  if (!HasVersion || !Fields.map("findings", Read.Entries) ||
      !Fields.mapOptional("causes", Read.Causes))
    return createStringError("not a baseline: " + toString(Root.getError()));
  return Read;
}

std::string report::printBaseline(ArrayRef<BaselineEntry> Entries,
                                  ArrayRef<AcceptedCause> Causes) {
  json::Array List;
  for (const BaselineEntry &Known : Entries) {
    json::Object Fields{{"file", Known.File},
                        {"check", Known.Check},
                        {"function", Known.Function},
                        {"code", Known.Code},
                        {"message", Known.Message}};
    if (!Known.IsVersion1)
      Fields["subject"] = Known.Subject;
    if (Known.Repeat != 0)
      Fields["repeat"] = Known.Repeat;
    if (!Known.Via.empty())
      Fields["via"] = Known.Via;
    List.push_back(std::move(Fields));
  }
  json::Object Whole{{"baseline", Version}, {"findings", std::move(List)}};
  json::Array Accepted;
  for (const AcceptedCause &Known : Causes)
    Accepted.push_back(json::Object{
        {"file", Known.File}, {"cause", Known.Cause}, {"calls", Known.Calls}});
  if (!Accepted.empty())
    Whole["causes"] = std::move(Accepted);
  return formatv("{0:2}\n", json::Value(std::move(Whole)));
}
