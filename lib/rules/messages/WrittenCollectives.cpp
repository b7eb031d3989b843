// Compares collectives by how they are written, where the engine has lost their
// order or their counts.

#include "flow/prove/Witness.h"
#include "rules/common/Wording.h"
#include "rules/messages/CountOrigins.h"
#include "rules/messages/Messages.h"
#include "rules/messages/Peers.h"
#include "support/Names.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::WrittenValue;
using mpi::Role;

/// More come from helpers with many callers, whose names for a buffer say
/// little.
static constexpr size_t PairsOfTwoSites = 128;

/// The last name before any subscript: `sizes` of `(void *)&list->sizes[0]`.
static llvm::StringRef lastNameIn(const Transfer &T) {
  const llvm::StringRef Text = T.bufferAsWritten();
  llvm::StringRef Name = Text.take_until([](char C) { return C == '['; });
  if (unitOf(*T.Call).IsFortran)
    Name = Name.take_until([](char C) { return C == '('; });
  Name = Name.rtrim(") ");
  size_t Begin = Name.size();
  while (Begin > 0 && isInName(Name[Begin - 1]))
    --Begin;
  return Name.substr(Begin);
}

static bool readAlike(const Transfer &A, const Transfer &B, Reporter &Out) {
  return Out.written(*A.Call, A.Side->Type)
             .readsAs(Out.written(*B.Call, B.Side->Type)) &&
         (Out.written(*A.Call, A.Side->Count)
              .readsAs(Out.written(*B.Call, B.Side->Count)) ||
          (A.Count.known() && A.Count.equals(B.Count)));
}

static bool areCounterparts(const Transfer &A, const Transfer &B,
                            Reporter &Out) {
  return A.Call->Site->Routine == B.Call->Site->Routine &&
         Out.numbers().areAlike(A.Call->Comm, B.Call->Comm) &&
         Out.numbers().areAlike(A.Call->find(Role::Root)->Number,
                                B.Call->find(Role::Root)->Number) &&
         areRootAndWorker(*A.Call, *B.Call, Out);
}

static std::optional<Disagreement>
compareWritten(const Transfer &A, const Transfer &B, Reporter &Out) {
  const WrittenValue Ours = Out.written(*A.Call, A.Side->Count);
  const std::optional<int64_t> Excess =
      Ours.excessOver(Out.written(*B.Call, B.Side->Count));
  if (!Excess)
    return std::nullopt;
  if (Ours.known() || *Excess == 0)
    return compareMessages(A, B, /*MustBeEqual=*/true, Out);
  if (!A.Type.equals(B.Type) ||
      involvesRank(A.Count.Number, *Out.Facts.Whole) ||
      involvesRank(B.Count.Number, *Out.Facts.Whole))
    return std::nullopt;
  return Disagreement{
      Level::Default,
      describeBothAsWritten(*A.Call->Site, *A.Side, *B.Call->Site, *B.Side),
      /*NeedsPeersAlike=*/true};
}

/// Whether the unknowns in the counts of \p A and \p B mean the same to both:
/// their functions agree on another count in them, or broadcast one by its
/// name.
static bool shareMeaning(const Transfer &A, const Transfer &B, Transfers All,
                         Reporter &Out) {
  const WrittenValue Count = Out.written(*A.Call, A.Side->Count);
  const Names InCount = namesIn(A.Call->Site->Arguments[A.Side->Count].Text);
  auto BearsOnCount = [&](const Transfer &T) {
    return T.Call->In == A.Call->In &&
           (llvm::is_contained(InCount, lastNameIn(T)) ||
            allFactors(Out.written(*T.Call, T.Side->Count).Named) ==
                allFactors(Count.Named));
  };
  return llvm::any_of(llvm::make_filter_range(All, BearsOnCount),
                      [&](const Transfer &Ours) {
                        return llvm::any_of(All, [&](const Transfer &Theirs) {
                          return Theirs.Call->In == B.Call->In &&
                                 lastNameIn(Ours) == lastNameIn(Theirs) &&
                                 areCounterparts(Ours, Theirs, Out) &&
                                 readAlike(Ours, Theirs, Out);
                        });
                      });
}

