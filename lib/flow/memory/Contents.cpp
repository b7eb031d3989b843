#include "flow/memory/Contents.h"

using namespace mpitc;
using namespace mpitc::flow;

void Contents::clear(const Value &Stretch) {
  Background = Stretch;
  Cells.clear();
  Floating.reset();
  Row = nullptr;
}

llvm::ArrayRef<Cell> Contents::overlapping(int64_t Offset, int64_t Size) const {
  const Cell *First = llvm::partition_point(
      Cells, [&](const Cell &C) { return C.end() <= Offset; });
  const Cell *Last = First;
  while (Last != Cells.end() && Last->Offset < Offset + Size)
    ++Last;
  return {First, Last};
}

const Value *Contents::read(int64_t Offset, int64_t Size) const {
  const llvm::ArrayRef<Cell> Found = overlapping(Offset, Size);
  if (Found.empty())
    return &Background;
  const Cell &C = Found.front();
  const bool Fits = isStretch(C.Holds)
                        ? C.Offset <= Offset && Offset + Size <= C.end()
                        : C.Offset == Offset && C.Size == Size;
  return Fits ? &C.Holds : nullptr;
}

void Contents::write(const Cell &New, const Value &Debris) {
  Row = nullptr;
  const llvm::ArrayRef<Cell> Old = overlapping(New.Offset, New.Size);
  Cell *First = Cells.begin() + (Old.begin() - Cells.begin());
  if (Old.size() == 1 && First->Offset == New.Offset &&
      First->Size == New.Size) {
    *First = New;
    return;
  }

  auto Remainder = [&](const Cell &Cut, int64_t Begin, int64_t End) {
    return Cell{Begin, End - Begin, isStretch(Cut.Holds) ? Cut.Holds : Debris};
  };
  llvm::SmallVector<Cell, 3> Replacement;
  if (!Old.empty() && Old.front().Offset < New.Offset)
    Replacement.push_back(
        Remainder(Old.front(), Old.front().Offset, New.Offset));
  Replacement.push_back(New);
  if (!Old.empty() && Old.back().end() > New.end())
    Replacement.push_back(Remainder(Old.back(), New.end(), Old.back().end()));
  Cells.insert(Cells.erase(First, First + Old.size()), Replacement.begin(),
               Replacement.end());
}

void Contents::forEachValue(
    llvm::function_ref<void(const Value &)> Visit) const {
  for (const Cell &C : Cells)
    Visit(C.Holds);
  if (Floating)
    Visit(Floating->Holds);
}
