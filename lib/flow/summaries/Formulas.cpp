#include "flow/summaries/Formulas.h"
#include "flow/domain/Budgets.h"

using namespace mpitc;
using namespace mpitc::flow;

Value flow::startOfRecord(const Value &Member, Domain &Values) {
  if (!Member.View || !Member.View->isRecord())
    return {};
  const layout::Leaf At = layout::leafAt(*Member.View, Member.ViewOffset);
  if (At.InArray)
    return {};
  Value Start =
      Value::pointer(*Member.object(),
                     Values.Numbers.subtract(Member.Number, {At.Member->Offset +
                                                             Member.ViewOffset -
                                                             At.MemberBegin}));
  Start.View = At.Record;
  return Start;
}

static std::optional<Route> routeTo(Value Place, const Value &Record,
                                    Domain &Values) {
  Algebra &Numbers = Values.Numbers;
  const Int Origin = Numbers.ignoringUnseenWrites(Values.toInt(Record));
  Route Way;
  while (Place.object() && Way.Steps.size() < budget::RouteSteps) {
    const std::optional<int64_t> Distance =
        Numbers
            .subtract(Numbers.ignoringUnseenWrites(Values.toInt(Place)), Origin)
            .known();
    const bool IsNear =
        Record.View && Distance >= 0 && Distance < Record.View->Size;
    if (!IsNear && !Place.Number.known())
      break;
    Way.Steps.insert(Way.Steps.begin(),
                     {IsNear ? *Distance : Place.Number.Constant, Place.View,
                      Place.ViewOffset});
    Way.Start = IsNear ? nullptr : Place.object()->Global;
    if (IsNear || Way.Start)
      return Way;
    const Value *Holder = Place.object()->readAt();
    if (!Holder)
      break;
    Place = *Holder;
  }
  return std::nullopt;
}

/// The slots that the unknowns of \p Number were read from, or are stored in.
static llvm::SmallVector<SlotName, 4>
slotsInvolved(Int Number, llvm::ArrayRef<Write> Writes) {
  llvm::SmallVector<SlotName, 4> Found;
  auto Add = [&](const Value &Place) {
    if (const std::optional<SlotName> Name = nameOf(Place);
        Name && Found.size() < budget::SlotsOfSize &&
        !llvm::is_contained(Found, *Name))
      Found.push_back(*Name);
  };
  const Factors Unknowns = allFactors(Number);
  for (const Symbol *Factor : Unknowns)
    if (Factor->ReadAt)
      Add(*Factor->ReadAt);
  for (const Write &W : Writes)
    if (!W.IsPointer && W.Stored.Number.Symbolic &&
        llvm::is_contained(Unknowns, factorsOf(W.Stored.Number.terms()[0])[0]))
      Add(W.To);
  return Found;
}

Int Formulas::symbolFor(const Route &Way) {
  auto [Entry, IsNew] = Symbols.try_emplace(Way);
  if (IsNew) {
    Entry->second = &Numbers.newSymbol(Origin::Opaque);
    Routes[Entry->second] = &Entry->first;
  }
  return Entry->second->value();
}

Formulas::Ways
Formulas::express(Int Number, const Value &Record, llvm::ArrayRef<Write> Writes,
                  llvm::function_ref<bool(const SlotName &)> IsSteady,
                  Domain &Values) {
  if (!Number.Symbolic)
    return {};
  auto Name = [&](const Value &Place, int64_t Size) -> const Symbol * {
    const std::optional<SlotName> In = nameOf(Place);
    std::optional<Route> Way =
        In && IsSteady(*In) ? routeTo(Place, Record, Values) : std::nullopt;
    if (!Way)
      return nullptr;
    Way->Size = Size;
    return symbolFor(*Way).symbol();
  };
  llvm::MapVector<const Symbol *, const Write *> Last;
  const llvm::SmallVector<SlotName, 4> Involved = slotsInvolved(Number, Writes);
  for (const Write &W : Writes)
    if (!W.IsPointer && llvm::is_contained(Involved, nameOf(W.To)))
      if (const Symbol *Named = Name(W.To, W.Size))
        Last[Named] = &W;

  // The places that hold a multiple of all terms, give or take a constant.
  auto Copies = [&](Int Whole) {
    Ways Found;
    for (const auto &[Named, W] : Last) {
      const Int Held = W->Stored.Number;
      // Another array's own length would only hide the variable that both have.
      if (const layout::Type *Place =
              W->To.View ? layout::leafAt(*W->To.View, W->To.ViewOffset).Type
                         : nullptr;
          !Held.Symbolic || !Place || !Place->isInteger())
        continue;
      const int64_t Times = Whole.terms()[0].Times / Held.terms()[0].Times;
      if (const Int Rest = Values.Numbers.addMultiple(Whole, Held, -Times);
          Rest.known())
        Found.push_back(Numbers.addMultiple(Rest, Named->value(), Times));
    }
    return Found;
  };
  auto WaysTo = [&](const Symbol &Factor) {
    Ways Found = Copies(Factor.value());
    if (const Symbol *Named =
            Factor.ReadAt ? Name(*Factor.ReadAt, Factor.ReadSize) : nullptr)
      if (const Write *W = Last.lookup(Named); !W || W->Time < Factor.Id)
        Found.insert(Found.begin(), Named->value());
    return Found;
  };

  // Each factor takes its first way, then its second, and so on.
  Ways All;
  for (size_t Choice = 0; Choice < budget::Formulas; ++Choice)
    if (const std::optional<Int> Way = Numbers.substitute(
            Number,
            [&](const Symbol &Factor) {
              const Ways Candidates = WaysTo(Factor);
              return Candidates.empty() ? std::nullopt
                                        : std::optional(Candidates[std::min(
                                              Choice, Candidates.size() - 1)]);
            });
        Way && !llvm::is_contained(All, *Way))
      All.push_back(*Way);
  for (const Int Way : Copies(Number))
    if (!llvm::is_contained(All, Way))
      All.push_back(Way);
  return All;
}

std::optional<Int>
Formulas::evaluate(Int Formula,
                   llvm::function_ref<std::optional<Int>(const Route &)> Read,
                   Algebra &Into) const {
  return Into.substitute(Formula, [&](const Symbol &Factor) {
    const Route *Way = Routes.lookup(&Factor);
    return Way ? Read(*Way) : std::nullopt;
  });
}
