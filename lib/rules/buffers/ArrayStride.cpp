// A type for a column or a face of an array must step from row to row as the
// array does. Strides that are far from that have many uses, but one that just
// misses it has forgotten the ghost cells, or has taken the other axis.

#include "rules/buffers/Clashes.h"
#include "rules/buffers/Geometry.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Int;

/// Ghost cells that a row may have on its two sides together.
static constexpr int64_t MostGhosts = 8;

/// Whether a stride that is \p Off by so many cells may be meant. A diagonal is
/// off by one, and ghost cells come in pairs.
static bool mayBeMeant(Int Off, const Geometry::Stride &Step,
                       flow::Algebra &Numbers) {
  return !Step.IsOfSubarray && !Numbers.divideExactly(Off, 2);
}

/// Whether \p Step just misses the \p Pitch, which is made of cells of \p Cell
/// bytes.
static bool justMisses(const Geometry::Stride &Step, Int Pitch, int64_t Cell,
                       flow::Algebra &Numbers) {
  const std::optional<Int> Off =
      Numbers.divideExactly(Numbers.subtract(Step.Bytes, Pitch), Cell);
  if (!Off || mayBeMeant(*Off, Step, Numbers))
    return false;
  if (const auto Bytes = Step.Bytes.known(), Row = Pitch.known(); Bytes && Row)
    return *Bytes > 0 && *Row > 0 && *Bytes % *Row != 0 && *Row % *Bytes != 0 &&
           std::abs(Off->Constant) <= MostGhosts &&
           std::abs(Off->Constant) < (*Row / Cell + 1) / 2;
  auto IsShared = [&](const flow::Term &T) {
    return llvm::is_contained(Step.Bytes.terms(), T) &&
           llvm::all_of(Pitch.terms(), [&](const flow::Term &Other) {
             return factorsOf(Other).size() <= factorsOf(T).size();
           });
  };
  // Only ghost cells that are left out give a difference with unknowns.
  return llvm::any_of(Pitch.terms(), IsShared) &&
         (Off->known() || llvm::all_of(Off->terms(), [](const flow::Term &T) {
            return T.Times < 0;
          }));
}

/// The row of a flat block of \p Size that \p Step just misses, as `nx` does
/// the `nx + 2` of `(nx + 2) * (ny + 2)`.
static std::optional<Int> findMissedRow(const Geometry::Stride &Step, Int Size,
                                        flow::Algebra &Numbers) {
  if (Step.Bytes.terms().size() != 1 ||
      !findSymbol(Size, flow::Symbol::Form::Product))
    return std::nullopt;
  const auto [Axis, Cell] = Step.Bytes.terms()[0];
  const std::optional<Int> Cells = Numbers.divideExactly(Step.Bytes, Cell);
  if (!Cells || !llvm::isInt<16>(Cells->Constant))
    return std::nullopt;
  // A factor of the size makes it zero where it is zero itself.
  auto IsFactor = [&](int64_t Ghosts) {
    return Numbers.substitute(Size, [&](const flow::Symbol &Each) {
      return &Each == Axis ? Int{-Cells->Constant - Ghosts} : Each.value();
    }) == Int{};
  };
  for (int64_t Ghosts = 1; Ghosts <= MostGhosts && !IsFactor(0); ++Ghosts)
    if (!mayBeMeant({Ghosts}, Step, Numbers) && IsFactor(Ghosts))
      return Numbers.addMultiple(Step.Bytes, {Ghosts}, Cell);
  return std::nullopt;
}

namespace {
struct Miss {
  Int Pitch;
  /// Zero for rows, and one for planes.
  size_t Level = 0;
};
} // namespace

