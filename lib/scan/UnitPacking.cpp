#include "scan/UnitPacking.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;

void UnitTable::add(const ir::Unit &U, uint64_t Digest) {
  Digest = xxh3_64bits(pack(Digest, bool(U.IsExcluded),
                            std::vector(U.Switches.begin(), U.Switches.end())));
  // Two commands for one file may yield the same unit.
  while (!Units.try_emplace(Digest, &U).second)
    ++Digest;
  Digests[&U] = Digest;
}

void UnitTable::index() {
  if (!Positions.empty())
    return;
  for (const auto &[U, Digest] : Digests) {
    auto AddAll = [&](const auto &List) {
      for (const auto &[Entry, Each] : enumerate(List))
        Positions[&Each] = {Digest, uint32_t(Entry)};
    };
    Positions[U] = {Digest};
    AddAll(U->Files);
    AddAll(U->Types);
    AddAll(U->Functions);
    AddAll(U->Globals);
    AddAll(U->Callees);
    for (const auto &[Entry, F] : enumerate(U->Functions))
      for (const auto &[Call, C] : enumerate(F.Calls))
        Positions[&C] = {Digest, uint32_t(Entry), uint32_t(Call)};
  }
}

std::optional<UnitTable::Position> UnitTable::find(const void *Target) {
  index();
  const auto Found = Positions.find(Target);
  return Found == Positions.end() ? std::nullopt : std::optional(Found->second);
}

StringRef scan::intern(StringRef Text) {
  static StringSet<> All;
  return All.insert(Text).first->getKey();
}
