#include "rules/fixes/FixReview.h"
#include "rules/common/Placement.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"

using namespace mpitc;
using namespace mpitc::rules;
using llvm::StringRef;
using typemap::Dialect;

void FixReview::noteUse(ir::Span Text, StringRef Purpose, double Room) {
  if (!Text.File)
    return;
  auto [Entry, IsNew] = ByPlace.try_emplace(Text.key());
  Uses &Known = Entry->second;
  if (IsNew)
    Known.Purpose = Purpose;
  Known.Differ |= Known.Purpose != Purpose;
  Known.Room = std::min(Known.Room, Room);
}

/// How many times the bytes of \p P would fit into its object.
static double roomOf(const Placement &P, flow::Algebra &Numbers) {
  const typemap::Number Extent = P.Type.Map->bounds(Dialect::Standard).extent();
  // The buffer of packed bytes was sized for the datatype as it is.
  if (P.Transfer.Call->routine().Kind == mpi::Action::Pack)
    return 1;
  if (!P.ObjectSize || !(Extent > 0))
    return INFINITY;
  const flow::Int Bytes = Numbers.subtract(*P.ObjectSize, P.At.Number);
  if (Bytes.known() && P.Copies.known() > 0)
    return double(Bytes.Constant) / double(P.Copies.Constant) / double(*Extent);
  for (const flow::Term &Size : Bytes.terms())
    for (const flow::Term &Count : P.Copies.terms())
      if (Size.Symbol == Count.Symbol && Size.Times > 0 && Count.Times > 0)
        return double(Size.Times) / double(Count.Times) / double(*Extent);
  return INFINITY;
}

/// Visits the constructor of \p Type and those of the one type that it repeats.
static void forEachConstructor(const flow::Datatype &Type,
                               llvm::function_ref<void(ir::Span)> Visit) {
  for (const flow::Datatype *Inner = &Type; Inner && Inner->Built;) {
    Visit(Inner->Built->Site->Where);
    const flow::Argument *Old = Inner->Built->find(mpi::Role::OldType);
    Inner = Old ? Old->datatype() : nullptr;
    if (Inner && Inner->Named && Old->SourceLiteral)
      Visit(Old->SourceLiteral->Written);
  }
}

void FixReview::noteBuffer(const Placement &P, flow::Algebra &Numbers) {
  const std::optional<Overlay> Over = overlayOf(P, Numbers);
  const layout::Type *Element = nullptr;
  if (Over && !P.Type.Named && Over->Memory.isRecord())
    Element = &Over->Memory;
  else if (Over)
    Element = layout::leafAt(Over->Memory, Over->Offset).Type;
  const StringRef Purpose = Element ? StringRef(Element->Canonical) : "";
  const double Room = roomOf(P, Numbers);
  forEachConstructor(P.Type,
                     [&](ir::Span Text) { noteUse(Text, Purpose, Room); });
  if (!P.Type.Named || !P.SourceLiteral)
    return;
  noteUse(P.SourceLiteral->Written, Purpose, Room);
  noteMessage(P, Purpose);
  if (Element)
    Names.note(P, *Element);
}

void FixReview::noteMessage(const Placement &P, StringRef Purpose) {
  const flow::CallFact &Call = *P.Transfer.Call;
  const bool Sends = Call.routine().Kind == mpi::Action::Send;
  if (!Sends && Call.routine().Kind != mpi::Action::Receive)
    return;
  MessageEnds &Ends =
      Messages[{Call.In->Function, P.Type.Named,
                Call.known(Sends ? mpi::Role::SendTag : mpi::Role::ReceiveTag)}]
              [Sends];
  Ends.Places.insert(P.SourceLiteral->Written.key());
  Ends.Purposes.insert(Purpose);
}

void FixReview::joinMessageEnds() {
  for (const auto &Ends : llvm::make_second_range(Messages))
    for (const bool Sends : {false, true})
      for (const auto &Place : Ends[Sends].Places) {
        const llvm::StringSet<> &Opposite = Ends[!Sends].Purposes;
        Uses &Known = ByPlace[Place];
        Known.Differ |= !Opposite.empty() && !Opposite.contains(Known.Purpose);
      }
}

void FixReview::noteBlocks(const flow::CallFact &Call) {
  // Blocks at addresses are noted with the memory that they lie on.
  if (!Call.Result || Call.Result->HasAddresses ||
      Call.routine().Kind != mpi::Action::Struct)
    return;
  const std::string Constructor = keyOf(Call.Site->Where);
  for (const auto [Position, Block] : llvm::enumerate(Call.Blocks)) {
    const std::string Purpose = Constructor + " " + std::to_string(Position);
    for (const flow::Value *Part :
         {&Block.Type, &Block.Length, &Block.Displacement})
      if (Part->SourceLiteral)
        noteUse(Part->SourceLiteral->Written, Purpose);
    if (const flow::Datatype *Part = Block.Type.datatype())
      forEachConstructor(*Part, [&](ir::Span Text) { noteUse(Text, Purpose); });
  }
}

bool FixReview::breaksOtherUse(const Fix &Remedy) const {
  auto Breaks = [&](ir::Span Text) {
    // Quotients that are equal may differ in their last digit.
    constexpr double Tolerance = 1e-9;
    const auto Found = ByPlace.find(Text.key());
    return Found != ByPlace.end() &&
           (Found->second.Differ ||
            (Remedy.Growth > 1 &&
             Remedy.Growth > Found->second.Room + Tolerance));
  };
  return Breaks(Remedy.Refits) ||
         llvm::any_of(Remedy.Edits, [&](const ir::Edit &E) {
           return E.Replaced.Length > 0 && Breaks(E.Replaced);
         });
}

static bool allowTheSame(const ir::Surroundings &A, const ir::Surroundings &B) {
  auto Key = [](const ir::Surroundings &S) {
    return std::tuple(S.Statement.Offset, S.IsAlone, S.IsPlain,
                      S.IsFreeStanding, S.IsStatusRead,
                      llvm::ArrayRef(S.UsableNames), S.OwnTypes.size());
  };
  return Key(A) == Key(B);
}

/// The constructors in headers and include files whose surroundings depend on
/// who includes them.
static auto findDisputed(const ir::Program &Whole) {
  using Place = std::tuple<StringRef, uint32_t>;
  llvm::DenseMap<Place, const ir::Surroundings *> First;
  llvm::DenseSet<Place> Disputed;
  for (const ir::Unit *U : Whole.units())
    for (const ir::Function &F : U->Functions)
      for (const ir::Call &C : F.Calls)
        if (C.Routine && C.Routine->isConstructor() &&
            !allowTheSame(
                C.Around,
                *First.try_emplace(C.Where.key(), &C.Around).first->second))
          Disputed.insert(C.Where.key());
  return Disputed;
}

void FixReview::review(std::vector<Finding> &Findings,
                       const ir::Program &Whole) {
  joinMessageEnds();
  const auto Disputed = findDisputed(Whole);
  for (Finding &Found : Findings) {
    if (Found.Remedy && breaksOtherUse(*Found.Remedy))
      Found.Remedy.reset();
    if (!Found.Remedy)
      continue;
    if (Found.Remedy->Follows.File &&
        Disputed.contains(Found.Remedy->Follows.key()))
      Found.Remedy->IsSafe = false;
    if (Found.Remedy->Describes)
      Names.adopt(Found);
  }
}
