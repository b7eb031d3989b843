#include "frontend/flang/Limits.h"
#include "flang/Parser/parse-tree-visitor.h"
#include "flang/Parser/tools.h"
#include "frontend/flang/Chains.h"
#include "frontend/flang/Definitions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mpitc;
using namespace mpitc::fortran;
namespace parser = Fortran::parser;

// At each of these limits, Flang takes a few seconds at most.

/// Of operators and calls. The time grows with the cube.
static constexpr unsigned DeepestExpression = 250;
/// Of modules that pass on all names of the one before. Each use of a name
/// walks the whole chain, and from 100 on, constants lose their values.
static constexpr uint64_t LongestModuleChain = 90;
/// Of types that extend the one before.
static constexpr uint64_t LongestTypeChain = 100;
/// Of a type, with those of its components; an array counts once. Several
/// checks visit them all, for each variable.
static constexpr uint64_t MostComponents = 1'000'000;

namespace {

/// Measures the parse tree.
class Survey {
public:
  // NOLINTBEGIN(readability-identifier-naming): Flang's names
  template <typename T> bool Pre(T &) { return true; }
  template <typename T> void Post(T &) {}
  bool Pre(parser::Expr &X);
  void Post(parser::Expr &X);
  void Post(parser::Module &X);
  void Post(parser::DerivedTypeDef &X);
  void Post(parser::StructureDef &X);
  void Post(parser::Rename::Names &X) {
    Types.add(std::get<0>(X.t).source, {{std::get<1>(X.t).source}});
  }
  // NOLINTEND(readability-identifier-naming)

  Definitions Modules, Extensions, Types;
  std::optional<parser::CharBlock> TooDeep;

private:
  /// Within the outermost expression at hand.
  unsigned Open = 0, Depth = 0, Deepest = 0;
  bool Balances = false;
};

} // namespace

/// Flang folds repeated parentheses into one pair.
static bool addsDepth(const parser::Expr &X) {
  return !std::holds_alternative<parser::Expr::Parentheses>(X.u);
}

bool Survey::Pre(parser::Expr &X) {
  if (Balances)
    balanceChain(X);
  ++Open;
  Depth += addsDepth(X);
  Deepest = std::max(Deepest, Depth);
  return true;
}

void Survey::Post(parser::Expr &X) {
  Depth -= addsDepth(X);
  if (--Open > 0 || std::exchange(Deepest, 0) <= DeepestExpression)
    return;
  if (Balances) {
    TooDeep = TooDeep.value_or(X.source);
    return;
  }
  // Only as a last resort: an overloaded operator may not take the new groups.
  Balances = true;
  parser::Walk(X, *this);
  Balances = false;
}

static bool isPrivateByDefault(const parser::SpecificationPart &X) {
  return llvm::any_of(
      std::get<std::list<parser::DeclarationConstruct>>(X.t),
      [](const parser::DeclarationConstruct &Each) {
        const auto *Access = parser::Unwrap<parser::AccessStmt>(Each);
        return Access && std::get<1>(Access->t).empty() &&
               std::get<0>(Access->t).v == parser::AccessSpec::Kind::Private;
      });
}

void Survey::Post(parser::Module &X) {
  const auto &Declarations = std::get<parser::SpecificationPart>(X.t);
  if (isPrivateByDefault(Declarations))
    return;
  using Use = parser::Statement<Fortran::common::Indirection<parser::UseStmt>>;
  // As each is a definition of its own, the longest chain counts.
  for (const Use &Each : std::get<std::list<Use>>(Declarations.t))
    if (const parser::UseStmt &Used = Each.statement.value();
        std::holds_alternative<std::list<parser::Rename>>(Used.u))
      Modules.add(std::get<0>(X.t).statement.v.source,
                  {{Used.moduleName.source}});
}

