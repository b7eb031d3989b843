// Holds a transfer against each size that its buffer is known or presumed to
// have.

#include "flow/prove/Excess.h"
#include "rules/buffers/Clashes.h"
#include "rules/buffers/Geometry.h"
#include "rules/buffers/TouchedBytes.h"
#include "rules/common/Dialects.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Int;
using flow::Symbol;

static std::string describeBytes(Int Bytes, const CallFact &Call,
                                 Reporter &Out) {
  Bytes = Out.logic().simplify(Bytes, withAssumedSize(Call, Out.Facts));
  return Bytes.known() ? std::to_string(Bytes.Constant) : "";
}

/// For whom the count of \p T is, with a space before it; or nothing.
static std::string describePeers(const Transfer &T) {
  const bool AreNeighbours = T.Side->Repeats == mpi::Blocks::PerNeighbour;
  const llvm::StringRef Peer = AreNeighbours ? "neighbour" : "rank";
  if (T.Block)
    return formatv(" for {0} {1}", Peer, *T.Block);
  const std::optional<Int> Peers =
      AreNeighbours ? T.Call->neighboursOf(*T.Side) : Int{T.Call->AssumedSize};
  return (AreNeighbours || T.Side->Repeats == mpi::Blocks::PerRank) && Peers &&
                 Peers->known()
             ? " for each of " + counted(Peers->Constant, Peer)
             : "";
}

/// The object's size is known. Returns whether there is a finding.
static bool checkFits(const Placement &P, Reporter &Out) {
  const CallFact &Call = *P.Transfer.Call;
  flow::Algebra &Numbers = Out.numbers();
  const std::optional<Verdict> Wrong =
      weighDialects(*P.Type.Map, [&](typemap::Dialect In) {
        const std::optional<TouchedBytes> Touched =
            bytesTouchedBy(P.Type, P.At.Number, P.Copies, In, Numbers);
        return Touched && (Touched->isBefore() || isPastEnd(P, *Touched, Out));
      });
  if (!Wrong)
    return false;
  const std::optional<TouchedBytes> Touched =
      bytesTouchedBy(P.Type, P.At.Number, P.Copies, Wrong->In, Numbers);

  const bool PerRank =
      P.Transfer.Side->Repeats == mpi::Blocks::PerRank && !P.Transfer.Block;
  const Blame At = P.Transfer.blameForSizes();
  const std::string Type = nameOfType(P), Name = P.name(At);
  const std::string Count =
      P.Count.known() ? std::to_string(*P.Count.known())
      : P.Transfer.Block || &P.Type != P.Transfer.datatype()
          ? "the count"
          : nameOfArgument(At, P.Transfer.Side->Count);
  const std::string What =
      formatv("{0} x {1}{2}", Count, Type, describePeers(P.Transfer));
  const std::string End = describeBytes(Touched->End, Call, Out);
  const std::string Size = describeBytes(*P.ObjectSize, Call, Out);
  const std::string Message =
      Touched->isBefore()
          ? formatv(
                "{0} begins {1} before the memory of {2}", What,
                counted(-std::max(Touched->Begin.Constant, -INT64_MAX), "byte"),
                Name)
                .str()
      : End.empty() || Size.empty()
          ? formatv("{0} reaches past the end of the memory of {1}", What, Name)
                .str()
          : formatv(
                "{0} reaches to byte {1}, but the memory of {2} ends at {3}",
                What, End, Name, Size)
                .str();
  Finding &Found = reportAt(P, Check::BufferOverrun, Wrong->Severity,
                            Message + Wrong->Reservation, Out);

  const std::optional<TouchedBytes> Alone =
      bytesTouchedBy(P.Type, P.At.Number, P.Count.Number, Wrong->In, Numbers);
  Out.lastClaim().NeedsRanks =
      PerRank
          ? !Alone || !isPastEnd(P, *Alone, Out)
          : (P.Transfer.Block > 0U &&
             P.Transfer.Side->Repeats != mpi::Blocks::PerNeighbour) ||
                llvm::is_contained(
                    allFactors(Numbers.subtract(Touched->End, *P.ObjectSize)),
                    Call.Size.symbol());
  Out.lastClaim().restOn(P.At.object()->Assumed);

  const typemap::Number Extent =
      P.Type.Map->bounds(typemap::Dialect::Standard).extent();
  const std::optional<int64_t> Room =
      Numbers.subtract(*P.ObjectSize, P.At.Number).known();
  if (P.Type.Named && P.Transfer.Side->Repeats == mpi::Blocks::One &&
      P.Count.known() && !P.Count.Passed && !P.At.Passed &&
      &P.Type == P.Transfer.datatype() &&
      P.Transfer.Side->Count != mpi::Absent && Room >= Extent && Extent > 0)
    Found.Remedy = replaceArgument(Call, P.Transfer.Side->Count,
                                   std::to_string(*Room / *Extent));
  return true;
}

