#include "flow/mpi/Samples.h"
#include "llvm/ADT/MapVector.h"

using namespace mpitc;
using namespace mpitc::flow;
using mpi::Role;

/// By the two parts of their index; null where several writes share one.
using Elements =
    llvm::MapVector<std::pair<int64_t, const Sum *>, const Value *>;

static Elements elementsOf(const Argument *Array, llvm::ArrayRef<Write> Writes,
                           Algebra &Numbers) {
  Elements Found;
  for (const Write &W : Writes) {
    if (!Array || W.To.object() != Array->object())
      continue;
    const std::optional<Int> Index = Numbers.divideExactly(
        Numbers.subtract(W.To.Number, Array->Number), W.Size);
    if (!Index)
      continue;
    const auto [Entry, IsNew] =
        Found.try_emplace({Index->Constant, Index->Symbolic}, &W.Stored);
    if (!IsNew)
      Entry->second = nullptr;
  }
  return Found;
}

llvm::ArrayRef<TypeBlock> flow::sampleBlocks(const CallFact &Fact,
                                             llvm::ArrayRef<Write> Writes,
                                             Domain &Values) {
  auto In = [&](Role Array) {
    return elementsOf(Fact.find(Array), Writes, Values.Numbers);
  };
  const Elements Displacements = In(Role::Displacements),
                 Lengths = In(Role::BlockLengths), Types = In(Role::Types);
  // Another loop may change any of them.
  for (const Elements *Other : {&Lengths, &Types})
    for (const auto &Index : llvm::make_first_range(*Other))
      if (!Displacements.contains(Index))
        return {};

  llvm::SmallVector<TypeBlock, 4> Blocks;
  for (const auto &[Index, At] : Displacements) {
    const Value *Length = Fact.find(Role::BlockLength),
                *Type = Fact.find(Role::OldType);
    // Lengths that no loop sets were filled in at once, and are not known.
    const Value Unknown = Values.unknown(nullptr);
    Length = Length            ? Length
             : Lengths.empty() ? &Unknown
                               : Lengths.lookup(Index);
    Type = Type ? Type : Types.lookup(Index);
    // It moves an address that an earlier loop has stored.
    if (At && !findSymbol(At->Number, Symbol::Form::Address))
      return {};
    if (!At || !Length || !Type)
      continue;
    Blocks.push_back({*Length, *At, *Type});
    Blocks.back().Length.Assumed = &Values.make(
        Assumption{Assumption::Form::SampledBlock, Fact.Site->Where});
  }
  return llvm::ArrayRef(Blocks).copy(Values.Arena);
}
