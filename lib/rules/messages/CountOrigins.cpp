#include "rules/messages/CountOrigins.h"
#include "flow/prove/CountText.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using llvm::StringRef;

static constexpr StringRef Punctuation = " ()[]+-*/%>.,:";

static bool mentions(StringRef Count, StringRef Name) {
  llvm::SmallVector<StringRef> Names;
  llvm::SplitString(Count, Names, Punctuation);
  // The name of a global begins with its scope.
  Name = Name.substr(Name.rfind(':') + 1);
  return llvm::any_of(
      Names, [&](StringRef Each) { return Each.equals_insensitive(Name); });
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
static bool storesSumIn(const ir::Function &F, StringRef Count) {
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
           mentions(Count, nameAt(F, Code, At, I.A)) &&
           (IsUnknown || IsSum(IsSum, At, I.B));
  });
}

/// Whether a call of \p F writes to a name in \p Taken, while none reads one
/// in \p Sent. In the \p Receiver, other rules follow it from there.
static bool isToldOtherwise(const ir::Function &F, StringRef Taken,
                            StringRef Sent, const ir::Function &Receiver) {
  auto Moves = [&](StringRef Count, bool Writes) {
    return llvm::any_of(F.Calls, [&](const ir::Call &C) {
      return C.Kind == ir::Call::Form::Mpi &&
             llvm::any_of(C.Routine->Sides, [&](const mpi::Side &Side) {
               return (Writes ? Side.Writes : Side.Reads) &&
                      Side.Buffer != mpi::Absent &&
                      mentions(Count,
                               flow::lastNameIn(C.Arguments[Side.Buffer].Text,
                                                F.Owner->IsFortran));
             });
    });
  };
  return Moves(Taken, /*Writes=*/true) &&
         (&F == &Receiver || !Moves(Sent, /*Writes=*/false));
}

/// Whether \p F lets another function write to a name in \p Count.
static bool handsOn(const ir::Function &F, StringRef Count) {
  return llvm::any_of(F.Calls, [&](const ir::Call &C) {
    return C.Kind != ir::Call::Form::Mpi &&
           llvm::any_of(C.Arguments, [&](const ir::Argument &Actual) {
             return Actual.Allows >= ir::Access::WriteScalars &&
                    mentions(Count,
                             flow::lastNameIn(Actual.Text, F.Owner->IsFortran));
           });
  });
}

bool rules::mayHoldMore(StringRef Taken, StringRef Sent,
                        const ir::Function &Receiver, Reporter &Out) {
  // What both have, such as a subscript or a factor, makes no difference.
  llvm::SmallVector<StringRef> Names;
  llvm::SplitString(Taken, Names, Punctuation);
  llvm::erase_if(Names, [&](StringRef Each) { return mentions(Sent, Each); });
  const std::string Own = llvm::join(Names, " ");
  return handsOn(Receiver, Own) ||
         llvm::any_of(Out.Facts.Whole->search().functions(),
                      [&](const ir::Function *F) {
                        return isToldOtherwise(*F, Own, Sent, Receiver) ||
                               storesSumIn(*F, Own);
                      });
}
