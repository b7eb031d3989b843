#include "flow/exec/Mentions.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::Opcode;

static bool makesLess(ir::Operator Op) {
  using enum ir::Operator;
  return Op == Subtract || Op == Divide || Op == ShiftRight;
}

std::optional<Mention> flow::mentionBy(const ir::Instruction &I,
                                       const ir::Function &In,
                                       const Mentions &Known) {
  using enum Mention::Form;
  switch (I.Kind) {
  case Opcode::Integer:
    if (I.variant<ir::IntegerKind>() == ir::IntegerKind::OffsetOf && I.Type)
      if (const layout::Leaf At = layout::leafAt(*I.Type, I.Number);
          At.Type && At.Record && At.Type->Kind == layout::Kind::Pointer)
        return Mention{Address, nameOf(At)};
    return I.Number == 0 ? std::optional(Mention{Zero}) : std::nullopt;
  case Opcode::Global:
    return Mention{Address,
                   {In.Owner->Globals[I.Entry].Linked},
                   In.Owner->Globals[I.Entry].Declared.Name};
  case Opcode::Member:
    // The length of a container.
    if (I.Type->Kind == layout::Kind::Owner)
      return Known[I.A];
    if (const layout::Leaf At = layout::leafAt(*I.Type, I.Number);
        At.Type && At.Record == I.Type)
      return Mention{Address, nameOf(At), At.Member->Name};
    return std::nullopt;
  case Opcode::Move:
  case Opcode::View:
  case Opcode::Convert:
    return Known[I.A];
  case Opcode::Element:
    return Known[I.A] && Known[I.A]->Kind == Address ? Known[I.A]
                                                     : std::nullopt;
  case Opcode::Load:
    if (Known[I.A] && Known[I.A]->Kind == Address)
      return Mention{Content, Known[I.A]->Slot, Known[I.A]->Name};
    return std::nullopt;
  case Opcode::Binary:
    if (!Known[I.A] || Known[I.A]->Kind == Address || Known[I.A]->Kind == Zero)
      return std::nullopt;
    return Mention{
        Known[I.A]->Kind == Less || makesLess(I.variant<ir::Operator>()) ? Less
                                                                         : More,
        Known[I.A]->Slot, Known[I.A]->Name};
  default:
    return std::nullopt;
  }
}
