#include "rules/RootMemo.h"

using namespace mpitc;
using namespace mpitc::rules;

RootMemo::RootMemo(Digests OfUnits, std::vector<RootRecord> Records)
    : OfUnits(std::move(OfUnits)) {
  for (RootRecord &Each : Records)
    offer(std::move(Each));
}

void RootMemo::offer(RootRecord Record) {
  Earlier.emplace(Record.Run.Root, std::move(Record));
}

const flow::RunRecord *
RootMemo::recall(const ir::Function &Root,
                 llvm::function_ref<bool(const flow::RunRecord &)> Holds) {
  for (auto [Each, End] = Earlier.equal_range(&Root); Each != End; ++Each)
    if (Holds(Each->second.Run)) {
      const RootRecord &Taken =
          Current.emplace_back(std::move(Earlier.extract(Each).mapped()));
      HasGrown |= Taken.IsNew;
      Recalled(Taken);
      return &Taken.Run;
    }
  return nullptr;
}

void RootMemo::keep(flow::RunRecord Made) {
  Current.push_back({std::move(Made), std::move(Latest)});
  HasGrown = true;
}
