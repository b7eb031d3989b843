#include "report/BaselineVersion1.h"
#include "support/Escapes.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using diagnostics::Finding;

static std::string codeAt(StringRef Text) {
  constexpr size_t Longest = 400;
  const StringRef Name = Text.take_while(
      [](char C) { return isAlnum(C) || C == '_' || C == ':'; });
  std::string Code = Name.str();
  int Depth = 0;
  for (const char C : Text.drop_front(Name.size())) {
    if (isSpace(C))
      continue;
    if ((Depth == 0 && C != '(') || Code.size() >= Longest)
      break;
    if (C != '&')
      Code += C;
    Depth += (C == '(') - (C == ')');
  }
  return Code;
}

/// Each version of Clang has its own words for a class without a name.
static Identity forAnyClang(Identity Key) {
  static const Regex Unnamed(
      R"(\((lambda|(anonymous|unnamed) (class|struct|union))\))");
  while (Unnamed.match(Key.Function))
    Key.Function = Unnamed.sub("()", Key.Function);
  return Key;
}

static Identity identifyAtMpi(const Finding &Found, std::string File,
                              FileStore &Files) {
  const ErrorOr<StringRef> Text = Files.read(Found.Mpi.Where.File->Path);
  return {std::move(File), checkName(Found.Check, Found.Severity),
          asUnicode(StringRef(Found.Mpi.Function).split('<').first),
          asUnicode(Text ? codeAt(Text->substr(Found.Mpi.Where.Offset)) : "")};
}

/// The findings that one entry may have stood for, each set ordered by the
/// place of its MPI calls, and the sets by their first.
static std::vector<std::vector<size_t>>
groupAsVersion1(ArrayRef<Finding> Findings) {
  auto KeyOf = [](ir::Span Place) {
    return formatv("{0}:{1}:", std::get<0>(Place.key()), Place.Offset).str();
  };
  IntEqClasses Same(Findings.size());
  StringMap<size_t> FirstWith;
  std::vector<size_t> Order;
  for (const auto [Position, Found] : enumerate(Findings)) {
    const std::string Call = KeyOf(Found.Mpi.Where);
    const bool HasDatatype = Found.Mpi.Datatype.File;
    const std::string Warning = Call + checkName(Found.Check, Found.Severity) +
                                (HasDatatype ? Found.Mismatch : "");
    for (const std::string &Key :
         {Warning,
          HasDatatype ? Call + KeyOf(Found.Mpi.Datatype) : Found.Cause})
      if (!Key.empty())
        Same.join(Position, FirstWith.try_emplace(Key, Position).first->second);
    // Only the first wrong block of a constructor had a warning.
    for (const diagnostics::Topic &About : Found.About)
      if (About.Kind == diagnostics::Topic::Form::Blocks)
        Same.join(Position,
                  FirstWith.try_emplace(Call, Position).first->second);
    if (Found.Mpi.Where.File)
      Order.push_back(Position);
  }
  std::ranges::sort(Order, {}, [&](size_t Position) {
    const Finding &Found = Findings[Position];
    return std::tuple(Found.Mpi.Where.key(), Found.Where.key(), Position);
  });
  MapVector<unsigned, std::vector<size_t>> Groups;
  for (const size_t Position : Order)
    Groups[Same.findLeader(Position)].push_back(Position);
  const auto Sets = make_second_range(Groups);
  return {Sets.begin(), Sets.end()};
}

namespace {
/// How much of two messages must be equal.
enum class Likeness : uint8_t { ButForTheBuffer, ButForNames, None };
} // namespace

/// Names are now the caller's, and the advice may have changed.
static std::string gistOf(StringRef Message, Likeness Wanted) {
  if (Wanted == Likeness::None)
    return {};
  std::string Gist;
  size_t Part = 0;
  for (const StringRef Text : split(Message.split(';').first, '\''))
    if (const bool IsQuoted = Part++ % 2;
        !IsQuoted || (Wanted == Likeness::ButForTheBuffer && !Gist.empty()))
      Gist += Text;
  return Gist;
}

std::vector<Match> report::matchVersion1(
    ArrayRef<BaselineEntry> Entries, ArrayRef<Finding> Findings,
    function_ref<std::string(ir::Span)> PathOf, FileStore &Files) {
  std::map<Identity, std::vector<Match>> ByIdentity;
  for (const BaselineEntry &Known : Entries)
    if (Known.IsVersion1)
      ByIdentity[forAnyClang(Known)].push_back({&Known});
  if (ByIdentity.empty())
    return {};

  std::vector<std::vector<size_t>> Groups = groupAsVersion1(Findings);
  std::set<Identity> Seen;
  // Like messages have the first choice among the entries of one identity.
  for (const Likeness Wanted :
       {Likeness::ButForTheBuffer, Likeness::ButForNames, Likeness::None})
    erase_if(Groups, [&](const std::vector<size_t> &Group) {
      Match *Chosen = nullptr;
      for (const size_t Position : Group) {
        const Finding &Found = Findings[Position];
        const Identity Key =
            forAnyClang(identifyAtMpi(Found, PathOf(Found.Mpi.Where), Files));
        for (Match &Each : ByIdentity[Key])
          if (!Chosen && Each.Accepted.empty() &&
              gistOf(Each.Entry->Message, Wanted) ==
                  gistOf(asUnicode(Found.Message), Wanted))
            Chosen = &Each;
        Seen.insert(Key);
      }
      if (Chosen)
        Chosen->Accepted = Group;
      return Chosen != nullptr;
    });

  std::vector<Match> Matches;
  for (const Identity &Key : Seen)
    append_range(Matches, ByIdentity[Key]);
  return Matches;
}