/// Reports a count that has another axis of some array where the size of the
/// memory has its own, as `nx * nz` for a face of `ny * nz`.
static void checkAxes(const Placement &P, Reporter &Out) {
  const std::optional<TouchedBytes> Touched = bytesTouchedBy(
      P.Type, P.At.Number, P.Copies, typemap::Dialect::Standard, Out.numbers());
  // Ghost cells add lesser terms to the reach of a shaped type.
  auto ProductOf = [&](Int Bytes) {
    const flow::Term *Leading = leadingTerm(Bytes);
    return Leading && Leading->Symbol->Kind == Symbol::Form::Product &&
                   (Touched->IsShaped ||
                    (Bytes.Constant == 0 && Bytes.terms().size() == 1))
               ? Leading
               : nullptr;
  };
  const flow::Term *Reached = Touched ? ProductOf(Touched->End) : nullptr,
                   *Room = Reached ? ProductOf(*P.ObjectSize) : nullptr;
  if (!Room || Reached->Times != Room->Times ||
      isWeighed(Touched->End, P.Transfer.Call->PathCondition, Out.numbers()))
    return;
  flow::Factors Counted(factorsOf(*Reached)), Held;
  for (const Symbol *Factor : factorsOf(*Room))
    if (auto *Same = llvm::find(Counted, Factor); Same != Counted.end())
      Counted.erase(Same);
    else
      Held.push_back(Factor);
  if (Counted.size() == 1 && Held.size() == 1 &&
      Out.numbers().areAxes(*Counted[0], *Held[0]))
    reportAt(P, Check::BufferOverrun, Level::Strict,
             formatv("the count and the memory of {0} follow different axes of "
                     "an array, "
                     "so it overruns wherever the count's axis is the longer",
                     P.name(P.Transfer.blameForSizes())),
             Out);
}

/// Whether a scalar dummy, sent with a count that varies, stands for the array
/// that begins there.
static bool standsForArray(const Placement &P) {
  return unitOf(*P.Transfer.Call).IsFortran && !P.Count.known() && P.At.View &&
         P.At.object()->SoleSize == Int{P.At.View->Size};
}

/// Checks a buffer that is a known block on one of the paths that have met, as
/// when the workers allocate what the root has read.
static void checkBlockOfOnePath(const Placement &P, const flow::Object &Block,
                                Reporter &Out) {
  // A block that one process makes for itself may be a mere placeholder.
  if (P.Transfer.Side->RootOnly || P.Transfer.Side->Repeats != mpi::Blocks::One)
    return;
  // Any later choice may be made for the other path.
  for (flow::Path D = P.Transfer.Call->PathCondition; D; D = D->Earlier)
    if (flow::contradicts(*D, Block.CreatedOn) ||
        (D->Kind == flow::Fork::Form::Branch && !D->IsGuard &&
         !flow::implies(Block.CreatedOn, *D) &&
         !llvm::is_contained(allFactors(*Block.Size),
                             Int{0, D->Subject}.symbol())))
      return;
  Placement Sized = P;
  Sized.ObjectSize = Block.Size;
  if (!checkFits(Sized, Out))
    return;
  Out.lastClaim().restOn(Block.Assumed);
  Out.lastClaim().Assumed.push_back(
      {flow::Assumption::Form::SizeAsAllocated, Block.Where});
}

/// Checks a buffer whose block the engine has lost, against the allocation in
/// its function that is written in the same terms as the count.
static void checkBlockAsWritten(const Placement &P, Reporter &Out) {
  const CallFact &Call = *P.Transfer.Call;
  const mpi::Side &Side = *P.Transfer.Side;
  const typemap::Number Element = P.Type.Map->size();
  if (Call.Site->Kind != ir::Call::Form::Mpi || !P.Type.Named || !Element ||
      &P.Type != P.Transfer.datatype() || Side.RootOnly ||
      Side.Repeats != mpi::Blocks::One || Side.Count == mpi::Absent ||
      P.Count.Kind != flow::Value::Form::Integer || !P.Count.Number.Symbolic ||
      Out.hasReported(Call, Check::BufferOverrun))
    return;
  flow::Algebra &Numbers = Out.numbers();
  const Int End = Numbers.addMultiple(P.At.Number, P.Copies, *Element);
  if (P.ObjectSize && P.ObjectSize->Symbolic == End.Symbolic)
    return;
  const std::optional<flow::WrittenBlock> Block =
      Out.written(*Call.In->Function).blockOf(*Call.Site, Side.Buffer);
  const std::optional<Int> Count =
      Block ? Out.written(Call, Side.Count).Defined : std::nullopt;
  const std::optional<int64_t> Room =
      Count && Count->Symbolic
          ? Numbers.addMultiple(Block->Bytes, *Count, -*Element).known()
          : std::nullopt;
  if (!Room || *Room >= 0)
    return;
  Placement Sized = P;
  Sized.ObjectSize = Numbers.add(End, {*Room});
  if (checkFits(Sized, Out))
    Out.lastClaim().Assumed.push_back(
        {flow::Assumption::Form::SizeAsAllocated, Block->Where});
}

