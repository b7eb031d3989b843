// The function of a user operation takes its operands as `void *`. The engine
// runs it with the datatype of each reduction, and this holds what it touches
// against that datatype.

#include "rules/common/Dialects.h"
#include "rules/common/Overlay.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/messages/Messages.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;

/// The instruction that has given \p Value to the call at \p Position of \p B.
static const ir::Instruction *
definitionOf(ir::Register Value, const ir::Block &B, size_t Position) {
  for (const ir::Instruction &I :
       llvm::reverse(llvm::ArrayRef(B.Instructions).take_front(Position)))
    if (I.Result == Value) {
      if (I.Kind != ir::Opcode::View && I.Kind != ir::Opcode::Move)
        return &I;
      Value = I.A;
    }
  return nullptr;
}

/// The function of the one call in the program that creates an operation in the
/// global \p Handle, or null.
static const ir::Callee *soleFunctionIn(const ir::Global &Handle,
                                        const ir::Program &Whole) {
  const ir::Callee *Sole = nullptr;
  for (const ir::Function *F : Whole.functions())
    for (const ir::Block &B : F->Blocks)
      for (const auto [Position, I] : llvm::enumerate(B.Instructions)) {
        const ir::Call *C =
            I.Kind == ir::Opcode::Call ? &F->Calls[I.Entry] : nullptr;
        const bool Creates =
            C && C->Routine && C->Routine->Kind == mpi::Action::OpCreate;
        if (!Creates && I.Kind != ir::Opcode::Store)
          continue;
        const ir::Instruction *Into = definitionOf(
            Creates ? C->Arguments.back().Value : I.A, B, Position);
        if (!Into || Into->Kind != ir::Opcode::Global ||
            F->Owner->Globals[Into->Entry].Linked != &Handle ||
            F == Handle.Initializer)
          continue;
        const ir::Instruction *Pointer =
            Creates ? definitionOf(C->Arguments[0].Value, B, Position)
                    : nullptr;
        if (Sole || !Pointer || Pointer->Kind != ir::Opcode::FunctionAddress ||
            C->Routine->Name != "MPI_Op_create")
          return nullptr;
        Sole = &F->Owner->Callees[Pointer->Entry];
      }
  return Sole;
}

/// The global that the unknown handle \p Op was read from, or null.
static const ir::Global *globalOf(const flow::Value &Op) {
  const flow::Object *Behind = Op.object();
  const flow::Symbol *Read = (Behind ? Behind->Address : Op.Number).symbol();
  return Read && Read->ReadAt && !Op.Passed && Read->ReadAt->object()->Global &&
                 Read->ReadAt->object()->Size == flow::Int{Read->ReadSize}
             ? Read->ReadAt->object()->Global
             : nullptr;
}

static const ir::Function *functionOf(const CallFact &Reduction,
                                      flow::WholeProgram &Whole) {
  const flow::Argument &Op = *Reduction.find(mpi::Role::Op);
  const ir::Callee *Named = nullptr;
  if (const CallFact *Created = Op.createdBy())
    Named = Created->routine().Name == "MPI_Op_create"
                ? Created->find(mpi::Role::Function)->function()
                : nullptr;
  else if (const ir::Global *Handle = globalOf(Op))
    Named = soleFunctionIn(*Handle, Whole.search());
  const ir::Function *Body = Named ? Named->Linked : nullptr;
  return Body && Body->Parameters.size() == 4 ? Body : nullptr;
}

namespace {
struct Fault {
  Level Severity = Level::Default;
  std::string Text;
};
} // namespace

static std::optional<Fault> findWrongElement(const Transfer &T,
                                             const flow::OperandUse &Use) {
  if (Use.Views.empty() ||
      llvm::any_of(Use.Views, [&](const layout::Type *View) {
        return !layout::sameType(*View, *Use.Views[0]);
      }))
    return std::nullopt;
  const layout::Type &Read = *Use.Views[0];
  // If the buffer is of that type too, the datatype is the odd one out.
  const layout::Type *Buffer = T.Buffer->View;
  if (Buffer ? layout::sameType(*Buffer, Read) : Read.isRecord())
    return std::nullopt;
  const typemap::Typemap &Map = *T.datatype()->Map;
  const std::optional<Clash> Found =
      inAllDialects(Map, [&](typemap::Dialect In) {
        return findClash(Map, In, {Read, unitOf(*T.Call).Machine});
      });
  if (!Found || Found->Kind <= Clash::Form::Foreign || !Found->On.Type)
    return std::nullopt;
  // Operations on bits take a number for an unsigned integer of its size.
  const bool MayMeanBits = Found->On.Type->Size == Found->ElementSize &&
                           Found->On.Type->Kind == layout::Kind::Unsigned;
  return Fault{MayMeanBits ? Level::Strict : Level::Default,
               formatv("reads {0} where the datatype has {1}",
                       describe(*Found->On.Type), Found->Element->Name)};
}

