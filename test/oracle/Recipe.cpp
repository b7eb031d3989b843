#include "Recipe.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace mpitc::oracle {

using enum mpi::Action;

bool Step::countsInExtents() const {
  return By == Vector || By == Indexed || By == IndexedBlock;
}

bool Step::hasOneLength() const {
  return By == IndexedBlock || By == HIndexedBlock;
}

std::vector<Member> Step::blocks() const {
  std::vector<Member> Blocks = Members;
  for (Member &Next : Blocks) {
    if (By != Struct)
      Next.Type = Old;
    if (hasOneLength())
      Next.Length = Length;
  }
  return Blocks;
}

std::vector<unsigned *> Step::operands() {
  std::vector<unsigned *> Operands;
  if (By == Struct)
    for (Member &Next : Members)
      Operands.push_back(&Next.Type);
  else if (!Named)
    Operands.push_back(&Old);
  return Operands;
}

Recipe pruned(Recipe Steps) {
  std::vector<bool> Needed(Steps.size());
  Needed.back() = true;
  for (size_t At = Steps.size(); At-- > 0;)
    if (Needed[At])
      for (unsigned *Operand : Steps[At].operands())
        Needed[*Operand] = true;

  Recipe Kept;
  std::vector<unsigned> MovedTo(Steps.size());
  for (auto [At, Next] : llvm::enumerate(Steps)) {
    if (!Needed[At])
      continue;
    for (unsigned *Operand : Next.operands())
      *Operand = MovedTo[*Operand];
    MovedTo[At] = Kept.size();
    Kept.push_back(std::move(Next));
  }
  return Kept;
}

static void printArguments(const Step &S, llvm::raw_ostream &Out) {
  static constexpr const char *Distributions[] = {"none", "block", "cyclic"};
  if (S.By == Contiguous)
    Out << formatv("{0}, ", S.Count);
  if (S.By == Vector || S.By == HVector)
    Out << formatv("{0}, {1}, {2}, ", S.Count, S.Length, S.Stride);
  if (S.By == Resized)
    Out << formatv("lb {0}, extent {1}, ", S.Lower, S.Extent);
  if (S.By == Darray)
    Out << formatv("rank {0}, ", S.Rank);
  for (const Dimension &D : S.Dimensions)
    if (S.By == Subarray)
      Out << formatv("{0} of {1} from {2}, ", D.Subsize, D.Size, D.Start);
    else
      Out << formatv("{0} {1}({2}) over {3}, ", D.Size,
                     Distributions[llvm::to_underlying(D.Distributed)],
                     D.Argument, D.Processes);
  if (!S.Dimensions.empty())
    Out << (S.Storage == typemap::Order::C ? "C, " : "Fortran, ");
  llvm::interleaveComma(S.blocks(), Out, [&](const Member &M) {
    Out << formatv("{0} x t{1} at {2}", M.Length, M.Type, M.Displacement);
  });
  if (S.By != Struct && S.Members.empty())
    Out << 't' << S.Old;
}

static llvm::StringRef nameOf(mpi::Action Constructor) {
  return llvm::find_if(
             mpi::allRoutines(),
             [&](const mpi::Routine &R) { return R.Kind == Constructor; })
      ->Name;
}

void print(const Recipe &Steps, llvm::raw_ostream &Out) {
  for (auto [At, Next] : llvm::enumerate(Steps)) {
    Out << "  t" << At << " = ";
    if (Next.Named) {
      Out << Next.Named->Name << '\n';
      continue;
    }
    Out << nameOf(*Next.By) << '(';
    printArguments(Next, Out);
    Out << ")\n";
  }
}

} // namespace mpitc::oracle
