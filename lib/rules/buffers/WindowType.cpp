// The target datatype of a one-sided call describes the memory of the window,
// which is the same in all processes if they make it alike.

#include "rules/buffers/Buffers.h"
#include "rules/common/Dialects.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using mpi::Role;

const CallFact *rules::uniformWindowOf(const CallFact &Call,
                                       const flow::Trace &Facts) {
  const flow::Argument *Window = Call.find(Role::Window);
  const CallFact *Created = Window ? Window->createdBy() : nullptr;
  if (!Created || Created->routine().Kind != mpi::Action::WindowCreate ||
      dependsOnMore(Created->PathCondition, flow::Origin::Input) ||
      (Created->Rank.Symbolic &&
       flow::decides(Created->PathCondition, *Created->Rank.Symbolic)))
    return nullptr;
  return llvm::any_of(
             Facts.Calls,
             [&](const CallFact *Other) {
               return Other->Comm == Created->Comm &&
                      Other->PathCondition != Created->PathCondition &&
                      Other->routine().Kind == mpi::Action::WindowCreate &&
                      Other->known(Role::Size) != Created->known(Role::Size);
             })
             ? nullptr
             : Created;
}

/// The calls that make the window of \p Call, on its path and on the others.
static llvm::SmallVector<const CallFact *, 2>
creationsOf(const CallFact &Call, const flow::Trace &Facts) {
  const flow::Argument *Window = Call.find(Role::Window);
  const CallFact *Own = Window ? Window->createdBy() : nullptr;
  if (!Own || Own->routine().Kind != mpi::Action::WindowCreate)
    return {};
  llvm::SmallVector<const CallFact *, 2> All;
  for (const CallFact *Other : Facts.Calls)
    if (Other->routine().Kind == mpi::Action::WindowCreate &&
        Other->Comm == Own->Comm &&
        (Other == Own ||
         areExclusive(Other->PathCondition, Own->PathCondition)))
      All.push_back(Other);
  return All;
}

const CallFact *rules::largestWindowOf(const CallFact &Call,
                                       const flow::Trace &Facts) {
  const std::optional<int64_t> Target = Call.known(Role::Destination);
  const llvm::SmallVector<const CallFact *, 2> All = creationsOf(Call, Facts);
  if (All.size() < 2)
    return nullptr;
  const CallFact *Largest = nullptr;
  for (const CallFact *Each : All) {
    if (!Each->Rank.Symbolic ||
        dependsOnMore(Each->PathCondition, flow::Origin::Input))
      return nullptr;
    if (Target && !admits(Each->PathCondition, *Each->Rank.Symbolic, *Target))
      continue;
    // Without a known target, the ranks that make it may be out of sight.
    if (!Each->known(Role::Size) || (!Target && Each->Site != All[0]->Site) ||
        (Largest && Each->known(Role::DisplacementUnit) !=
                        Largest->known(Role::DisplacementUnit)))
      return nullptr;
    if (!Largest || Each->known(Role::Size) > Largest->known(Role::Size))
      Largest = Each;
  }
  return Largest;
}

/// The call that has made the window of \p Call, if it is empty on all ranks
/// that make it otherwise, as that of a shared counter is; or null.
static const CallFact *soleMemoryOf(const CallFact &Call,
                                    const flow::Trace &Facts) {
  llvm::SmallVector<const CallFact *, 2> Filled = creationsOf(Call, Facts);
  const size_t All = Filled.size();
  llvm::erase_if(Filled, [](const CallFact *Each) {
    return Each->known(Role::Size) == 0;
  });
  return All > 1 && Filled.size() == 1 ? Filled.front() : nullptr;
}

/// The elements that the window of \p Created is made of, or null.
static const layout::Type *elementsOf(const CallFact &Created) {
  const flow::Argument *Base = Created.find(Role::Location);
  const ir::Literal *SizeOf = Created.find(Role::Size)->SizeOf;
  const layout::Type *Measured = SizeOf && !SizeOf->Datatype
                                     ? &SizeOf->Measured->withoutArrays()
                                     : nullptr;
  if (!Base)
    return Measured && Created.known(Role::DisplacementUnit) == Measured->Size
               ? Measured
               : nullptr;
  if (!Base->object() || !Base->View || Base->ViewOffset != 0 ||
      Created.known(Role::Size) == 0)
    return nullptr;
  // Behind a pointer, or in Fortran's work arrays, may lie a block of anything.
  return (Base->object()->Declared && !unitOf(Created).IsFortran) ||
                 (Measured && layout::sameType(*Measured, *Base->View)) ||
                 Created.known(Role::DisplacementUnit) == Base->View->Size
             ? Base->View
             : nullptr;
}

void rules::checkWindowType(const CallFact &Call, Transfers Sides,
                            Reporter &Out) {
  if (Sides.empty() || Sides.back().Buffer || !Sides.back().movesData() ||
      !Sides.back().datatype())
    return;
  const Transfer &Target = Sides.back();
  const CallFact *Created = uniformWindowOf(Call, Out.Facts);
  if (!Created)
    Created = soleMemoryOf(Call, Out.Facts);
  const layout::Type *Memory = Created ? elementsOf(*Created) : nullptr;
  if (!Memory || Memory->isByte() || Target.datatype()->HasAddresses)
    return;
  const typemap::Number Unit = Created->known(Role::DisplacementUnit);
  const typemap::Number Offset =
      Unit && *Unit % Memory->Size == 0
          ? 0
          : typemap::multiply(Call.known(Role::TargetDisplacement), Unit);
  if (!Offset)
    return;
  const std::optional<Clash> Found =
      inAllDialects(*Target.datatype()->Map, [&](typemap::Dialect In) {
        return findClash(
            *Target.datatype()->Map, In,
            {*Memory, unitOf(Call).Machine, *Offset, Target.Copies.known()});
      });
  if (!Found || Found->Kind <= Clash::Form::Foreign)
    return;
  // A put or a get only copies, so it works if the origin's memory is the same.
  const bool Copies = Call.routine().Kind == mpi::Action::Put ||
                      Call.routine().Kind == mpi::Action::Get;
  const layout::Type *Origin =
      Sides.front().Buffer ? Sides.front().Buffer->View : nullptr;
  const bool MayWork = Copies && (!Origin || Origin->isByte() ||
                                  layout::sameType(*Origin, *Memory));
  const Blame At = Target.blameForTypes().with(*Call.find(Role::Window));
  Finding &Warning = Out.report(
      At, Check::WindowType, MayWork ? Level::Strict : Level::Default,
      formatv("the target's {0} lies {1} in the window", Found->Element->Name,
              explain(*Found, *Memory)));
  Warning.Mismatch = mismatchOf(*Found);
  Warning.note(Created->Site->Where, "the window is created here");
  noteOrigin(Warning, At, *Target.datatype(), Target.Type.SourceLiteral);
  Warning.RestsOn.push_back(topicOf(Topic::Form::Call, Call));
}
