#include "flow/summaries/Replay.h"

using namespace mpitc;
using namespace mpitc::flow;
using llvm::hash_combine;

Replay::Replay(SharedContext &Shared, Allocations &Allocated, RunMemo &Memo)
    : Shared(Shared), Allocated(Allocated), Memo(Memo) {
  fingerprintUnits();
  const ir::Program &Whole = Shared.Linked;
  Common = hash_combine(Whole.usesIntercommunicators(), Whole.usesSessions(),
                        Whole.isOutOfSight(nullptr), Allocated.pointerSize());
  // These are ordered by address.
  for (const SlotName &Rank : Shared.Stored.Ranks)
    Common += hash_combine(
        Rank.Global ? llvm::StringRef(Rank.Global->Declared.Name) : "",
        llvm::StringRef(Rank.Class), Rank.Member);
}

void Replay::fingerprintUnits() {
  // This stays the same when the unit is edited.
  auto NameOf = [](const ir::Unit *U) {
    return hash_combine(U->Path, U->Ordinal);
  };
  llvm::DenseMap<const ir::Global *, uint64_t> Globals;
  for (const ir::Unit *U : Shared.Linked.units()) {
    const uint64_t Name = NameOf(U);
    const uint64_t Digest = Memo.digestOf(*U);
    for (const auto &[Position, G] : llvm::enumerate(U->Globals))
      Globals[&G] = hash_combine(Name, Digest, Position);
  }
  // All that a caller learns of a function without reading its unit.
  auto Outline = [&](const ir::Function &F) {
    return hash_combine(NameOf(F.Owner), F.IsSmall, F.Parameters.size(),
                        Shared.Plans.reachesDatatype(&F));
  };
  for (const ir::Unit *U : Shared.Linked.units()) {
    llvm::hash_code Hash = hash_combine(NameOf(U), Memo.digestOf(*U));
    for (const ir::Callee &C : U->Callees)
      Hash = C.Linked ? hash_combine(Hash, Outline(*C.Linked))
                      : hash_combine(Hash, Shared.Linked.isOutOfSight(&C));
    for (const ir::Global &G : U->Globals)
      Hash = hash_combine(Hash, Globals.lookup(G.Linked));
    for (const ir::Function &F : U->Functions) {
      Hash = hash_combine(Hash, Shared.Plans.reachesDatatype(&F));
      for (const ir::Call &C : F.Calls) {
        if (C.Kind != ir::Call::Form::Indirect)
          continue;
        Hash = hash_combine(Hash, Shared.Plans.targets().mayReach(C));
        for (const ir::Function *Target : Shared.Plans.targets().of(C))
          Hash = hash_combine(Hash, Outline(*Target), Target->Name);
      }
    }
    Fingerprints[U] = Hash;
    Program = hash_combine(Program, Hash);
  }
}

uint64_t Replay::fingerprintOfWriters(const SlotName &Name) {
  const auto [Entry, IsNew] = OfWriters.try_emplace(Name);
  if (IsNew)
    // Only these two flags depend on more than the writer's unit.
    for (const Writers::Writer &W : Allocated.writers().of(Name))
      Entry->second =
          hash_combine(Entry->second, Fingerprints.lookup(W.Function->Owner),
                       W.IsAlwaysSeen, W.Shrinks);
  return Entry->second;
}

RunRecord Replay::describeRun() {
  RunRecord Made{.Root = Root, .Task = Task, .Asked = Shared.Whole.Asked};
  for (const ir::Unit *U : Shared.Read.Units)
    Made.Units.emplace_back(U, Fingerprints.lookup(U));
  for (const auto &[Used, Fingerprint] : Shared.Stored.Seen)
    Made.Slots.emplace_back(Used->Name, Fingerprint);
  for (const SlotName &Name : Shared.Read.Writers)
    Made.Writers.emplace_back(Name, fingerprintOfWriters(Name));
  llvm::append_range(Made.Callees, Shared.SeenCallees);
  Made.Program = Made.Asked.Searched ? Program : 0;
  return Made;
}

uint64_t Replay::fingerprintOfRun() {
  const RunRecord Made = describeRun();
  uint64_t Hash = hash_combine(Task, Root->Name, Root->Where.key());
  for (const uint64_t Read : llvm::make_second_range(Made.Units))
    Hash = hash_combine(Hash, Read);
  for (const uint64_t Read : llvm::make_second_range(Made.Slots))
    Hash = hash_combine(Hash, Read);
  for (const CalleeUse &Use : llvm::make_second_range(Made.Callees))
    Hash = hash_combine(Hash, Use.Least.Steps, Use.Least.IsSkipped);
  // These are ordered by address.
  for (const uint64_t Read : llvm::make_second_range(Made.Writers))
    Hash += Read;
  return Hash;
}

bool Replay::holds(const RunRecord &Earlier) {
  auto AreSame = [](const auto &Answers, auto Ask) {
    return llvm::all_of(Answers, [&](const auto &Each) {
      return Ask(Each.first) == Each.second;
    });
  };
  const WholeProgram::Questions &Asked = Earlier.Asked;
  return Earlier.Task == Task &&
         (!Asked.Searched || Earlier.Program == Program) &&
         AreSame(Earlier.Units,
                 [&](const ir::Unit *U) { return Fingerprints.lookup(U); }) &&
         llvm::all_of(Earlier.Callees,
                      [&](const auto &Each) {
                        return Each.second.holdsAfter(
                            Shared.Callees.lookup(Each.first));
                      }) &&
         AreSame(Earlier.Slots,
                 [&](const SlotName &Name) {
                   return Shared.Stored.named(Name).fingerprint();
                 }) &&
         AreSame(Earlier.Writers,
                 [&](const SlotName &Name) {
                   return fingerprintOfWriters(Name);
                 }) &&
         AreSame(Asked.Ends,
                 [&](const ir::Callee *Called) {
                   return Shared.Whole.terminationOf(*Called);
                 }) &&
         (!Asked.IsSerial || Asked.IsSerial == Shared.Whole.isSerial());
}

const RunEffects *Replay::begin(const ir::Function &F, uint64_t Manner) {
  Root = &F;
  Task = hash_combine(Common, Manner);
  const RunRecord *Earlier =
      Memo.recall(F, [&](const RunRecord &Each) { return holds(Each); });
  Shared.Read = {};
  Shared.SeenCallees.clear();
  Shared.Stored.Seen.clear();
  Shared.Whole.Asked = {};
  if (!Earlier)
    return nullptr;
  for (const auto &[Callee, Use] : Earlier->Callees)
    Shared.Callees[Callee].join(Use.Learnt);
  return &Earlier->Effects;
}

void Replay::finish(RunEffects Effects) {
  for (const auto &[Used, Before] : Shared.Stored.Seen)
    if (Used->fingerprint() != Before)
      return;
  RunRecord Made = describeRun();
  Made.Effects = std::move(Effects);
  Memo.keep(std::move(Made));
}
