#include "rules/messages/CountOrigins.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using llvm::StringRef;

Names rules::namesIn(StringRef Text) {
  Names Found;
  llvm::SplitString(Text, Found, " ()[]+-*/%>.,:&");
  return Found;
}

static bool mentions(StringRef Text, const Names &Wanted) {
  return llvm::any_of(namesIn(Text), [&](StringRef Each) {
    return llvm::any_of(
        Wanted, [&](StringRef Name) { return Each.equals_insensitive(Name); });
  });
}

/// What both have, such as a subscript or a factor, makes no difference.
static Names namesOnlyIn(StringRef Count, StringRef Other) {
  Names Own = namesIn(Count);
  llvm::erase_if(Own, [&](StringRef Each) { return mentions(Other, {Each}); });
  return Own;
}

/// The member or the global that the instruction at \p At reaches through \p
/// Address, or an element of.
static StringRef nameAt(const ir::Function &F, const ir::Definitions &Code,
                        ir::Index At, ir::Register Address) {
  using enum ir::Opcode;
  const ir::Definitions::Reaching From = Code.writersOf(At, Address);
  if (From.Writers.size() != 1 || From.Writers[0] >= At)
    return {};
  const ir::Instruction &I = Code[From.Writers[0]];
  if (I.Kind == Global)
    return F.Owner->Globals[I.Entry].Declared.Name;
  if (I.Kind == Member && I.Type->isRecord())
    if (const layout::Field *Part = layout::leafAt(*I.Type, I.Number).Member)
      return Part->Name;
  return llvm::is_contained({Move, View, Load, Element, Member}, I.Kind)
             ? nameAt(F, Code, From.Writers[0], I.A)
             : StringRef();
}

/// Whether \p F stores a sum in a member or a global that \p Count names.
static bool storesSumIn(const ir::Function &F, const Names &Count) {
  const ir::Definitions Code(F);
  auto IsSum = [&](auto Self, ir::Index At, ir::Register R) -> bool {
    return llvm::any_of(Code.writersOf(At, R).Writers, [&](ir::Index Writer) {
      const ir::Instruction &I = Code[Writer];
      return I.Kind == ir::Opcode::Binary
                 ? I.variant<ir::Operator>() <= ir::Operator::Subtract
                 : Writer < At &&
                       (I.Kind == ir::Opcode::Move ||
                        I.Kind == ir::Opcode::Convert) &&
                       Self(Self, Writer, I.A);
    });
  };
  return llvm::any_of(llvm::seq(Code.size()), [&](ir::Index At) {
    const ir::Instruction &I = Code[At];
    // That is what becomes of arithmetic on a whole array.
    const bool IsUnknown = I.Kind == ir::Opcode::Forget && F.Owner->IsFortran;
    return (I.Kind == ir::Opcode::Store || IsUnknown) &&
           mentions(nameAt(F, Code, At, I.A), Count) &&
           (IsUnknown || IsSum(IsSum, At, I.B));
  });
}

/// Whether a call of \p F writes to a name in \p Taken, while none reads one
/// in \p Sent. In the \p Receiver, other rules follow it from there.
static bool isToldOtherwise(const ir::Function &F, const Names &Taken,
                            const Names &Sent, const ir::Function &Receiver) {
  auto Moves = [&](const Names &Count, bool Writes) {
    return llvm::any_of(F.Calls, [&](const ir::Call &C) {
      return C.Kind == ir::Call::Form::Mpi &&
             llvm::any_of(C.Routine->Sides, [&](const mpi::Side &Side) {
               return (Writes ? Side.Writes : Side.Reads) &&
                      Side.Buffer != mpi::Absent &&
                      mentions(C.Arguments[Side.Buffer].Text, Count);
             });
    });
  };
  return Moves(Taken, /*Writes=*/true) &&
         (&F == &Receiver || !Moves(Sent, /*Writes=*/false));
}

/// Whether \p F lets another function write to a name in \p Count.
static bool handsOn(const ir::Function &F, const Names &Count) {
  return llvm::any_of(F.Calls, [&](const ir::Call &C) {
    return C.Kind != ir::Call::Form::Mpi &&
           llvm::any_of(C.Arguments, [&](const ir::Argument &Actual) {
             return Actual.Allows >= ir::Access::WriteScalars &&
                    mentions(Actual.Text, Count);
           });
  });
}

bool rules::mayHoldMore(StringRef Taken, StringRef Sent,
                        const ir::Function &Receiver, Reporter &Out) {
  const Names Own = namesOnlyIn(Taken, Sent), Theirs = namesOnlyIn(Sent, Taken);
  return handsOn(Receiver, Own) ||
         llvm::any_of(Out.Facts.Whole->search().functions(),
                      [&](const ir::Function *F) {
                        return isToldOtherwise(*F, Own, Theirs, Receiver) ||
                               storesSumIn(*F, Own);
                      });
}