void rules::checkWrittenBroadcasts(Transfers Broadcasts, Reporter &Out) {
  // A call that agrees with one of the other ranks may well be meant for it.
  auto IsMatched = [&](const Transfer &T, bool ByName) {
    return llvm::any_of(Broadcasts, [&](const Transfer &Own) {
      return Own.Call->Site == T.Call->Site &&
             llvm::any_of(Broadcasts, [&](const Transfer &Other) {
               return (!ByName || lastNameIn(Other) == lastNameIn(T)) &&
                      (Own.Call->Site == Other.Call->Site ||
                       readAlike(Own, Other, Out)) &&
                      areCounterparts(Own, Other, Out);
             });
    });
  };
  using Pair = std::pair<const Transfer *, const Transfer *>;
  llvm::MapVector<std::pair<const ir::Call *, const ir::Call *>,
                  llvm::SmallVector<Pair, 2>>
      BySites;
  const auto Names = llvm::map_to_vector(Broadcasts, lastNameIn);
  for (const auto [Position, Later] : llvm::enumerate(Broadcasts))
    for (const auto [Earlier, Name] :
         llvm::zip(Broadcasts.take_front(Position), Names))
      if (Earlier.Call->PathCondition != Later.Call->PathCondition &&
          Earlier.Call->Site != Later.Call->Site && Name == Names[Position])
        if (auto &Pairs = BySites[{Earlier.Call->Site, Later.Call->Site}];
            Pairs.size() < PairsOfTwoSites)
          Pairs.emplace_back(&Earlier, &Later);
  auto Compare = [&](Pair Both) {
    return compareWritten(*Both.first, *Both.second, Out);
  };
  for (const auto &Pairs : llvm::make_second_range(BySites)) {
    // That takes less time than to tell whether they belong together.
    if (llvm::none_of(Pairs, [&](Pair Both) { return bool(Compare(Both)); }))
      continue;
    const Pair *First = llvm::find_if(Pairs, [&](Pair Both) {
      return areCounterparts(*Both.first, *Both.second, Out);
    });
    if (First == Pairs.end())
      continue;
    const Transfer &Earlier = *First->first, &Later = *First->second;
    const std::optional<Disagreement> Found = Compare(*First);
    if (Found && !Out.hasReported(*Later.Call, Check::SignatureMismatch) &&
        (!Found->NeedsPeersAlike ||
         shareMeaning(Earlier, Later, Broadcasts, Out)) &&
        !IsMatched(Earlier, /*ByName=*/true) &&
        !IsMatched(Later, /*ByName=*/true) &&
        !(IsMatched(Earlier, /*ByName=*/false) &&
          IsMatched(Later, /*ByName=*/false)))
      reportPair(Later, Earlier, *Found, "the call of the other ranks", Out);
  }
}

/// Whether each process gives the call one count for what it sends, and one for
/// what it receives.
static bool hasTwoCounts(const ir::Call &Site) {
  const mpi::Routine *Called = Site.Routine;
  return Site.Kind == ir::Call::Form::Mpi && !Site.IsDamaged &&
         Called->Kind == mpi::Action::Exchange &&
         Called->find(Role::Root) == mpi::Absent &&
         Called->find(Role::Counts) == mpi::Absent &&
         Called->Sides.back().Repeats == mpi::Blocks::PerRank;
}

/// Reports an all-to-all whose two counts cannot be equal, as another one needs
/// the same unknowns to be.
static void checkTwoCounts(const CallFact &Call, Transfers Sides,
                           Reporter &Out) {
  const WrittenValue Sent = Out.written(Call, Sides[0].Side->Count),
                     Expected = Out.written(Call, Sides[1].Side->Count);
  if (!Sent.Named.Symbolic || !Expected.Named.Symbolic ||
      Sent.Named.Symbolic == Expected.Named.Symbolic ||
      Sent.Named.Constant == Expected.Named.Constant)
    return;
  for (const ir::Function &F : unitOf(Call).Functions)
    for (const ir::Call &Other :
         llvm::make_filter_range(F.Calls, hasTwoCounts)) {
      const mpi::Side &From = Other.Routine->Sides.front(),
                      &To = Other.Routine->Sides.back();
      flow::WrittenValues &Values = Out.written(F);
      const WrittenValue Gives = Values.of(Other, From.Count),
                         Takes = Values.of(Other, To.Count);
      if (!Sent.isDefinedLike(Gives) || !Expected.isDefinedLike(Takes) ||
          Gives.Named.Constant != Takes.Named.Constant ||
          !Values.of(Other, From.Type).readsAs(Values.of(Other, To.Type)))
        continue;
      Finding &Found = Out.report(
          Call, Check::SignatureMismatch, Level::Default,
          formatv("the two sides of {0} differ: {1}", Call.routine().Name,
                  describeBothAsWritten(*Call.Site, *Sides[0].Side, *Call.Site,
                                        *Sides[1].Side)),
          Claim::Form::Unconditional);
      Found.note(Other.Where, formatv("here {0} must be equal to {1}",
                                      quote(Other.Arguments[From.Count].Text),
                                      quote(Other.Arguments[To.Count].Text)));
      restOnMessage(Found, Sides[0]);
      return;
    }
}