static Definitions::Part partOf(const parser::DataComponentDefStmt &X) {
  const auto &[Type, Attributes, Names] = X.t;
  const auto *Derived = parser::Unwrap<parser::DerivedTypeSpec>(Type);
  // The second is for `record /name/`.
  const parser::Name *Of =
      Derived ? &std::get<parser::Name>(Derived->t)
              : parser::Unwrap<parser::Name>(
                    std::get_if<parser::DeclarationTypeSpec::Record>(&Type.u));
  const bool IsPointer =
      llvm::any_of(Attributes, [](const parser::ComponentAttrSpec &Each) {
        return std::holds_alternative<parser::Pointer>(Each.u);
      });
  return {Of && !IsPointer ? Of->source : parser::CharBlock(), Names.size()};
}

template <typename T>
static void addComponents(const std::list<T> &Body, Definitions::Parts &Into) {
  for (const T &Each : Body)
    if (const auto *Data = parser::Unwrap<parser::DataComponentDefStmt>(Each))
      Into.push_back(partOf(*Data));
}

void Survey::Post(parser::DerivedTypeDef &X) {
  const auto &[Attributes, Name, Parameters] = std::get<0>(X.t).statement.t;
  Definitions::Parts Own;
  for (const parser::TypeAttrSpec &Each : Attributes)
    if (const auto *Base =
            std::get_if<parser::TypeAttrSpec::Extends>(&Each.u)) {
      Own.push_back({Base->v.source});
      Extensions.add(Name.source, Own);
    }
  addComponents(std::get<3>(X.t), Own);
  Types.add(Name.source, std::move(Own));
}

void Survey::Post(parser::StructureDef &X) {
  Definitions::Parts Own;
  addComponents(std::get<1>(X.t), Own);
  if (const auto &Name = std::get<0>(std::get<0>(X.t).statement.t))
    Types.add(Name->source, std::move(Own));
}

static Excess tooDeep(parser::CharBlock Where) {
  return {Where, llvm::formatv("an expression nests deeper than the limit of "
                               "{0} operators and calls",
                               DeepestExpression)};
}

std::optional<Excess> fortran::findExcess(parser::CharBlock Cooked) {
  // For each open parenthesis, the calls that are open with it.
  llvm::SmallVector<unsigned> Calls{0};
  char Quote = 0, Last = 0;
  for (const char &Next : Cooked) {
    if (Next == '\n') {
      Calls.truncate(1);
      Quote = 0;
    } else if (Quote) {
      Quote = Next == Quote ? 0 : Quote;
    } else if (Next == '\'' || Next == '"') {
      Quote = Next;
    } else if (Next == '(') {
      Calls.push_back(Calls.back() + parser::IsLegalInIdentifier(Last));
      if (Calls.back() > DeepestExpression)
        return tooDeep(parser::CharBlock(&Next));
    } else if (Next == ')' && Calls.size() > 1) {
      Calls.pop_back();
    }
    Last = Next == ' ' ? Last : Next;
  }
  return std::nullopt;
}

std::optional<Excess>
fortran::fitWithinLimits(llvm::ArrayRef<parser::Program *> Programs) {
  Survey All;
  for (parser::Program *Each : Programs)
    parser::Walk(*Each, All);
  if (All.TooDeep)
    return tooDeep(*All.TooDeep);
  if (const auto Name = All.Modules.firstAbove(LongestModuleChain))
    return Excess{*Name,
                  llvm::formatv("the module '{0}' passes names on through more "
                                "than the limit of {1} modules; break the "
                                "chain with ONLY or PRIVATE",
                                Name->ToString(), LongestModuleChain)};
  if (const auto Name = All.Extensions.firstAbove(LongestTypeChain))
    return Excess{
        *Name,
        llvm::formatv("the type '{0}' has more ancestors than the limit of {1}",
                      Name->ToString(), LongestTypeChain)};
  if (const auto Name = All.Types.firstAbove(MostComponents))
    return Excess{*Name,
                  llvm::formatv("the type '{0}' nests more components than the "
                                "limit of {1:N}",
                                Name->ToString(), MostComponents)};
  return std::nullopt;
}
