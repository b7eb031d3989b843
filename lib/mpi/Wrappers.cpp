#include "mpi/Wrappers.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::mpi;

static Expected<Wrapper> parseRoutine(StringRef Text) {
  auto [Name, List] = Text.split('(');
  Wrapper Result{mpi::findRoutine(Name.trim())};
  if (!Result.Routine)
    return createStringError("'" + Name.trim() +
                             "' is not an MPI routine that takes a datatype");
  const size_t Arity = Result.Routine->Parameters.size();
  if (!Text.contains('(')) {
    append_range(Result.Positions, seq<int>(Arity));
    return Result;
  }

  if (!List.consume_back(")"))
    return createStringError("a ')' is missing");
  for (StringRef Item : split(List, ',')) {
    int Position = 0;
    if (Item.trim() != "_" &&
        (Item.trim().getAsInteger(10, Position) || Position < 1))
      return createStringError("'" + Item.trim() +
                               "' is neither '_' nor a position from 1");
    Result.Positions.push_back(Position == 0 ? mpi::Absent : Position - 1);
  }
  if (Result.Positions.size() > Arity)
    return createStringError(Result.Routine->Name + " has only " +
                             Twine(Arity) + " arguments");
  Result.Positions.resize(Arity, mpi::Absent);
  return Result;
}

Expected<Wrappers> mpi::parseWrappers(StringRef Option) {
  Wrappers Result;
  for (StringRef Entry : split(Option, ';')) {
    Entry = Entry.trim();
    if (Entry.empty())
      continue;
    auto [Name, Routine] = Entry.split('=');
    Expected<Wrapper> Parsed =
        Routine.empty() ? createStringError("expected NAME=MPI_Routine")
                        : parseRoutine(Routine);
    if (!Parsed)
      return createStringError(
          "bad entry '" + Entry +
          "' in the option 'Wrappers': " + toString(Parsed.takeError()));
    Result[Name.trim().ltrim(':')] = std::move(*Parsed);
  }
  return Result;
}

std::string mpi::findMistakeInOptionName(llvm::StringRef Key) {
  // clang-tidy's own two checks for MPI have no options.
  if (Key == WrappersKey ||
      (!Key.starts_with_insensitive("mpi") && Key != "Wrappers"))
    return {};
  return ("there is no option '" + Key + "'; the only one is '" + WrappersKey +
          "'")
      .str();
}
