#include "models/Models.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::models;

LLVM_YAML_IS_SEQUENCE_VECTOR(Entry)

template <> struct llvm::yaml::MappingTraits<Entry> {
  static void mapping(IO &Stream, Entry &Written) {
    Stream.mapRequired("function", Written.Function);
    Stream.mapRequired("effect", Written.Effect);
    Stream.mapOptional("arguments", Written.Arguments);
    Stream.mapOptional("into", Written.Into, "");
  }
};

namespace {
struct EffectRow {
  StringLiteral Name;
  Effect Kind;
  size_t FewestArguments, MostArguments;
  bool MayStoreResult = false;
};
} // namespace

static constexpr EffectRow Effects[] = {
    {"allocate", Effect::Allocate, 1, 4, true},
    {"allocate-zeroed", Effect::AllocateZeroed, 1, 4, true},
    {"reallocate", Effect::Reallocate, 2, 2},
    {"free", Effect::Free, 1, 1},
    {"copy", Effect::Copy, 3, 3},
    {"set", Effect::Set, 3, 3},
    {"zero", Effect::Zero, 2, 2},
    {"identity", Effect::Identity, 1, 1},
    {"succeed", Effect::Succeed, 0, 0, true},
    {"never-return", Effect::NeverReturn, 0, 0},
    {"same-result", Effect::SameResult, 0, 0},
};

static Expected<int> parsePosition(StringRef Text) {
  int Position = 0;
  if (Text != "_" && (Text.getAsInteger(10, Position) || Position < 1))
    return createStringError("'" + Text +
                             "' is neither '_' nor a position from 1");
  return Position == 0 ? mpi::Absent : Position - 1;
}

static Error fitToRoutine(Model &Result, StringRef Name) {
  Result.Kind = Effect::Mpi;
  Result.Routine = mpi::findRoutine(Name);
  if (!Result.Routine)
    return createStringError("'" + Name +
                             "' is not an MPI routine that takes a datatype");
  const size_t Arity = Result.Routine->Parameters.size();
  if (Result.Positions.empty())
    append_range(Result.Positions, seq<int>(Arity));
  if (Result.Positions.size() > Arity)
    return createStringError(Name + " has only " + Twine(Arity) + " arguments");
  Result.Positions.resize(Arity, mpi::Absent);
  return Error::success();
}

Expected<Model> models::toModel(const Entry &Written) {
  Model Result;
  for (const StringRef Text : Written.Arguments)
    if (Error Wrong =
            parsePosition(Text).moveInto(Result.Positions.emplace_back()))
      return Wrong;
  if (!Written.Into.empty())
    if (Error Wrong = parsePosition(Written.Into).moveInto(Result.Into))
      return Wrong;

  const EffectRow *Row = find_if(
      Effects, [&](const EffectRow &R) { return R.Name == Written.Effect; });
  const bool IsMpi = Row == std::end(Effects);
  if (IsMpi && !StringRef(Written.Effect).contains_insensitive("MPI_"))
    return createStringError("'" + Written.Effect +
                             "' is neither an effect nor an MPI routine");
  if (Result.Into != mpi::Absent && (IsMpi || !Row->MayStoreResult))
    return createStringError("'" + Written.Effect + "' takes no 'into'");
  if (IsMpi) {
    if (Error Wrong = fitToRoutine(Result, Written.Effect))
      return Wrong;
    return Result;
  }
  Result.Kind = Row->Kind;
  if (Result.Positions.size() < Row->FewestArguments ||
      Result.Positions.size() > Row->MostArguments)
    return createStringError(
        formatv("'{0}' takes {1}{2} of the arguments", Row->Name,
                Row->FewestArguments < Row->MostArguments ? "1 to " : "",
                Row->MostArguments));
  return Result;
}

Expected<std::vector<Entry>> models::readEntries(StringRef Yaml) {
  std::string Cause;
  std::vector<Entry> Entries;
  yaml::Input In(
      Yaml, nullptr,
      [](const SMDiagnostic &Problem, void *Context) {
        if (auto &First = *static_cast<std::string *>(Context); First.empty())
          First = formatv("line {0}: {1}", Problem.getLineNo(),
                          Problem.getMessage());
      },
      &Cause);
  In >> Entries;
  if (In.error())
    return createStringError(Cause);
  return Entries;
}

std::string models::writeEntries(std::vector<Entry> Entries) {
  std::string Yaml;
  raw_string_ostream Stream(Yaml);
  yaml::Output Out(Stream);
  Out << Entries;
  return Yaml;
}

Expected<Models> models::parseModels(StringRef Yaml) {
  std::vector<Entry> Entries;
  if (Error Wrong = readEntries(Yaml).moveInto(Entries))
    return Wrong;
  Models Result;
  for (const Entry &Written : Entries)
    if (Error Wrong = toModel(Written).moveInto(
            Result[StringRef(Written.Function).ltrim(':')]))
      return createStringError("the model of '" + Written.Function +
                               "': " + toString(std::move(Wrong)));
  return Result;
}

const Models &models::shippedModels() {
  static const Models Shipped = cantFail(parseModels(
#include "Shipped.inc"
      ));
  return Shipped;
}
