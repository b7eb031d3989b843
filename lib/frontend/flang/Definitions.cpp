#include "frontend/flang/Definitions.h"
#include "llvm/Support/MathExtras.h"

using namespace mpitc::fortran;
using Fortran::parser::CharBlock;

uint64_t Definitions::sizeOf(CharBlock Name) {
  auto *Found = ByName.find(Name);
  if (Found == ByName.end())
    return 0;
  auto &[Bodies, Size] = Found->second;
  if (Size)
    return *Size;
  // This ends a cycle.
  Size = 0;
  uint64_t Largest = 0;
  for (const Parts &Body : Bodies) {
    uint64_t Sum = 0;
    for (const Part &Each : Body)
      Sum = llvm::SaturatingMultiplyAdd(
          Each.Count, llvm::SaturatingAdd<uint64_t>(sizeOf(Each.Name), 1), Sum);
    Largest = std::max(Largest, Sum);
  }
  return *(Size = Largest);
}

std::optional<CharBlock> Definitions::firstAbove(uint64_t Limit) {
  for (const CharBlock Name : llvm::make_first_range(ByName))
    if (sizeOf(Name) > Limit)
      return Name;
  return std::nullopt;
}
