#include "Shrink.h"
#include "Model.h"
#include "llvm/ADT/STLExtras.h"

namespace mpitc::oracle {

static std::vector<int *> numbers(Step &S) {
  std::vector<int *> All = {&S.Count, &S.Length, &S.Stride,
                            &S.Lower, &S.Extent, &S.Rank};
  for (Member &M : S.Members)
    All.insert(All.end(), {&M.Length, &M.Displacement});
  for (Dimension &D : S.Dimensions)
    All.insert(All.end(),
               {&D.Size, &D.Subsize, &D.Start, &D.Argument, &D.Processes});
  return All;
}

/// Steps that are each a little smaller than the one at \p At.
static std::vector<Step> smallerSteps(const Recipe &Steps, unsigned At) {
  std::vector<Step> Smaller;
  Step S = Steps[At];
  auto Try = [&](auto &Field, const auto &Value) {
    auto Saved = std::exchange(Field, Value);
    Smaller.push_back(S);
    Field = Saved;
  };
  auto TryDropping = [&](auto &Items) {
    for (size_t Dropped = 0; Dropped < Items.size(); ++Dropped) {
      auto Fewer = Items;
      Fewer.erase(Fewer.begin() + Dropped);
      Try(Items, Fewer);
    }
  };
  for (unsigned *Operand : S.operands())
    for (unsigned Earlier = 0; Earlier < *Operand; ++Earlier)
      if (!Steps[Earlier].isMarker())
        Try(*Operand, Earlier);
  TryDropping(S.Members);
  TryDropping(S.Dimensions);
  for (int *Number : numbers(S))
    if (*Number != 0)
      for (int Value : {0, *Number / 2, *Number + (*Number < 0 ? 1 : -1)})
        Try(*Number, Value);
  return Smaller;
}

static std::vector<Recipe> smallerRecipes(const Recipe &Steps) {
  std::vector<Recipe> Smaller;
  for (unsigned Last = 0; Last + 1 < Steps.size(); ++Last)
    if (!Steps[Last].isMarker())
      Smaller.push_back(pruned({Steps.begin(), Steps.begin() + Last + 1}));
  for (unsigned At = Steps.size(); At-- > 0;)
    for (const Step &Next : smallerSteps(Steps, At)) {
      Recipe Changed = Steps;
      Changed[At] = Next;
      Smaller.push_back(pruned(std::move(Changed)));
    }
  return Smaller;
}

Recipe shrink(Recipe Steps, llvm::function_ref<bool(const Recipe &)> Differs) {
  for (;;) {
    std::vector<Recipe> Smaller = smallerRecipes(Steps);
    auto Found = llvm::find_if(Smaller, [&](const Recipe &Next) {
      return Model(Next).isWhole() && Differs(Next);
    });
    if (Found == Smaller.end())
      return Steps;
    Steps = std::move(*Found);
  }
}

} // namespace mpitc::oracle