/// \p One and \p Two are the runs for those lengths.
static std::optional<Fault> findWrongReach(const Transfer &T,
                                           const flow::OperandUse &One,
                                           const flow::OperandUse &Two) {
  const flow::Datatype &Type = *T.datatype();
  const typemap::Shape &Data = Type.Map->shape();
  const typemap::Number Extent =
      flow::agreedOn(*Type.Map, std::mem_fn(&typemap::Bounds::extent));
  if (!(Extent > 0) || Data.Begin != 0 || !Data.End || Data.End > Extent ||
      One.SureEnd == 0)
    return std::nullopt;
  const int64_t Step = Two.SureEnd - One.SureEnd;
  if (Step > *Extent)
    return Fault{Level::Default,
                 formatv("steps {0} for each element, but {1} has {2}",
                         counted(Step, "byte"), nameOfType(T), *Extent)};
  // It may ignore its length, and know how many numbers the program reduces.
  const typemap::Number Bytes = typemap::multiply(T.Copies.known(), Extent);
  if (Bytes && One.SureEnd > *Bytes)
    return Fault{Level::Default,
                 formatv("touches {0}, but {1} x {2} has {3}",
                         counted(One.SureEnd, "byte"), T.Copies.Constant,
                         nameOfType(T), *Bytes)};
  if (!One.IsComplete || !Two.IsComplete || One.Views.empty() ||
      !Type.Map->Uniform || isRaw(*Type.Map->Uniform))
    return std::nullopt;
  if (Two.End == One.End && One.End <= *Extent && T.Count.known() > 1)
    return Fault{
        Level::Default,
        formatv(
            "ignores its length, and so reduces only the first of {0} elements",
            *T.Count.known())};
  if (Two.End == One.End && One.End <= *Extent && T.Count.Number.Symbolic &&
      admits(T.Call->PathCondition, *T.Count.Number.Symbolic, 2))
    return Fault{Level::Strict,
                 "ignores its length, and so reduces only the first element"};
  const layout::Type &Read = *One.Views[0];
  if (!Read.isRecord() && !Type.Named && Type.Map->size() == Extent &&
      *Extent > Read.Size && One.End == Read.Size && Two.End == 2 * Read.Size)
    return Fault{
        Level::Default,
        formatv("takes its length for a number of {0}, but each {1} holds {2}",
                describe(Read), nameOfType(T), *Extent / Read.Size)};
  return std::nullopt;
}

void rules::checkUserOperation(const CallFact &Call, Transfers Sides,
                               Reporter &Out) {
  if (Call.routine().Kind != mpi::Action::Reduce || Sides.empty())
    return;
  const Transfer &T = Sides.front();
  if (!T.datatype() || !T.movesData() || T.datatype()->IsSummary)
    return;
  const ir::Function *Operation = functionOf(Call, *Out.Facts.Whole);
  if (!Operation)
    return;
  auto Run = [&](int64_t Length) {
    return Out.Facts.Whole->RunOperation(*Operation, *T.datatype(), Length);
  };
  const flow::OperandUse One = Run(1);
  std::optional<Fault> Wrong = findWrongElement(T, One);
  if (!Wrong)
    Wrong = findWrongReach(T, One, Run(2));
  if (!Wrong)
    return;
  const int Position = Call.routine().find(mpi::Role::Op);
  const Blame At =
      Blame(Call).with(T.Type).withLayoutOf(T.Type).onArgument(Position);
  Finding &Found =
      Out.report(At, Check::UserOperation, Wrong->Severity,
                 "the operation " + quote(Operation->Name) + " " + Wrong->Text);
  if (!Call.find(mpi::Role::Op)->createdBy())
    Out.lastClaim().Assumed.push_back({flow::Assumption::Form::HandleFromSlot});
  Found.note(Operation->Where, quote(Operation->Name) + " is defined here");
  noteOrigin(Found, At, *T.datatype(), T.Type.SourceLiteral);
  Found.RestsOn.push_back(topicOf(Topic::Form::Call, Call));
}
