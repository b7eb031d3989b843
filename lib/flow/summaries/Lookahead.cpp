#include "flow/summaries/Lookahead.h"
#include "flow/domain/Budgets.h"
#include "llvm/ADT/Sequence.h"

using namespace mpitc;
using namespace mpitc::flow;

std::vector<size_t> Lookahead::positions() const {
  const llvm::ArrayRef<const ir::Function *> Order =
      Engine.Shared.Plans.order();
  std::vector<size_t> Left;
  for (const size_t Position : llvm::seq(First, Order.size()))
    if (const auto Old = Engine.Roots.find(Order[Position]);
        Old == Engine.Roots.end() ? !Engine.Changed : !Old->second.LeavesType)
      Left.push_back(Position);
  return Left;
}

std::vector<std::vector<size_t>> Lookahead::prerequisites() const {
  if (Engine.Changed || !Lessons.empty())
    return {};
  return Engine.Shared.Plans.callersInOrder();
}

void Lookahead::hear(Lesson Taught) {
  Heard.add(Taught.Effects.Steps, Taught.LeavesType);
  Unread.push_back(Taught.Position);
  Lessons[Taught.Position] = std::move(Taught);
}

bool Lookahead::isInVain() const {
  return Heard.Unrecorded > Heard.Recorded + budget::StepsAlone;
}

bool Lookahead::isWorthRepeating() const {
  constexpr uint64_t ManySteps = 20 * budget::StepsAlone;
  return !Engine.Changed && Heard.Recorded > ManySteps && !isInVain();
}

void Lookahead::moveTo(size_t Position) {
  auto Apply = [&](Lesson &Taught) {
    // Only its callers enter a function, so visits need never be taken back.
    Engine.noteVisits(std::exchange(Taught.Effects, {}));
    for (const auto &[Callee, Summary] : Taught.Callees)
      Engine.Shared.Callees[Callee].join(Summary);
  };
  if (Position < Applied) {
    Engine.Shared.Callees = Start;
    Applied = 0;
  }
  for (const size_t Other : std::exchange(Unread, {}))
    if (Other < Applied)
      Apply(Lessons[Other]);
  for (auto &[Earlier, Taught] : llvm::make_range(
           Lessons.lower_bound(Applied), Lessons.lower_bound(Position)))
    Apply(Taught);
  Applied = Position;
}

std::optional<Lesson> Lookahead::runAt(size_t Position) {
  const auto Old = Lessons.find(Position);
  if (Engine.IsStopped || isInVain() ||
      (Old != Lessons.end() && Old->second.LeavesType))
    return std::nullopt;
  moveTo(Position);
  Analysis::Root *Root =
      Engine.takeTurn(*Engine.Shared.Plans.order()[Position]);
  if (!Root)
    return std::nullopt;
  const size_t Kept = Engine.Kept.size();
  std::optional<RunEffects> Effects = Engine.analyse(*Root, Report);
  Applied = Position + 1;
  // No later round will read its datatypes.
  Engine.Kept.resize(Kept);
  if (!Effects)
    return std::nullopt;
  Lesson Taught{Position, {}, std::move(*Effects), Root->LeavesType};
  for (const auto &[Callee, Use] : Engine.Shared.SeenCallees)
    if (!CalleeSummary().includes(Use.Learnt))
      Taught.Callees.emplace_back(Callee, Use.Learnt);
  hear(Taught);
  return Taught;
}
