#include "frontend/flang/read/Chains.h"
#include "flang/Parser/parse-tree-visitor.h"
#include "llvm/ADT/ArrayRef.h"

using namespace mpitc;
using Fortran::parser::CharBlock;
using Fortran::parser::Expr;

/// More than the depth of any balanced chain, so that none is balanced twice.
static constexpr size_t LongestKept = 32;
/// Of operators and calls.
static constexpr unsigned DeepestKept = 250;

namespace {

struct Term {
  Expr *Node = nullptr;
  bool IsInverted = false;
};

} // namespace

/// The value of the \p Terms, or its inverse if the first of them is inverted.
template <typename Operator, typename Inverse>
static Expr joined(llvm::ArrayRef<Term> Terms) {
  if (Terms.size() == 1)
    return std::move(*Terms[0].Node);
  const CharBlock Text(Terms.front().Node->source.begin(),
                       Terms.back().Node->source.end());
  const size_t Half = Terms.size() / 2;
  Expr Left = joined<Operator, Inverse>(Terms.take_front(Half));
  Expr Right = joined<Operator, Inverse>(Terms.drop_front(Half));
  Expr Result = Terms[0].IsInverted == Terms[Half].IsInverted
                    ? Expr(Operator(std::move(Left), std::move(Right)))
                    : Expr(Inverse(std::move(Left), std::move(Right)));
  Result.source = Text;
  return Result;
}

template <typename Operator, typename Inverse = Operator>
static void balance(Expr &X) {
  std::vector<Term> Terms;
  Expr *Rest = &X;
  while (true) {
    Expr::IntrinsicBinary *Link = std::get_if<Operator>(&Rest->u);
    const bool IsInverted = !Link;
    if (!Link)
      Link = std::get_if<Inverse>(&Rest->u);
    if (!Link)
      break;
    Terms.push_back({&std::get<1>(Link->t).value(), IsInverted});
    Rest = &std::get<0>(Link->t).value();
  }
  if (Terms.size() < LongestKept)
    return;
  Terms.push_back({Rest});
  std::reverse(Terms.begin(), Terms.end());
  X = joined<Operator, Inverse>(Terms);
}

static void balanceChain(Expr &X) {
  balance<Expr::Add, Expr::Subtract>(X);
  // An integer division rounds, so it is no inverse.
  balance<Expr::Multiply>(X);
  balance<Expr::Concat>(X);
  balance<Expr::AND>(X);
  balance<Expr::OR>(X);
}

/// Flang folds repeated parentheses into one pair.
static bool addsDepth(const Expr &X) {
  return !std::holds_alternative<Expr::Parentheses>(X.u);
}

namespace {

class Balancer {
public:
  // NOLINTBEGIN(readability-identifier-naming): Flang's names
  template <typename T> bool Pre(T &) { return true; }
  template <typename T> void Post(T &) {}
  bool Pre(Expr &X) {
    if (Balances)
      balanceChain(X);
    ++Open;
    Depth += addsDepth(X);
    Deepest = std::max(Deepest, Depth);
    return true;
  }
  void Post(Expr &X) {
    Depth -= addsDepth(X);
    if (--Open > 0 || std::exchange(Deepest, 0) <= DeepestKept || Balances)
      return;
    // Only as a last resort: an overloaded operator may not take the new
    // groups.
    Balances = true;
    Fortran::parser::Walk(X, *this);
    Balances = false;
  }
  // NOLINTEND(readability-identifier-naming)

private:
  /// Within the outermost expression at hand.
  unsigned Open = 0, Depth = 0, Deepest = 0;
  bool Balances = false;
};

} // namespace

void fortran::balanceDeepExpressions(Fortran::parser::Program &Whole) {
  Balancer Visitor;
  Fortran::parser::Walk(Whole, Visitor);
}
