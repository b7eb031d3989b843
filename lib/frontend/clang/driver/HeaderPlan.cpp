#include "frontend/clang/driver/HeaderPlan.h"
#include <map>

using namespace llvm;
using namespace mpitc::frontend;

/// Each takes up to 20 MB of memory until the scan ends, which workers share.
static constexpr size_t MostHeaders = 32;
/// Less source than this parses as fast as a precompiled header loads.
static constexpr uint64_t FewestBytes = 200'000;

namespace {

struct Member {
  const HeaderCandidate *Unit = nullptr;
  const Prefix *First = nullptr;

  ArrayRef<LibraryHeader> laterLibraries() const {
    return ArrayRef(Unit->Begins.Libraries)
        .take_back(Unit->Begins.Libraries.size() -
                   std::min(First->Libraries, Unit->Begins.Libraries.size()));
  }
  const LibraryHeader *find(StringRef Directive) const {
    const ArrayRef<LibraryHeader> Later = laterLibraries();
    const auto *Found =
        std::ranges::find(Later, Directive, &LibraryHeader::Directive);
    return Found == Later.end() ? nullptr : Found;
  }
};

/// Units with one prefix, which all include the same further libraries.
struct Group {
  std::vector<Member> Members;
  std::vector<StringRef> Libraries;
  /// Of source in all that.
  uint64_t Bytes = 0;
};

} // namespace

/// The bytes of \p First that no library could bring in as well.
static uint64_t ownBytes(const Member &Each) {
  uint64_t Bytes = Each.First->Bytes;
  for (const LibraryHeader &Library :
       ArrayRef(Each.Unit->Begins.Libraries).take_front(Each.First->Libraries))
    Bytes -= std::min(Bytes, Library.Bytes);
  return Bytes;
}

static std::vector<Group> groupByPrefix(ArrayRef<HeaderCandidate> Units,
                                        unsigned Cost) {
  // Ordered by text and then by job, never by address.
  std::map<std::pair<StringRef, StringRef>, std::vector<Member>> ByPrefix;
  for (const HeaderCandidate &C : Units)
    for (const Prefix &P : C.Begins.Prefixes)
      if (P.Bytes >= FewestBytes)
        ByPrefix[{P.Text, C.Config->Fingerprint}].push_back({&C, &P});
  auto Saving = [&](const auto &Entry) {
    const std::vector<Member> &Users = Entry.second;
    return Users.empty() ? 0
                         : int64_t(Users.size() * ownBytes(Users.front())) -
                               int64_t(Cost * Users.front().First->Bytes);
  };

  std::vector<Group> Groups;
  DenseSet<const HeaderCandidate *> Taken;
  while (Groups.size() < MostHeaders) {
    const auto Best = std::ranges::max_element(ByPrefix, {}, Saving);
    if (Best == ByPrefix.end() || Saving(*Best) <= 0)
      break;
    Groups.push_back({Best->second, {}, Best->second.front().First->Bytes});
    for (const Member &Each : Best->second)
      Taken.insert(Each.Unit);
    for (std::vector<Member> &Users : make_second_range(ByPrefix))
      erase_if(Users,
               [&](const Member &Each) { return Taken.contains(Each.Unit); });
  }

  static const Prefix Empty;
  std::map<StringRef, Group> Others;
  for (const HeaderCandidate &C : Units)
    if (C.Config && !Taken.contains(&C))
      Others[C.Config->Fingerprint].Members.push_back({&C, &Empty});
  append_range(Groups, make_second_range(Others));
  return Groups;
}

/// Gives \p Whole the library that saves the most, and returns the members that
/// lack it. Nothing if no library is worth it.
static std::optional<Group> addLibrary(Group &Whole, unsigned Cost,
                                       bool MaySplit) {
  struct Use {
    uint64_t Bytes = 0, Users = 0;
  };
  std::map<StringRef, Use> Uses;
  for (const Member &Each : Whole.Members)
    for (const LibraryHeader &Library : Each.laterLibraries())
      if (!is_contained(Whole.Libraries, Library.Directive) &&
          Each.find(Library.Directive) == &Library) {
        Uses[Library.Directive].Bytes += Library.Bytes;
        ++Uses[Library.Directive].Users;
      }
  auto Saving = [&](const auto &Entry) {
    const auto [Bytes, Users] = Entry.second;
    const bool Splits = Users < Whole.Members.size();
    return Splits && !MaySplit
               ? 0
               : int64_t(Bytes) - int64_t(Cost * ((Bytes / Users) +
                                                  (Splits ? Whole.Bytes : 0)));
  };
  const auto Best = std::ranges::max_element(Uses, {}, Saving);
  if (Best == Uses.end() || Saving(*Best) <= 0)
    return std::nullopt;

  Group Rest = Whole;
  auto HasIt = [&](const Member &Each) { return Each.find(Best->first); };
  erase_if(Rest.Members, HasIt);
  erase_if(Whole.Members, std::not_fn(HasIt));
  Whole.Libraries.push_back(Best->first);
  Whole.Bytes += Best->second.Bytes / Best->second.Users;
  return Rest;
}

static PlannedHeader headerFor(const Group &Users) {
  PlannedHeader Header{Users.Members.front().First->Text};
  for (const StringRef Directive : Users.Libraries)
    Header.Text += Directive;
  for (const Member &Each : Users.Members) {
    const ArrayRef<Precondition> Events = Each.Unit->Begins.Events;
    size_t Overtaken = 0;
    for (const StringRef Directive : Users.Libraries)
      Overtaken = std::max(Overtaken, Each.find(Directive)->Events);
    Header.Users.push_back({Each.Unit, Each.First->Needs});
    append_range(Header.Users.back().Needs,
                 Events.take_front(Overtaken).drop_front(
                     std::min(Each.First->Events, Overtaken)));
  }
  return Header;
}

std::vector<PlannedHeader>
mpitc::frontend::planHeaders(ArrayRef<HeaderCandidate> Units, unsigned Cost) {
  const std::vector<Group> Prefixes = groupByPrefix(Units, Cost);
  std::vector<Group> Groups = Prefixes;
  for (size_t Next = 0; Next < Groups.size(); ++Next)
    while (std::optional<Group> Rest =
               addLibrary(Groups[Next], Cost, Groups.size() < MostHeaders))
      if (!Rest->Members.empty())
        Groups.push_back(std::move(*Rest));

  std::vector<PlannedHeader> Headers;
  for (const Group &Each : Groups)
    if (!Each.Libraries.empty() && Each.Bytes >= FewestBytes &&
        Each.Members.size() > Cost && Headers.size() < MostHeaders)
      Headers.push_back(headerFor(Each));
  for (const Group &Each : Prefixes)
    if (Each.Bytes >= FewestBytes)
      Headers.push_back(headerFor(Each));
  return Headers;
}
