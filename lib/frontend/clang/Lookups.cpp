// Programs choose a datatype by a name, or take a buffer from a table. These
// models decide a comparison of texts and a look-up in a constant map, and give
// one key of any other map the same entry each time.

#include "frontend/clang/FunctionLowering.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::Operator;
using ir::Register;

/// Entries up to which a map is searched; each costs a branch.
static constexpr unsigned LongestMap = 128;

std::optional<Register> FunctionLowering::compareTexts(const CallExpr &E,
                                                       StringRef Name) {
  SmallVector<const Expr *, 2> Operands(E.arguments());
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&E))
    Operands.insert(Operands.begin(), Member->getImplicitObjectArgument());
  auto IsString = [](const Expr *Text) {
    return classify(Text->getType()).Kind == StandardClass::String;
  };
  if ((Name != "==" && Name != "!=" && Name != "compare") ||
      Operands.size() != 2 || !IsString(Operands[0]) ||
      !isa<StringLiteral>(Operands[1]->IgnoreParenImpCasts()))
    return std::nullopt;
  const QualType Type = Operands[0]->getType();
  const Container String{value(Operands[0]), Type, classify(Type)};
  ir::Call Comparison =
      repeatableCall("compare", {{data(String)}, {value(Operands[1])}});
  Comparison.ComparesTexts = true;
  const Register Order = B.call(std::move(Comparison), layoutOf(Context.IntTy));
  return Name == "compare"
             ? Order
             : B.binary(Name == "==" ? Operator::Equal : Operator::NotEqual,
                        Order, B.integer(0));
}

static bool isMap(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->getIdentifier() &&
         (Class->getName() == "map" || Class->getName() == "unordered_map");
}

/// The pairs that \p Map begins with, if it is a constant global.
static const InitListExpr *entriesOf(const Expr &Map) {
  const auto *Name = dyn_cast<DeclRefExpr>(Map.IgnoreParenImpCasts());
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Variable || !Variable->isFileVarDecl() ||
      !Variable->getType().isConstQualified() ||
      !Variable->getAnyInitializer() || !isMap(Map.getType()))
    return nullptr;
  const auto *Built = dyn_cast<CXXConstructExpr>(
      Variable->getAnyInitializer()->IgnoreImplicit());
  const auto *List = Built && Built->getNumArgs() > 0
                         ? dyn_cast<CXXStdInitializerListExpr>(Built->getArg(0))
                         : nullptr;
  return List ? dyn_cast<InitListExpr>(List->getSubExpr()->IgnoreImplicit())
              : nullptr;
}

std::optional<Register> FunctionLowering::lookUpInMap(const CallExpr &E,
                                                      StringRef Name) {
  const auto *Member = dyn_cast<CXXMemberCallExpr>(&E);
  const InitListExpr *Entries =
      Member && Name == "at" && IsRelevant
          ? entriesOf(*Member->getImplicitObjectArgument())
          : nullptr;
  if (!Entries || Entries->getNumInits() > LongestMap ||
      !E.getArg(0)->getType()->isIntegralOrEnumerationType() ||
      !E.getType().isTriviallyCopyableType(Context))
    return std::nullopt;
  // Whatever a pair is made from must mean the same here as before main.
  SmallVector<const CXXConstructExpr *, 16> Pairs;
  for (const Expr *Entry : Entries->inits()) {
    const auto *Pair = dyn_cast<CXXConstructExpr>(Entry->IgnoreImplicit());
    if (!Pair || Pair->getNumArgs() != 2 || Pair->containsErrors() ||
        llvm::any_of(Pair->arguments(), [&](const Expr *Part) {
          const Expr *Plain = Part->IgnoreImplicit();
          return !Plain->isConstantInitializer(Context, /*ForRef=*/false);
        }))
      return std::nullopt;
    Pairs.push_back(Pair);
  }
  const Register Key = read(*E.getArg(0));
  const Register Found =
      B.view(B.allocate(sizeOf(E.getType()), ir::AllocationKind::Unknown, {}),
             layoutOf(E.getType()), ir::ViewKind::Cast);
  const Label After = B.newLabel();
  auto KeyOf = [&](const CXXConstructExpr &Pair) {
    const Expr *Plain = Pair.getArg(0)->IgnoreImplicit();
    return Plain->isGLValue() ? read(*Plain) : value(Plain);
  };
  for (const CXXConstructExpr *Pair : Pairs)
    B.choose(B.binary(Operator::Equal, Key, KeyOf(*Pair)), [&] {
      inFullExpression([&] { forward(Found, E.getType(), *Pair->getArg(1)); });
      B.jump(After);
    });
  // For any other key, it throws.
  B.stop();
  B.place(After);
  return Found;
}

std::optional<Register> FunctionLowering::entryOfMap(const CallExpr &E,
                                                     StringRef Name) {
  const auto *Member = dyn_cast<CXXMemberCallExpr>(&E);
  if (Member ? Name != "at" : Name != "[]")
    return std::nullopt;
  const Expr *Map = Member ? Member->getImplicitObjectArgument() : E.getArg(0),
             *Key = E.getArg(E.getNumArgs() - 1);
  const QualType Type = Map->getType()->isPointerType()
                            ? Map->getType()->getPointeeType()
                            : Map->getType();
  const layout::Type *Word = layoutOf(Context.getSizeType());
  if (!isMap(Type) || !Key->getType()->isIntegralOrEnumerationType() ||
      layoutOf(Type)->Size <= Word->Size)
    return std::nullopt;
  // The last word stands for the entries that there are, and only other calls
  // change it. The rest stands for what a new entry changes, such as the size.
  const Register Place = value(Map),
                 Rest = B.integer(layoutOf(Type)->Size - Word->Size),
                 Number = read(*Key),
                 Entries = B.load(element(Place, Context.CharTy, Rest), Word);
  if (!Member)
    B.forget(Place, Rest);
  return B.call(repeatableCall("[]", {{Entries}, {Number}}), pointerLayout());
}
