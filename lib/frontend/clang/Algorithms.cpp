// Models of the standard algorithms that fill the arrays of a constructor. They
// apply to integers and handles in contiguous memory.

#include "frontend/clang/FunctionLowering.h"
#include "frontend/clang/LlvmVersion.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::NoRegister;
using ir::Operator;
using ir::Register;

namespace {

/// The arguments are: a first element; the end or a count; an output, if there
/// is one; and a value or a function, if there is one.
struct Algorithm {
  enum class Effect { None, Fill, Iota, Copy, Transform, ForEach };

  Effect Kind = Effect::None;
  unsigned Arity = 3;
  bool TakesCount = false;

  bool hasOutput() const {
    return Kind == Effect::Copy || Kind == Effect::Transform;
  }
};

} // namespace

static Algorithm algorithmNamed(StringRef Name) {
  using enum Algorithm::Effect;
  return llvm::StringSwitch<Algorithm>(Name)
      .Case("fill", {Fill})
      .Case("fill_n", {Fill, 3, true})
      .Case("iota", {Iota})
      .Case("copy", {Copy})
      .Case("copy_n", {Copy, 3, true})
      .Case("transform", {Transform, 4})
      .Case("for_each", {ForEach})
      .Default({});
}

/// Null unless \p Position is a pointer or an iterator of contiguous memory.
static QualType elementAt(const Expr &Position) {
  const StandardType Class = classify(Position.getType());
  return Class.Kind == StandardClass::Iterator
             ? Class.Element
             : Position.getType()->getPointeeType();
}

/// The call operator of a lambda, if it takes and returns at most a scalar.
static const FunctionDecl *unaryOperatorOf(const Expr &Function) {
  const CXXRecordDecl *Class = Function.getType()->getAsCXXRecordDecl();
  if (!Class || !Class->isLambda())
    return nullptr;
  const FunctionDecl *Found = Class->getLambdaCallOperator();
  if (const FunctionTemplateDecl *Generic =
          Class->getDependentLambdaCallOperator())
    Found = llvm::hasSingleElement(Generic->specializations())
                ? *Generic->spec_begin()
                : nullptr;
  return Found && Found->getNumParams() == 1 &&
                 Found->getParamDecl(0)
                     ->getType()
                     .getNonReferenceType()
                     ->isScalarType() &&
                 (Found->getReturnType()->isScalarType() ||
                  Found->getReturnType()->isVoidType())
             ? Found
             : nullptr;
}

Register FunctionLowering::applyToElement(const Expr &Where,
                                          const FunctionDecl &Lambda,
                                          Register Closure, Register Place,
                                          QualType Type) {
  const QualType Parameter = Lambda.getParamDecl(0)->getType();
  ir::Call C = callOf(&Lambda);
  C.Arguments = {{Closure, ir::Access::Write},
                 {Parameter->isReferenceType()
                      ? Place
                      : convert(load(Place, Type), Type, Parameter),
                  accessThrough(Parameter)}};
  return emit(std::move(C), &Where, Lambda.getReturnType());
}

std::optional<Register> FunctionLowering::algorithmCall(const CallExpr &E,
                                                        StringRef Name,
                                                        Register Result) {
  using enum Algorithm::Effect;
  const Algorithm Known = algorithmNamed(Name);
  if (Known.Kind == None || Known.Arity != E.getNumArgs())
    return std::nullopt;
  const Expr &Last = *E.getArg(Known.Arity - 1);
  const QualType From = elementAt(*E.getArg(0));
  const QualType To = Known.hasOutput() ? elementAt(*E.getArg(2)) : From;
  if (From.isNull() || To.isNull() || !isTracked(From) || !isTracked(To))
    return std::nullopt;
  const FunctionDecl *Lambda = unaryOperatorOf(Last);
  if (Known.Kind >= Transform) {
    const QualType Takes =
        Lambda ? Lambda->getParamDecl(0)->getType() : QualType();
    // A reference to another type would be bound to a converted copy.
    if (!Lambda ||
        (Takes->isReferenceType() &&
         !compat::sameUnqualified(Takes.getNonReferenceType(), From)))
      return std::nullopt;
  } else if (!Known.hasOutput() && !isTracked(Last.getType())) {
    return std::nullopt;
  }

  auto Pointer = [&](const Expr *Position) {
    const Register Input = value(Position);
    return Position->getType()->isPointerType()
               ? Input
               : B.load(Input, pointerLayout());
  };
  const Register Input = Pointer(E.getArg(0));
  const QualType PointerType = Context.getPointerType(From);
  const Register Count = Known.TakesCount
                             ? value(E.getArg(1))
                             : arithmetic(BO_Sub, Pointer(E.getArg(1)),
                                          PointerType, Input, PointerType);
  const Register Output = Known.hasOutput() ? Pointer(E.getArg(2)) : Input;

  if (Known.Kind == Fill) {
    fillElements(To, Output, Count, &Last);
  } else if (Known.Kind == Copy && compat::sameUnqualified(From, To)) {
    B.copy(Output, Input, B.binary(Operator::Multiply, Count, sizeOf(To)));
  } else {
    const Register Extra = Known.Kind == Copy ? NoRegister : value(&Last);
    B.repeat(Count, [&](Register Position) {
      const Register Source = element(Input, From, Position);
      const Register Result =
          Lambda               ? applyToElement(E, *Lambda, Extra, Source, From)
          : Known.Kind == Iota ? B.binary(Operator::Add, Extra, Position)
                               : load(Source, From);
      const QualType Type = Lambda               ? Lambda->getReturnType()
                            : Known.Kind == Iota ? Last.getType()
                                                 : From;
      if (Known.Kind != ForEach)
        store(element(Output, To, Position), convert(Result, Type, To), To);
    });
  }

  const Register End = element(Output, To, Count);
  if (Result != NoRegister && Known.Kind == ForEach)
    B.forget(Result, sizeOf(E.getType()));
  else if (Result != NoRegister)
    B.store(Result, End, pointerLayout());
  return End;
}
