#include "rules/common/Dialects.h"
#include "rules/common/Wording.h"
#include "rules/messages/Messages.h"
#include "typemap/Overlap.h"
#include "typemap/Signature.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Datatype;
using mpi::Role;
using typemap::Dialect;
using typemap::Number;
using typemap::Shape;

static bool matchesAnything(const Datatype &Elementary) {
  return Elementary.Named && Elementary.Named->Means == mpi::Meaning::Byte;
}

/// Why \p Count of \p Type are no whole number of elementary types; or empty.
static std::string whyNotWhole(Number Count, const Datatype &Type,
                               const Datatype &Elementary) {
  if (matchesAnything(Elementary))
    return {};
  const Number Have = typemap::countElements({Count, Type.Map});
  const Number Each = typemap::countElements({1, Elementary.Map});
  const Number Needed = Have && Each > 0
                            ? Number(*Have / *Each + (*Have % *Each != 0))
                            : std::nullopt;
  const typemap::Comparison Result =
      typemap::compareSignatures({Count, Type.Map}, {Needed, Elementary.Map});
  if (Result.Kind == typemap::Comparison::Outcome::Different)
    return formatv("has {0} where the elementary type has {1}",
                   Result.First->Name, Result.Second->Name);
  if (Result.Kind == typemap::Comparison::Outcome::Shorter)
    return formatv("has {0}, which is no multiple of the elementary type's {1}",
                   counted(*Have, "element"), *Each);
  return {};
}

/// A distance between elements that is no multiple of \p Unit.
static Number findOddHole(const Shape &S, int64_t Unit,
                          llvm::DenseSet<const Shape *> &Seen) {
  if (!Seen.insert(&S).second)
    return std::nullopt;
  if (S.Kind == Shape::Form::Repeat)
    return S.Count && S.Stride && *S.Stride % Unit != 0
               ? S.Stride
               : findOddHole(*S.Child, Unit, Seen);
  for (const Shape::Part &P : S.Parts) {
    if (P.Offset && *P.Offset % Unit != 0)
      return P.Offset;
    if (const Number Inner = findOddHole(*P.Child, Unit, Seen))
      return Inner;
  }
  return std::nullopt;
}

static std::string whyOutOfOrder(const Datatype &Type, Reporter &Out) {
  if (!Type.Built)
    return {};
  const typemap::Typemap &Map = *Type.Map;
  if (const auto Descent = inAllDialects(
          Map, [&](Dialect In) { return typemap::findDescent(Map, In); }))
    return formatv(
        "goes back from displacement {0} to {1}, but a view must never do so",
        Descent->From, Descent->To);
  if (inAllDialects(
          Map, [&](Dialect In) { return Map.shape(In).Begin.value_or(0) < 0; }))
    return formatv("has the negative displacement {0}", *Map.shape().Begin);
  // Displacements that share an unknown, such as a rank's shift, still compare.
  const llvm::ArrayRef<flow::TypeBlock> Blocks = Type.Built->Blocks;
  for (size_t B = 1; B < Blocks.size(); ++B) {
    const flow::TypeBlock &Before = Blocks[B - 1], &After = Blocks[B];
    if (Before.Displacement.Number.Symbolic && Before.Length.known() > 0 &&
        After.Length.known() > 0 &&
        Out.numbers()
                .subtract(Before.Displacement.Number, After.Displacement.Number)
                .known() > 0)
      return formatv(
          "has block {0} before block {1}, but a view must never go back",
          ordinal(*Type.Built, B), ordinal(*Type.Built, B - 1));
  }
  return {};
}

static bool isWritable(const CallFact &Call) {
  const CallFact *Opened = Call.find(Role::File)->createdBy();
  const std::optional<int64_t> Mode =
      Opened ? Opened->known(Role::AccessMode) : std::nullopt;
  const std::optional<int64_t> ReadOnly = unitOf(Call).Library.ModeReadOnly;
  return Mode && ReadOnly && !(*Mode & *ReadOnly);
}

static std::string whyNoFileType(const CallFact &Call, const Datatype &Type,
                                 Reporter &Out) {
  if (Type.HasAddresses)
    return "has addresses of memory as its displacements";
  if (std::string Why = whyOutOfOrder(Type, Out); !Why.empty())
    return Why;
  if (const Number Shared =
          isWritable(Call)
              ? inAllDialects(*Type.Map,
                              [&](Dialect In) {
                                return typemap::findOverlap(*Type.Map, 1, In);
                              })
              : std::nullopt)
    return formatv("covers the byte at offset {0} twice, in a file that is "
                   "open for writing",
                   *Shared);

  const Datatype *Elementary = Call.find(Role::ElementaryType)->datatype();
  if (!Elementary || Elementary->isNull())
    return {};
  if (std::string Why = whyNotWhole(1, Type, *Elementary); !Why.empty())
    return Why;
  const Shape &Unit = Elementary->Map->shape();
  auto OddHole = [&](Dialect In) {
    llvm::DenseSet<const Shape *> Seen;
    return findOddHole(Type.Map->shape(In), *Unit.Size, Seen);
  };
  if (const Number Step = Unit.Kind == Shape::Form::Element
                              ? inAllDialects(*Type.Map, OddHole)
                              : std::nullopt)
    return formatv(
        "has a step of {0}, which is no multiple of the elementary type's {1}",
        counted(*Step, "byte"), *Unit.Size);
  return {};
}

/// The last view that the path of \p Access has set on its file, if the trace
/// leaves no doubt about it.
static const CallFact *viewOf(const CallFact &Access,
                              const flow::Trace &Facts) {
  const flow::Argument &File = *Access.find(Role::File);
  const CallFact *Last = nullptr;
  for (const CallFact *Call : Facts.Calls) {
    if (Call == &Access)
      break;
    if (Call->routine().Kind == mpi::Action::FileSetView)
      Last = Call;
  }
  return Last && Last->find(Role::File)->equals(File) &&
                 Last->PathCondition == Access.PathCondition && !Access.InLoop
             ? Last
             : nullptr;
}

void rules::checkFileView(const CallFact &Call, Transfers Sides,
                          Reporter &Out) {
  const mpi::Routine &Routine = Call.routine();
  if (Routine.Kind == mpi::Action::FileSetView) {
    const Datatype *Type = Call.find(Role::FileType)->datatype();
    const std::string Why =
        Type && !Type->isNull() ? whyNoFileType(Call, *Type, Out) : "";
    const Blame At = blameForCall(Call);
    if (!Why.empty())
      noteOrigin(
          Out.report(At, Check::FileView, Level::Default,
                     formatv("the file type {0} {1}",
                             nameOfArgument(At, Routine.find(Role::FileType)),
                             Why)),
          At, *Type, nullptr);
    return;
  }

  if (Routine.Kind != mpi::Action::FileAccess || !Sides[0].movesData() ||
      !Sides[0].datatype())
    return;
  const CallFact *View = viewOf(Call, Out.Facts);
  const Datatype *Elementary =
      View ? View->find(Role::ElementaryType)->datatype() : nullptr;
  const Transfer &T = Sides[0];
  const std::string Why =
      Elementary && !Elementary->isNull() && !matchesAnything(*T.datatype())
          ? whyNotWhole(T.Count.known(), *T.datatype(), *Elementary)
          : "";
  if (!Why.empty())
    Out.report(blameForMessage(T), Check::FileView, Level::Default,
               formatv("the access with {0} {1}", nameOfType(T), Why))
        .note(View->Site->Where, "the view is set here");
}
