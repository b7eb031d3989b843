#include "flow/Writers.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::Opcode;
using ir::Register;

namespace {

/// What a register has to do with a slot.
struct Mention {
  enum class Form : uint8_t { Address, Content, Less };

  Form Is = Form::Address;
  SlotName Of;
};

} // namespace

using Mentions = std::vector<std::optional<Mention>>;

static bool makesLess(ir::Operator How) {
  using enum ir::Operator;
  return How == Subtract || How == Divide || How == ShiftRight;
}

static std::optional<Mention> mentionBy(const ir::Instruction &I,
                                        const ir::Function &In,
                                        const Mentions &Known) {
  using enum Mention::Form;
  switch (I.Does) {
  case Opcode::Global:
    return Mention{Address, {In.Owner->Globals[I.Entry].Linked}};
  case Opcode::Member:
    // The length of a container.
    if (I.Type->Is == layout::Kind::Owner)
      return Known[I.A];
    if (const layout::Leaf At = layout::leafAt(*I.Type, I.Number);
        At.Is && At.Record == I.Type)
      return Mention{Address, nameOf(At)};
    return std::nullopt;
  case Opcode::Move:
  case Opcode::View:
  case Opcode::Convert:
    return Known[I.A];
  case Opcode::Element:
    return Known[I.A] && Known[I.A]->Is == Address ? Known[I.A] : std::nullopt;
  case Opcode::Load:
    if (Known[I.A] && Known[I.A]->Is == Address)
      return Mention{Content, Known[I.A]->Of};
    return std::nullopt;
  case Opcode::Binary:
    if (Known[I.A] && Known[I.A]->Is != Address)
      return makesLess(I.how<ir::Operator>()) ? Mention{Less, Known[I.A]->Of}
                                              : Known[I.A];
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

void Writers::scan(const ir::Function &F,
                   llvm::function_ref<bool(const SlotName &)> Counts) {
  Mentions Known(F.RegisterCount);
  auto MayWrite = [&](Register R) {
    if (!Known[R] || Known[R]->Is != Mention::Form::Address ||
        !Counts(Known[R]->Of))
      return;
    std::vector<const ir::Function *> &All = BySlot[Known[R]->Of];
    if (All.empty() || All.back() != &F)
      All.push_back(&F);
  };
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      if (I.Does == Opcode::Store) {
        MayWrite(I.A);
        MayWrite(I.B);
        if (Known[I.A] && Known[I.B] && Known[I.B]->Is == Mention::Form::Less &&
            Known[I.A]->Of == Known[I.B]->Of && Counts(Known[I.A]->Of))
          Shrinking.insert(Known[I.A]->Of);
      } else if (I.Does == Opcode::Forget) {
        MayWrite(I.A);
      } else if (I.Does == Opcode::Call) {
        const ir::Call &C = F.Calls[I.Entry];
        for (const ir::Argument &Given : C.Arguments)
          if (Given.Allows > ir::Access::Read)
            MayWrite(Given.Value);
      }
      if (I.Result != ir::NoRegister)
        Known[I.Result] = mentionBy(I, F, Known);
    }
}

Writers::Writers(const ir::Program &Whole, const Planner &Plans) {
  // No result may depend on a unit that a scan need not parse. It parses all
  // Fortran, what reaches a datatype, and the definitions of globals.
  llvm::DenseSet<const ir::Unit *> Needed;
  for (const ir::Unit *U : Whole.units())
    if (U->IsFortran || llvm::any_of(U->Functions, [&](const ir::Function &F) {
          return Plans.reachesDatatype(&F);
        }))
      Needed.insert(U);
  for (const ir::Unit *U : Whole.units()) {
    llvm::DenseSet<const ir::Global *> Defined;
    for (const ir::Global &G : U->Globals)
      if (G.IsDefined)
        Defined.insert(G.Linked);
    for (const ir::Function &F : U->Functions)
      scan(F, [&](const SlotName &Name) {
        return Needed.contains(U) || Defined.contains(Name.Global);
      });
  }
}

llvm::ArrayRef<const ir::Function *>
Writers::of(const SlotName &Pointer) const {
  auto Found = BySlot.find(Pointer);
  if (Found == BySlot.end())
    return {};
  return Found->second;
}
