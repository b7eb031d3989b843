#include "rules/fixes/TextUses.h"
#include "mpi/CTypes.h"
#include "rules/common/Reporter.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using llvm::StringRef;
using typemap::Dialect;

void TextUses::noteUse(ir::Span Text, StringRef Purpose, double Room) {
  if (Text.File)
    Uses.push_back({Text, Purpose.str(), Room});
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

void TextUses::noteBuffer(const Placement &P, flow::Algebra &Numbers) {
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
    noteName(P, *Element);
}

void TextUses::noteMessage(const Placement &P, StringRef Purpose) {
  const flow::CallFact &Call = *P.Transfer.Call;
  const bool Sends = Call.routine().Kind == mpi::Action::Send;
  if (Sends || Call.routine().Kind == mpi::Action::Receive)
    Messages.push_back(
        {P.SourceLiteral->Written, Purpose.str(), Call.In->Function,
         std::string(P.Type.Named->Name),
         Call.known(Sends ? mpi::Role::SendTag : mpi::Role::ReceiveTag),
         Sends});
}

/// The global that the call itself names as its datatype, or null.
static const ir::Argument *globalNamedBy(const Placement &P) {
  const flow::CallFact &Call = *P.Transfer.Call;
  if (P.Transfer.Side->Type == mpi::Absent ||
      &P.Type != P.Transfer.datatype() || P.Transfer.Type.Passed)
    return nullptr;
  const ir::Argument &Actual = Call.Site->Arguments[P.Transfer.Side->Type];
  // As in `real_type`, `config::real_type` and `types.real`.
  const bool IsName = llvm::all_of(Actual.Text, [](char C) {
    return llvm::isAlnum(C) || StringRef("_:.").contains(C);
  });
  if (!IsName || isWrittenIn(Call, P.Transfer.Side->Type, P.Transfer.Type))
    return nullptr;
  StringRef Variable = StringRef(Actual.Text).split('.').first;
  Variable = Variable.substr(Variable.rfind(':') + 1);
  return llvm::any_of(
             unitOf(Call).Globals,
             [&](const ir::Global &G) { return G.Declared.Name == Variable; })
             ? &Actual
             : nullptr;
}

void TextUses::noteName(const Placement &P, const layout::Type &Element) {
  if (P.SourceLiteral->Alias)
    Aliased.push_back(P.SourceLiteral->Written);
  const mpi::Predefined *Right = predefinedFor(Element);
  const mpi::Predefined *Builtin = mpi::predefinedForBuiltin(Element.Canonical);
  if (P.Type.Named != Right && P.Type.Named != Builtin &&
      !(Element.isFortran() && Right && Right->Means == P.Type.Named->Means &&
        P.Type.Map->size() == Element.Size))
    return;
  Name Seen{P.SourceLiteral->Written, Element.Name,
            P.SourceLiteral->Alias ? *P.SourceLiteral->Alias : ""};
  if (const ir::Argument *Global = globalNamedBy(P))
    Seen = {Global->Written, Element.Name, Global->Text};
  if (!Seen.Spelling.empty() && Seen.Text.File)
    Names.push_back(std::move(Seen));
}

void TextUses::noteBlocks(const flow::CallFact &Call) {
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

/// Keeps the first of the entries with the same \p Key.
template <typename T> static void keepFirsts(std::vector<T> &List, auto Key) {
  std::set<decltype(Key(List.front()))> Seen;
  llvm::erase_if(List,
                 [&](const T &Each) { return !Seen.insert(Key(Each)).second; });
  List.shrink_to_fit();
}

void TextUses::dropRepeats() {
  keepFirsts(Uses, [](const Use &Each) {
    return std::tuple(Each.Text.File, Each.Text.Offset, Each.Purpose,
                      Each.Room);
  });
  keepFirsts(Messages, [](const MessageEnd &Each) {
    return std::tuple(Each.Text.File, Each.Text.Offset, Each.Purpose, Each.In,
                      Each.Datatype, Each.Tag, Each.Sends);
  });
  keepFirsts(Names, [](const Name &Each) {
    return std::tuple(Each.Text.File, Each.Text.Offset, Each.Element);
  });
  keepFirsts(Aliased,
             [](ir::Span Each) { return std::tuple(Each.File, Each.Offset); });
}