static std::optional<Miss> findMiss(const Placement &P,
                                    const Geometry::Stride &Step,
                                    llvm::ArrayRef<Int> Pitches,
                                    std::optional<Int> Size,
                                    flow::Algebra &Numbers) {
  if (Pitches.empty()) {
    const std::optional<Int> Row =
        Size ? findMissedRow(Step, *Size, Numbers) : std::nullopt;
    return Row ? std::optional(Miss{*Row}) : std::nullopt;
  }
  if (llvm::is_contained(Pitches, Step.Bytes))
    return std::nullopt;
  // An array may be a member of the record that the pointer sees.
  const layout::Type *Leaf = layout::leafAt(*P.At.View, P.At.ViewOffset).Type;
  const int64_t Element =
      Leaf && Leaf->hasSize() ? Leaf->Size : P.At.View->Size;
  for (const auto [Level, Pitch] : llvm::enumerate(Pitches))
    if (justMisses(Step, Pitch,
                   Level > 0 && Pitches[Level - 1].known() > 0 && Pitch.known()
                       ? Pitches[Level - 1].Constant
                       : Element,
                   Numbers))
      return Miss{Pitch, Level};
  // The number of rows has been taken for their length.
  const typemap::Number Bytes = Step.Bytes.known(), Row = Pitches[0].known();
  if (Pitches.size() == 1 && Bytes > 2 * Element && Row > 0 && Size &&
      Size->known() && *Bytes % *Row != 0 && *Row % *Bytes != 0 &&
      typemap::multiply(*Bytes / Element, Row) == Size->known() &&
      (Step.IsOfSubarray || std::abs(*Bytes - *Row) > Element))
    return Miss{Pitches[0]};
  return std::nullopt;
}

void rules::checkArrayStride(const Placement &P, Reporter &Out) {
  if (!P.Type.Built || !P.At.View || P.At.View->isByte() ||
      !P.BlockName.empty() || !P.Type.Map->Uniform)
    return;
  flow::Algebra &Numbers = Out.numbers();
  const std::optional<Geometry> Lies =
      geometryOf(P.Type, typemap::Dialect::Standard, Numbers);
  if (!Lies || Lies->Strides.empty())
    return;
  auto Plain = [&](Int Bytes) {
    return Numbers.ignoringUnseenWrites(
        Out.logic().simplify(Bytes, P.Transfer.Call->PathCondition));
  };
  // A transfer that fills the whole array may well rearrange it.
  if (const typemap::Number Each = P.Type.Map->size();
      Each && P.ObjectSize &&
      Plain(Numbers.addMultiple({}, P.Count.Number, *Each)) ==
          Plain(*P.ObjectSize))
    return;
  llvm::SmallVector<Int, 2> Pitches;
  llvm::append_range(Pitches,
                     llvm::map_range(P.Transfer.Buffer->Pitches, Plain));
  for (Geometry::Stride Step : Lies->Strides) {
    Step.Bytes = Plain(Step.Bytes);
    const std::optional<Miss> Found = findMiss(
        P, Step, Pitches,
        P.ObjectSize ? std::optional(Plain(*P.ObjectSize)) : std::nullopt,
        Numbers);
    if (!Found)
      continue;
    const Int Off = Numbers.subtract(Step.Bytes, Found->Pitch);
    const char *Parts = Found->Level == 0 ? "rows" : "planes";
    Finding &Reported = reportAt(
        P, Check::ExtentMismatch, Level::Default,
        Step.Bytes.known() && Off.known()
            ? formatv("{0} steps {1}, but the {2} of {3} lie {4} apart",
                      nameOfType(P), counted(Step.Bytes.Constant, "byte"),
                      Parts, P.name(), Found->Pitch.Constant)
                  .str()
            : formatv("{0} steps {1}{2} than the {3} of {4} lie apart",
                      nameOfType(P),
                      Off.known()
                          ? counted(std::abs(Off.Constant), "byte") + " "
                          : "",
                      Off.known() > 0 ? "more" : "less", Parts, P.name())
                  .str(),
        Out);
    llvm::erase_if(Reported.About, [](const Topic &T) {
      return T.Kind == Topic::Form::Memory;
    });
    Reported.RestsOn.push_back(topicOf(Topic::Form::Side, P.Transfer));
    return;
  }
}
