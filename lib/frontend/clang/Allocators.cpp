// Programs wrap malloc in a file of its own. A call of a function that is named
// like it allocates a block, whose size is guessed from the arguments. After
// linking, the function's body overrules the guess.

#include "frontend/clang/FunctionLowering.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::Register;

static bool isNamedAllocator(const FunctionDecl &F) {
  return F.getIdentifier() && !F.isDefined() &&
         (F.getName().contains_insensitive("malloc") ||
          F.getName().contains_insensitive("calloc"));
}

/// Whether \p Name ends in that of a standard allocator, as `g_malloc0` does.
static bool endsLikeAllocator(StringRef Name) {
  return llvm::any_of(std::array{"malloc", "calloc", "realloc"},
                      [Stem = Name.rtrim('0')](StringRef Standard) {
                        return Stem.ends_with_insensitive(Standard);
                      });
}

static bool isAddressOfPointer(const Expr *E) {
  const QualType Pointee = E->IgnoreParenCasts()->getType()->getPointeeType();
  return !Pointee.isNull() && Pointee->isPointerType();
}

Register FunctionLowering::guessedBlock(const CallExpr &E,
                                        ArrayRef<Register> Operands,
                                        Register Guess, Register Into) {
  const FunctionDecl &Callee = *E.getDirectCallee();
  const ir::Span Where = Unit.Places.place(E.getBeginLoc());
  ir::Call C{.Kind = ir::Call::Form::AllocatedSize,
             .Callee =
                 Unit.Code.find(Callee) ? Unit.callee(Callee) : ir::NoIndex,
             .Target = Into};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
      Method && !Method->isStatic())
    C.Arguments.push_back({B.unknown(pointerLayout())});
  for (const Register Operand : Operands)
    C.Arguments.push_back({Operand});
  return B.compute(
      {.Kind = ir::Opcode::Allocate,
       .Variant = llvm::to_underlying(ir::AllocationKind::Presumed),
       .A = Guess,
       .B = B.call(std::move(C), layoutOf(Context.getSizeType())),
       .Entry = B.addLiteral({Where})});
}

/// `cudaMalloc(&p, bytes)` and `PetscMallocA(..., bytes, &p, bytes, &q)` return
/// a status. The integers on one side of each pointer make up its size.
std::optional<Register>
FunctionLowering::allocatorCallInto(const CallExpr &E,
                                    const FunctionDecl &Callee) {
  const Arguments Written(E.getArgs(), E.getNumArgs());
  auto IsUnderstood = [](const Expr *Argument) {
    const QualType Pointee = Argument->getType()->getPointeeType();
    return Argument->getType()->isIntegerType() ||
           isAddressOfPointer(Argument) ||
           (!Pointee.isNull() && Pointee->isCharType());
  };
  // With nothing but the size of an element, it knows the number itself.
  auto MayCount = [](const Expr *Argument) {
    return Argument->getType()->isIntegerType() &&
           !isa<UnaryExprOrTypeTraitExpr>(Argument->IgnoreParenCasts());
  };
  if (!isNamedAllocator(Callee) ||
      !(E.getType()->isIntegerType() || E.getType()->isVoidType()) ||
      llvm::none_of(Written, isAddressOfPointer) ||
      llvm::none_of(Written, MayCount) || !llvm::all_of(Written, IsUnderstood))
    return std::nullopt;

  SmallVector<Register, 8> Operands;
  for (const Expr *Argument : Written)
    Operands.push_back(value(Argument));
  std::optional<Register> Bytes;
  for (size_t Step = 0; Step < Written.size(); ++Step) {
    const size_t Next =
        isAddressOfPointer(Written.front()) ? Written.size() - 1 - Step : Step;
    const Register Operand = Operands[Next];
    if (Written[Next]->getType()->isIntegerType()) {
      Bytes =
          Bytes ? B.binary(ir::Operator::Multiply, *Bytes, Operand) : Operand;
      continue;
    }
    if (isAddressOfPointer(Written[Next]))
      B.store(Operand,
              guessedBlock(E, Operands, Bytes.value_or(B.unknown()), Operand),
              pointerLayout());
    Bytes.reset();
  }
  return B.integer(0);
}

std::optional<Register>
FunctionLowering::allocatorCall(const CallExpr &E, const FunctionDecl &Callee) {
  if (!E.getType()->isVoidPointerType())
    return allocatorCallInto(E, Callee);
  if (!Callee.getIdentifier() || Callee.isDefined() ||
      !endsLikeAllocator(Callee.getName()))
    return std::nullopt;

  // The size is the product of the integers, but for a line number after a file
  // name. If that takes in an alignment, the block seems larger, which is safe.
  SmallVector<Register, 4> Operands;
  std::optional<Register> Bytes;
  bool FollowsPointer = false;
  for (const Expr *Argument : E.arguments()) {
    const Register Operand = Operands.emplace_back(value(Argument));
    const QualType Type = Argument->getType();
    if (!Type->isIntegerType() || Type->isEnumeralType()) {
      FollowsPointer = Bytes.has_value();
      if (Type->isVoidPointerType())
        B.forget(Operand);
    } else if (!FollowsPointer || !Argument->getBeginLoc().isMacroID() ||
               !isa<IntegerLiteral>(Argument->IgnoreImpCasts())) {
      Bytes =
          Bytes ? B.binary(ir::Operator::Multiply, *Bytes, Operand) : Operand;
    }
  }
  return guessedBlock(E, Operands, Bytes.value_or(B.unknown()), ir::NoRegister);
}

std::optional<Register> FunctionLowering::undeclaredAllocator(const Expr &E) {
  // C makes up a function for the name, and C++ keeps it as an operand.
  const Expr &Call = *E.IgnoreParenCasts();
  if (!Unit.Parse.lacksHeader() || !isa<CallExpr, RecoveryExpr>(Call) ||
      llvm::range_size(Call.children()) < 2 ||
      Call.child_begin()->getEndLoc() != Call.getBeginLoc())
    return std::nullopt;
  const TokenLog &Log = Unit.Parse.log();
  const std::optional<size_t> Name = Log.positionOf(Call.getBeginLoc());
  const auto Given = llvm::drop_begin(Call.children());
  // A macro may take a type too, or the pointer to set.
  if (!Name || !Log.isCallee(*Name) ||
      !endsLikeAllocator(Log.nameAt(*Name)->getName()) ||
      Log.argumentEnds(*Name).size() != llvm::range_size(Given) ||
      llvm::any_of(Given, [&](const Stmt *Each) {
        return isUnresolved(*clang::cast<Expr>(Each)) ||
               !clang::cast<Expr>(Each)->getType()->isIntegerType();
      }))
    return std::nullopt;

  std::optional<Register> Bytes;
  for (const Stmt *Each : Given) {
    const Register Factor = operand(*clang::cast<Expr>(Each));
    Bytes = Bytes ? B.binary(ir::Operator::Multiply, *Bytes, Factor) : Factor;
  }
  return B.compute(
      {.Kind = ir::Opcode::Allocate,
       .Variant = llvm::to_underlying(ir::AllocationKind::Presumed),
       .A = *Bytes,
       .B = B.compute({.Kind = ir::Opcode::Unset}),
       .Entry = B.addLiteral({Unit.Places.place(Call.getBeginLoc())})});
}