/// Checks a buffer that some setters give unknown memory, if all the others
/// give it a size in the very variables of the count.
static void checkSizesOnceGiven(const Placement &P, Reporter &Out) {
  const Transfer &T = P.Transfer;
  // A text is often shorter than its block, and is sent with its end.
  if (!T.Buffer || T.Buffer->OnceGiven.empty() || !P.Type.Named ||
      &P.Type != T.datatype() || !P.Type.Map->size() ||
      P.Type.Named->Means == mpi::Meaning::Text ||
      T.Call->Site->Arguments[T.Side->Buffer].IsText ||
      T.Side->Repeats != mpi::Blocks::One ||
      Out.hasReported(*T.Call, Check::BufferOverrun))
    return;
  const Int End =
      Out.numbers().addMultiple(P.At.Number, P.Copies, *P.Type.Map->size());
  Placement Sized = P;
  ir::Span Where;
  for (const flow::PresumedSize &Each : T.Buffer->OnceGiven) {
    const Int *Bytes =
        std::ranges::find(Each.Bytes, End.Symbolic, &Int::Symbolic);
    // A setter with another measure may be there to make room.
    if (Bytes == Each.Bytes.end())
      return;
    if (!Sized.ObjectSize || Sized.ObjectSize->Constant < Bytes->Constant) {
      Sized.ObjectSize = *Bytes;
      Where = Each.Where;
    }
  }
  if (!isWeighed(End, T.Call->PathCondition, Out.numbers()) &&
      checkFits(Sized, Out))
    Out.lastClaim().Assumed.push_back(
        {flow::Assumption::Form::SizeFromSetters, Where});
}

static void checkKnownSizes(const Placement &P, Reporter &Out) {
  const flow::PresumedSize *Presumed = P.At.object()->Presumed;
  if (P.ObjectSize && checkFits(P, Out))
    return;
  if (P.ObjectSize)
    checkAxes(P, Out);
  if (!Presumed)
    return;
  // A path that has weighed the length against something knows better.
  const flow::Path PathCondition = P.Transfer.Call->PathCondition;
  auto KnowsBetter = [&](Int Bytes) {
    if (!isWeighed(Bytes, PathCondition, Out.numbers()))
      return false;
    const std::optional<TouchedBytes> Touched =
        bytesTouchedBy(P.Type, P.At.Number, P.Copies,
                       typemap::Dialect::Standard, Out.numbers());
    return !Touched || !isPastBound(P, Touched->End, Bytes, Out);
  };
  if ((P.ObjectSize && KnowsBetter(*P.ObjectSize)) ||
      llvm::any_of(Presumed->Bytes, KnowsBetter))
    return;
  // The program may keep the number of ranks where a guard on it goes
  // unnoticed.
  Placement Sized = P;
  if (P.Transfer.Side->Repeats == mpi::Blocks::PerRank && !P.Transfer.Block &&
      P.Count.Kind == flow::Value::Form::Integer &&
      (P.Transfer.Side->RootOnly || PathCondition))
    Sized.Copies = P.Count.Number;
  for (const Int Bytes : Presumed->Bytes) {
    Sized.ObjectSize = Bytes;
    if (checkFits(Sized, Out)) {
      Out.lastClaim().Assumed.push_back(
          {flow::Assumption::Form::SizeFromSetters, Presumed->Where});
      return;
    }
  }
}

void rules::checkOverrun(const Placement &P, Reporter &Out) {
  if ((!P.Transfer.IsCertain && P.Transfer.Call->MayBeInter) ||
      standsForArray(P) || (P.At.object()->MayBeLarger && !P.Type.Named))
    return;
  if (const flow::Object *Block = P.At.object()->MayBe)
    checkBlockOfOnePath(P, *Block, Out);
  else
    checkKnownSizes(P, Out);
  if (!P.At.object()->Declared)
    checkBlockAsWritten(P, Out);
  checkSizesOnceGiven(P, Out);
}