static Finding &reportOwnCount(const Transfer &Own, const mpi::Side &Blocks,
                               Reporter &Out) {
  const CallFact &Call = *Own.Call;
  const std::vector<ir::Argument> &Written = Call.Site->Arguments;
  Finding &Found = Out.report(
      Call, Check::SignatureMismatch, Level::Default,
      formatv("the two sides of {0} differ: {1} is not the count "
              "that {2} has for this rank",
              Call.routine().Name, quote(Written[Own.Side->Count].Text),
              quote(Written[Blocks.Count].Text)),
      Claim::Form::Unconditional);
  restOnMessage(Found, Own);
  return Found;
}

/// Reports the count of a process that is not the one which it has given to the
/// array of counts, or got from it.
static void checkAnnouncedCount(const Transfer &Own, const mpi::Side &Blocks,
                                Reporter &Out) {
  const CallFact &Call = *Own.Call;
  const std::optional<flow::Int>
      Announced =
          Out.written(*Call.In->Function).announcedIn(*Call.Site, Blocks.Count),
      Count =
          Announced ? Out.written(Call, Own.Side->Count).Defined : std::nullopt;
  if (!Count || Count->Symbolic != Announced->Symbolic || Count == Announced)
    return;
  reportOwnCount(Own, Blocks, Out);
}

/// Whether \p Other needs the same entry of the same table of counts to be a
/// number that \p Own is written to be above.
static bool needsSmallerEntry(const CallFact &Other, const Transfer &Own,
                              const mpi::Side &Blocks, Reporter &Out) {
  const CallFact &Call = *Own.Call;
  const mpi::Side &Side = *Own.Side;
  if (Other.Site == Call.Site || Other.In != Call.In ||
      Other.Site->Routine != Call.Site->Routine ||
      Other.PathCondition != Call.PathCondition ||
      !Out.numbers().areAlike(Other.Comm, Call.Comm) ||
      !Other.Arguments[Side.Buffer].object() ||
      !Other.Arguments[Side.Type].equals(Other.Arguments[Blocks.Type]))
    return false;
  const flow::Argument *Root = Call.find(Role::Root);
  return (!Root || Out.numbers().areAlike(Root->Number,
                                          Other.find(Role::Root)->Number)) &&
         Out.written(*Call.In->Function)
             .haveSameArray(*Call.Site, *Other.Site, Blocks.Count) &&
         Out.written(Call, Side.Count)
                 .excessOver(Out.written(Other, Side.Count)) > 0;
}

/// Reports a count above that of another call with the same table of counts.
static void checkSharedTable(const Transfer &Own, const mpi::Side &Blocks,
                             Reporter &Out) {
  const CallFact &Call = *Own.Call;
  if (Out.hasReported(Call, Check::SignatureMismatch))
    return;
  const auto Other = llvm::find_if(Out.Facts.Calls, [&](const CallFact *Each) {
    return needsSmallerEntry(*Each, Own, Blocks, Out);
  });
  if (Other == Out.Facts.Calls.end())
    return;
  const ir::Call &Site = *(*Other)->Site;
  reportOwnCount(Own, Blocks, Out)
      .note(Site.Where, formatv("here that count must be {0}",
                                quote(Site.Arguments[Own.Side->Count].Text)));
}

void rules::checkWrittenSides(const CallFact &Call, Transfers Sides,
                              Reporter &Out) {
  const mpi::Routine &Called = Call.routine();
  if (Called.Kind != mpi::Action::Exchange || Call.MayBeInter ||
      Sides.empty() || Out.hasReported(Call, Check::SignatureMismatch) ||
      !Call.Arguments[Called.Sides.front().Type].equals(
          Call.Arguments[Called.Sides.back().Type]))
    return;
  if (hasTwoCounts(*Call.Site) && Sides.size() == 2)
    return checkTwoCounts(Call, Sides, Out);
  for (const mpi::Side &Blocks : Called.Sides)
    for (const Transfer &Own : Sides)
      if (Called.Parameters[Blocks.Count].Plays == Role::Counts &&
          Blocks.Repeats == mpi::Blocks::PerRank &&
          Called.Parameters[Own.Side->Count].Plays == Role::Count) {
        checkAnnouncedCount(Own, Blocks, Out);
        checkSharedTable(Own, Blocks, Out);
      }
}
