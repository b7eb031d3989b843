#include "ir/Definitions.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace mpitc;
using namespace mpitc::ir;

Definitions::Definitions(const Function &F)
    : F(F), Predecessors(F.Blocks.size()), OfRegister(F.RegisterCount) {
  for (const auto [Id, B] : llvm::enumerate(F.Blocks)) {
    Starts.push_back(size());
    for (const BlockId Next : B.successors())
      Predecessors[Next].push_back(Id);
    for (const Instruction &I : B.Instructions) {
      if (I.Result != NoRegister)
        OfRegister[I.Result].push_back(size());
      if (I.Kind == Opcode::Call)
        Calls[&F.Calls[I.Entry]] = size();
      Steps.push_back({&I, BlockId(Id)});
    }
  }
  Starts.push_back(size());
}

Definitions::Reaching
Definitions::reaching(Index At, llvm::ArrayRef<Index> Writers) const {
  Reaching Found{.FromEntry = Writers.empty()};
  llvm::SmallVector<std::pair<BlockId, Index>, 8> Pending{{Steps[At].In, At}};
  llvm::BitVector Seen;
  while (!Pending.empty() && !Writers.empty()) {
    const auto [In, End] = Pending.pop_back_val();
    if (const Index *Later = llvm::lower_bound(Writers, End);
        Later != Writers.begin() && Later[-1] >= Starts[In]) {
      Found.Writers.push_back(Later[-1]);
      continue;
    }
    Found.FromEntry |= In == 0;
    Seen.resize(F.Blocks.size());
    for (const BlockId Before : Predecessors[In])
      if (!Seen[Before]) {
        Seen.set(Before);
        Pending.emplace_back(Before, Starts[Before + 1]);
      }
  }
  return Found;
}

Definitions::Reaching Definitions::writersOf(Index At, Register Operand) const {
  return reaching(At, OfRegister[Operand]);
}

bool Definitions::areExclusive(Index A, Index B) const {
  const auto [First, Last] = std::minmax({Steps[A].In, Steps[B].In});
  llvm::BitVector Reached(F.Blocks.size());
  // A way that passes the later block can only come back by a loop around both.
  for (llvm::SmallVector<BlockId, 8> Pending{First}; !Pending.empty();)
    if (const BlockId Id = Pending.pop_back_val(); Id <= Last && !Reached[Id]) {
      Reached.set(Id);
      llvm::append_range(Pending, F.Blocks[Id].successors());
    }
  return !Reached[Last];
}

std::optional<Definitions::Stretch> Definitions::loopAround(Index At) const {
  const BlockId In = Steps[At].In;
  for (BlockId Head = In + 1; Head-- > 0;)
    if (const auto *Last = llvm::max_element(Predecessors[Head]);
        Last != Predecessors[Head].end() && *Last >= In)
      return Stretch{Starts[Head], Starts[*Last + 1]};
  return std::nullopt;
}
