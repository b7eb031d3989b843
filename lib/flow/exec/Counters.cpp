#include "flow/exec/Counters.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/MathExtras.h"
#include <map>

using namespace mpitc;
using namespace mpitc::flow;
using ir::NoRegister;
using ir::Opcode;
using ir::Register;

namespace {

/// What Base held at the start of the block, plus Added; or Added alone.
struct Shifted {
  Register Base = NoRegister;
  int64_t Added = 0;
};

/// The registers that one block has written so far.
class Shifts {
public:
  std::optional<Shifted> of(Register R) const {
    auto Found = Written.find(R);
    return Found == Written.end() ? Shifted{R} : Found->second;
  }
  void run(const ir::Instruction &I) {
    const std::optional<Shifted> Result = compute(I);
    Written[I.Result] =
        Result && llvm::isInt<32>(Result->Added) ? Result : std::nullopt;
  }

private:
  std::optional<Shifted> compute(const ir::Instruction &I) const;

  llvm::SmallDenseMap<Register, std::optional<Shifted>, 16> Written;
};

} // namespace

std::optional<Shifted> Shifts::compute(const ir::Instruction &I) const {
  if (I.Kind == Opcode::Integer)
    return Shifted{NoRegister, I.Number};
  // A counter of fewer bytes than an int may be meant to wrap.
  if (I.Kind == Opcode::Move || (I.Kind == Opcode::Convert && I.Type->Size > 2))
    return of(I.A);
  if (I.Kind != Opcode::Binary || (I.Type && I.Type->Size <= 2))
    return std::nullopt;
  const std::optional<Shifted> A = of(I.A), B = of(I.B);
  if (!A || !B || B->Base != NoRegister)
    return std::nullopt;
  if (I.variant<ir::Operator>() == ir::Operator::Add)
    return Shifted{A->Base, A->Added + B->Added};
  if (I.variant<ir::Operator>() == ir::Operator::Subtract)
    return Shifted{A->Base, A->Added - B->Added};
  return std::nullopt;
}

std::vector<Counter> flow::findCounters(llvm::ArrayRef<ir::Block> Loop,
                                        Register Shared) {
  // Zero for a register that is written in another way too.
  std::map<Register, int64_t> Steps;
  for (const ir::Block &B : Loop) {
    Shifts Known;
    for (const ir::Instruction &I : B.Instructions) {
      if (I.Result == NoRegister)
        continue;
      const std::optional<Shifted> Old = Known.of(I.Result);
      Known.run(I);
      if (I.Result >= Shared)
        continue;
      const std::optional<Shifted> New = Known.of(I.Result);
      const int64_t Step =
          Old && New && Old->Base == I.Result && New->Base == I.Result
              ? New->Added - Old->Added
              : 0;
      if (auto [Entry, IsNew] = Steps.try_emplace(I.Result, Step);
          Entry->second != Step)
        Entry->second = 0;
    }
  }
  std::vector<Counter> Found;
  for (const auto [In, Step] : Steps)
    if (Step != 0)
      Found.push_back({In, Step});
  return Found;
}
