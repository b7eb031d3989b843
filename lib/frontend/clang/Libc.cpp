#include "frontend/clang/FunctionLowering.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::AllocationKind;
using ir::Register;

namespace {

enum class Effect {
  None,
  /// Returns a block whose size is the last argument.
  Allocate,
  AllocateZeroed,
  Reallocate,
  /// Stores a block through its first argument, or through its last.
  AllocateIntoFirst,
  AllocateIntoLast,
  Free,
  Copy,
  Set,
  Zero,
  /// Returns its first argument.
  Identity,
  /// Returns zero, and leaves the command line as free as it was.
  Initialize,
};

struct Model {
  Effect Does = Effect::None;
  unsigned Arity = 0;
};

} // namespace

static Model modelOf(StringRef Name) {
  Name.consume_front("__builtin_");
  using enum Effect;
  return llvm::StringSwitch<Model>(Name)
      .Case("malloc", {Allocate, 1})
      .Case("alloca", {Allocate, 1})
      .Case("valloc", {Allocate, 1})
      .Case("aligned_alloc", {Allocate, 2})
      .Case("memalign", {Allocate, 2})
      .Case("calloc", {AllocateZeroed, 2})
      .Case("realloc", {Reallocate, 2})
      .Case("posix_memalign", {AllocateIntoFirst, 3})
      .Case("MPI_Alloc_mem", {AllocateIntoLast, 3})
      .Case("free", {Free, 1})
      .Case("MPI_Free_mem", {Free, 1})
      .Case("memcpy", {Copy, 3})
      .Case("memmove", {Copy, 3})
      .Case("memset", {Set, 3})
      .Case("bzero", {Zero, 2})
      .Case("addressof", {Identity, 1})
      .Case("launder", {Identity, 1})
      .Case("expect", {Identity, 2})
      .Case("assume_aligned", {Identity, 2})
      .Case("MPI_Init", {Initialize, 2})
      .Case("MPI_Init_thread", {Initialize, 4})
      .Default({});
}

std::optional<Register> FunctionLowering::libcCall(const CallExpr &E,
                                                   StringRef Name) {
  const Model Known = modelOf(Name);
  if (Known.Does == Effect::None || Known.Arity != E.getNumArgs())
    return std::nullopt;
  SmallVector<Register, 3> Given;
  for (const Expr *Argument : E.arguments())
    Given.push_back(value(Argument));
  auto Allocate = [&](Register Bytes, AllocationKind How) {
    return B.allocate(Bytes, How, Unit.Places.place(E.getBeginLoc()));
  };
  auto Release = [&] {
    B.perform({.Does = ir::Opcode::Release, .A = Given[0]});
  };

  switch (Known.Does) {
  case Effect::Allocate:
    return Allocate(Given.back(), AllocationKind::Unset);
  case Effect::AllocateZeroed:
    return Allocate(B.binary(ir::Operator::Multiply, Given[0], Given[1]),
                    AllocationKind::Zeroed);
  case Effect::Reallocate: {
    const Register Moved = Allocate(Given[1], AllocationKind::Unknown);
    B.copy(Moved, Given[0], Given[1]);
    Release();
    return Moved;
  }
  case Effect::AllocateIntoFirst:
    B.store(Given[0], Allocate(Given[2], AllocationKind::Unset),
            pointerLayout());
    return B.integer(0);
  case Effect::AllocateIntoLast:
    B.store(Given[2], Allocate(Given[0], AllocationKind::Unset),
            pointerLayout());
    return B.integer(0);
  case Effect::Free:
    Release();
    return B.integer(0);
  case Effect::Initialize:
    if (Given.size() > 2)
      B.forget(Given.back(), sizeOf(Context.IntTy));
    return B.integer(0);
  case Effect::Copy:
    B.copy(Given[0], Given[1], Given[2]);
    break;
  case Effect::Set:
    if (Expr::EvalResult Byte;
        E.getArg(1)->EvaluateAsInt(Byte, Context) && Byte.Val.getInt() == 0)
      B.zero(Given[0], Given[2]);
    else
      B.forget(Given[0], Given[2]);
    break;
  case Effect::Zero:
    B.zero(Given[0], Given[1]);
    break;
  case Effect::Identity:
  case Effect::None:
    break;
  }
  return Given[0];
}

static bool isNamedAllocator(const FunctionDecl &F) {
  return F.getIdentifier() && !F.isDefined() &&
         (F.getName().contains_insensitive("malloc") ||
          F.getName().contains_insensitive("calloc"));
}

static bool isAddressOfPointer(const Expr *E) {
  const QualType Pointee = E->IgnoreParenCasts()->getType()->getPointeeType();
  return !Pointee.isNull() && Pointee->isPointerType();
}

/// `cudaMalloc(&p, bytes)` and `PetscMallocA(..., bytes, &p, bytes, &q)` return
/// a status. The integers on one side of each pointer make up its size.
std::optional<Register>
FunctionLowering::allocatorCallInto(const CallExpr &E,
                                    const FunctionDecl &Callee) {
  const Arguments Given(E.getArgs(), E.getNumArgs());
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
      llvm::none_of(Given, isAddressOfPointer) ||
      llvm::none_of(Given, MayCount) || !llvm::all_of(Given, IsUnderstood))
    return std::nullopt;
  SmallVector<std::pair<const Expr *, Register>, 8> Values;
  for (const Expr *Argument : Given)
    Values.emplace_back(Argument, value(Argument));
  if (isAddressOfPointer(Given.front()))
    std::reverse(Values.begin(), Values.end());

  std::optional<Register> Bytes;
  for (const auto &[Argument, Own] : Values) {
    if (Argument->getType()->isIntegerType()) {
      Bytes = Bytes ? B.binary(ir::Operator::Multiply, *Bytes, Own) : Own;
      continue;
    }
    if (isAddressOfPointer(Argument))
      B.store(Own,
              B.allocate(Bytes.value_or(B.unknown()), AllocationKind::Presumed,
                         Unit.Places.place(E.getBeginLoc())),
              pointerLayout());
    Bytes.reset();
  }
  return B.integer(0);
}

/// Programs wrap malloc in a file of its own, which is not followed.
std::optional<Register>
FunctionLowering::allocatorCall(const CallExpr &E, const FunctionDecl &Callee) {
  if (!E.getType()->isVoidPointerType())
    return allocatorCallInto(E, Callee);
  if (!Callee.getIdentifier() || Callee.isDefined() ||
      llvm::none_of(std::array{"malloc", "calloc", "realloc"},
                    [&](StringRef Name) {
                      return Callee.getName().ends_with_insensitive(Name);
                    }))
    return std::nullopt;
  // The size is the product of the integers, but for a line number after a file
  // name. If that takes in an alignment, the block seems larger, which is safe.
  std::optional<Register> Bytes;
  bool FollowsPointer = false;
  for (const Expr *Argument : E.arguments()) {
    const Register Given = value(Argument);
    const QualType Type = Argument->getType();
    if (!Type->isIntegerType() || Type->isEnumeralType()) {
      FollowsPointer = Bytes.has_value();
      if (Type->isVoidPointerType())
        B.forget(Given);
    } else if (!FollowsPointer || !Argument->getBeginLoc().isMacroID() ||
               !isa<IntegerLiteral>(Argument->IgnoreImpCasts())) {
      Bytes = Bytes ? B.binary(ir::Operator::Multiply, *Bytes, Given) : Given;
    }
  }
  return B.allocate(Bytes.value_or(B.unknown()), AllocationKind::Presumed,
                    Unit.Places.place(E.getBeginLoc()));
}
