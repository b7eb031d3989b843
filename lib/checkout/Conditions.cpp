#include "checkout/Conditions.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;

static int precedenceOf(StringRef Operator) {
  static constexpr StringRef Levels[][4] = {{"||", "or"},
                                            {"&&", "and"},
                                            {"|"},
                                            {"^"},
                                            {"&"},
                                            {"==", "!="},
                                            {"<", ">", "<=", ">="},
                                            {"<<", ">>"},
                                            {"+", "-"},
                                            {"*", "/", "%"}};
  for (const auto [Level, Operators] : enumerate(Levels))
    if (!Operator.empty() && is_contained(Operators, Operator))
      return Level + 1;
  return 0;
}

static int64_t apply(StringRef Operator, int64_t A, int64_t B) {
  const uint64_t X = A, Y = B;
  return StringSwitch<int64_t>(Operator)
      .Case("||", A || B)
      .Case("or", A || B)
      .Case("&&", A && B)
      .Case("and", A && B)
      .Case("|", A | B)
      .Case("^", A ^ B)
      .Case("&", A & B)
      .Case("==", A == B)
      .Case("!=", A != B)
      .Case("<", A < B)
      .Case(">", A > B)
      .Case("<=", A <= B)
      .Case(">=", A >= B)
      .Case("<<", X << (Y % 64))
      .Case(">>", A >> (Y % 64))
      .Case("+", X + Y)
      .Case("-", X - Y)
      .Case("*", X * Y)
      .Case("/", B > 0 ? A / B : 0)
      .Default(B > 0 ? A % B : 0);
}

namespace {

class Evaluator {
public:
  Evaluator(ArrayRef<StringRef> Rest, MacroLookup Find, int &Steps)
      : Rest(Rest), Find(Find), Steps(Steps) {}

  int64_t whole() {
    const int64_t Value = binary(1);
    if (!skip("?"))
      return Value;
    const int64_t IfTrue = whole();
    skip(":");
    const int64_t IfFalse = whole();
    return Value ? IfTrue : IfFalse;
  }

private:
  StringRef peek() const { return Rest.empty() ? "" : Rest.front(); }
  StringRef take() {
    const StringRef First = peek();
    Rest = Rest.drop_front(!Rest.empty());
    return First;
  }
  bool skip(StringRef Token) { return peek() == Token && (take(), true); }
  int64_t binary(int Least);
  int64_t unary();
  int64_t named(StringRef Name);

  ArrayRef<StringRef> Rest;
  const MacroLookup Find;
  /// What is left, as macros may refer to each other for ever.
  int &Steps;
};

} // namespace

int64_t Evaluator::binary(int Least) {
  int64_t Value = unary();
  while (precedenceOf(peek()) >= Least) {
    const StringRef Operator = take();
    Value = apply(Operator, Value, binary(precedenceOf(Operator) + 1));
  }
  return Value;
}

int64_t Evaluator::named(StringRef Name) {
  if (Name == "defined") {
    const bool HasParentheses = skip("(");
    const bool IsDefined = Find(take());
    if (HasParentheses)
      skip(")");
    return IsDefined;
  }
  if (peek() != "(") {
    const Tokens *Value = Find(Name);
    return Value ? Evaluator(*Value, Find, Steps).whole() : Name == "true";
  }
  bool NamesMpi = false;
  for (int Depth = 0; !Rest.empty();) {
    const StringRef Token = take();
    NamesMpi |= Token == "mpi" || Token == "\"mpi.h\"";
    Depth += int(Token == "(") - int(Token == ")");
    if (Depth == 0)
      break;
  }
  return Name == "__has_include" && NamesMpi;
}

int64_t Evaluator::unary() {
  if (--Steps < 0)
    Rest = {};
  const StringRef Token = take();
  if (Token == "!" || Token == "not")
    return !unary();
  if (Token == "-")
    return -uint64_t(unary());
  if (Token == "~")
    return ~unary();
  if (Token == "+")
    return unary();
  if (Token == "(") {
    const int64_t Value = whole();
    skip(")");
    return Value;
  }
  if (isIdentifier(Token))
    return named(Token);
  uint64_t Number = 0;
  return Token.rtrim("uUlL").getAsInteger(0, Number) ? 0 : Number;
}

bool checkout::holds(ArrayRef<StringRef> Condition, MacroLookup Find) {
  int Steps = 500;
  return Condition.empty() || Evaluator(Condition, Find, Steps).whole() != 0;
}

bool checkout::isChosen(const Branch &Wanted, MacroLookup Find) {
  for (const Branch *Earlier = Wanted.Previous; Earlier;
       Earlier = Earlier->Previous)
    if (holds(Earlier->Condition, Find))
      return false;
  return holds(Wanted.Condition, Find);
}
