#include "models/Options.h"
#include "models/Models.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::models;

static Error parseWrapper(StringRef Text, Entry &Result) {
  const auto [Name, Call] = Text.split('=');
  auto [Routine, List] = Call.split('(');
  Result = {Name.trim().str(), Routine.trim().str()};
  if (Call.empty())
    return createStringError("expected NAME=MPI_Routine");
  if (!mpi::findRoutine(Result.Effect))
    return createStringError("'" + Result.Effect +
                             "' is not an MPI routine that takes a datatype");
  if (Call.contains('(')) {
    if (!List.consume_back(")"))
      return createStringError("a ')' is missing");
    for (const StringRef Item : split(List, ','))
      Result.Arguments.push_back(Item.trim().str());
  }
  return toModel(Result).takeError();
}

Expected<std::string> models::combineOptions(StringRef Yaml,
                                             StringRef Wrappers) {
  if (Error Wrong = parseModels(Yaml).takeError())
    return createStringError("bad entry in the option 'Models': " +
                             toString(std::move(Wrong)));
  std::vector<Entry> Entries = cantFail(readEntries(Yaml));
  for (StringRef Text : split(Wrappers, ';')) {
    Text = Text.trim();
    if (Text.empty())
      continue;
    if (Error Wrong = parseWrapper(Text, Entries.emplace_back()))
      return createStringError(
          "bad entry '" + Text +
          "' in the option 'Wrappers': " + toString(std::move(Wrong)));
  }
  return Entries.empty() ? "" : writeEntries(std::move(Entries));
}

std::string models::findMistakeInOptionName(StringRef Key) {
  // clang-tidy's own two checks for MPI have no options.
  if (Key == WrappersKey || Key == ModelsKey ||
      (!Key.starts_with_insensitive("mpi") && Key != "Wrappers" &&
       Key != "Models"))
    return {};
  return ("there is no option '" + Key + "'; there are '" + ModelsKey +
          "' and '" + WrappersKey + "'")
      .str();
}
