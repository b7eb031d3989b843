#include "frontend/flang/read/Passes.h"
#include "flang/Semantics/expression.h"
#include "frontend/flang/translate/Translator.h"

using namespace mpitc;
using namespace mpitc::fortran;
using Fortran::common::Indirection;

// Flang installs no headers for the passes of Semantics::Perform.
// NOLINTBEGIN(readability-identifier-naming): Flang's names
namespace Fortran::parser {
bool CanonicalizeDo(Program &);
} // namespace Fortran::parser
namespace Fortran::semantics {
bool ValidateLabels(SemanticsContext &, const parser::Program &);
bool CanonicalizeOmp(SemanticsContext &, parser::Program &);
bool CanonicalizeCUDA(parser::Program &);
bool ResolveNames(SemanticsContext &, const parser::Program &, Scope &);
bool RewriteParseTree(SemanticsContext &, parser::Program &);
void ComputeOffsets(SemanticsContext &, Scope &);
} // namespace Fortran::semantics
// NOLINTEND(readability-identifier-naming)

void fortran::resolveAsModuleFiles(semantics::SemanticsContext &Context,
                                   parser::Program &Outlines) {
  Context.UseFortranBuiltinsModule();
  semantics::ResolveNames(Context, Outlines, Context.globalScope());
  for (semantics::Scope &Each : Context.globalScope().children())
    if (Each.kind() == semantics::Scope::Kind::Module && Each.symbol())
      Each.symbol()->set(semantics::Symbol::Flag::ModFile);
}

void fortran::resolveProgram(semantics::SemanticsContext &Context,
                             parser::Program &Whole, bool IsIncomplete) {
  Context.UseFortranBuiltinsModule();
  if (semantics::ValidateLabels(Context, Whole) && !IsIncomplete) {
    semantics::Semantics(Context, Whole).Perform();
    return;
  }
  // After an error, Flang's own sequence would stop here. Its last pass would
  // only add the values of DATA statements, and not after an error.
  parser::CanonicalizeDo(Whole);
  semantics::CanonicalizeOmp(Context, Whole);
  semantics::CanonicalizeCUDA(Whole);
  semantics::ResolveNames(Context, Whole, Context.globalScope());
  semantics::RewriteParseTree(Context, Whole);
  semantics::ComputeOffsets(Context, Context.globalScope());
  semantics::ExprChecker(Context).Walk(Whole);
}

static void removeFrom(parser::SpecificationPart &Part,
                       llvm::StringSet<> &Names) {
  std::get<std::list<parser::DeclarationConstruct>>(Part.t).remove_if(
      [&](const parser::DeclarationConstruct &Each) {
        const auto *Specification =
            std::get_if<parser::SpecificationConstruct>(&Each.u);
        const auto *Other =
            Specification
                ? std::get_if<
                      parser::Statement<parser::OtherSpecificationStmt>>(
                      &Specification->u)
                : nullptr;
        if (!Other ||
            !std::holds_alternative<Indirection<parser::EquivalenceStmt>>(
                Other->statement.u))
          return false;
        for (const llvm::StringRef Set :
             splitList(textOf(Other->source).drop_until([](char C) {
               return C == '(';
             })))
          for (const llvm::StringRef Item : splitList(Set.drop_front()))
            for (const llvm::StringRef Name : namesIn(Item.split('(').first))
              Names.insert(Name);
        return true;
      });
}

template <typename T> static void removeFrom(T &, llvm::StringSet<> &);

template <typename T>
static void removeFrom(std::optional<T> &Part, llvm::StringSet<> &Names) {
  if constexpr (llvm::is_one_of<T, parser::ModuleSubprogramPart,
                                parser::InternalSubprogramPart>::value)
    if (Part)
      for (auto &Each : std::get<1>(Part->t))
        removeFrom(Each, Names);
}

template <typename T> static void removeFrom(T &X, llvm::StringSet<> &Names) {
  using namespace parser;
  if constexpr (llvm::is_one_of<T, ProgramUnit, ModuleSubprogram,
                                InternalSubprogram>::value)
    std::visit([&](auto &Held) { removeFrom(Held.value(), Names); }, X.u);
  else if constexpr (llvm::is_one_of<T, MainProgram, Module, Submodule,
                                     BlockData, SubroutineSubprogram,
                                     FunctionSubprogram,
                                     SeparateModuleSubprogram>::value)
    std::apply([&](auto &...Parts) { (removeFrom(Parts, Names), ...); }, X.t);
}

void fortran::removeEquivalences(parser::Program &Whole,
                                 llvm::StringSet<> &Names) {
  for (parser::ProgramUnit &Each : Whole.v)
    removeFrom(Each, Names);
}
