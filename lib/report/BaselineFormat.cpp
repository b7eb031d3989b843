#include "report/BaselineFormat.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;

constexpr int64_t Version = 1;

namespace mpitc::report {
// NOLINTNEXTLINE(misc-use-anonymous-namespace): json finds it by its argument
static bool fromJSON(const json::Value &Given, Baseline::Entry &Into,
                     json::Path At) {
  json::ObjectMapper Fields(Given, At);
  return Fields && Fields.map("file", Into.File) &&
         Fields.map("check", Into.Check) &&
         Fields.map("function", Into.Function) &&
         Fields.map("code", Into.Code) && Fields.map("message", Into.Message);
}
} // namespace mpitc::report

Expected<std::vector<Baseline::Entry>> report::parseBaseline(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  Expected<json::Value> Whole = json::parse(Text);
  if (!Whole)
    return createStringError("not a baseline: " + toString(Whole.takeError()));
  json::Path::Root Root("the file");
  json::ObjectMapper Fields(*Whole, Root);
  int64_t Written = 0;
  if (Fields && Fields.map("baseline", Written) && Written != Version)
    return createStringError(
        formatv("the baseline has version {0}, but this release reads {1}",
                Written, Version));
  std::vector<Baseline::Entry> Entries;
  if (Written != Version || !Fields.map("findings", Entries))
    return createStringError("not a baseline: " + toString(Root.getError()));
  return Entries;
}

std::string report::printBaseline(ArrayRef<Baseline::Entry> Entries) {
  json::Array List;
  for (const Baseline::Entry &Known : Entries)
    List.push_back(json::Object{{"file", Known.File},
                                {"check", Known.Check},
                                {"function", Known.Function},
                                {"code", Known.Code},
                                {"message", Known.Message}});
  return formatv("{0:2}\n",
                 json::Value(json::Object{{"baseline", Version},
                                          {"findings", std::move(List)}}));
}
