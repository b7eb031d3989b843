#include "DatatypeCheck.h"
#include "TidyFilters.h"
#include "models/Options.h"
#include "rules/Run.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::checks;

SharedAnalysis::SharedAnalysis(tidy::ClangTidyContext &Context)
    : Context(Context),
      ModelsOption(
          Context.getOptions().CheckOptions.lookup(models::ModelsKey).Value),
      WrappersOption(
          Context.getOptions().CheckOptions.lookup(models::WrappersKey).Value) {
  // --verify-config knows only the options that a check asks for.
  if (llvm::StringSet<> *Known = Context.getOptionsCollector())
    for (const StringRef Key : {models::ModelsKey, models::WrappersKey})
      Known->insert(Key);
  if (auto Parsed = models::combineOptions(ModelsOption, WrappersOption))
    Options.UserModels = cantFail(models::parseModels(*Parsed));
  else
    Context.configurationDiag("%0") << toString(Parsed.takeError());
  for (const StringRef Key : Context.getOptions().CheckOptions.keys())
    if (const std::string Mistake = models::findMistakeInOptionName(Key);
        !Mistake.empty())
      Context.configurationDiag("%0") << Mistake;
}

void DatatypeCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) {
  Stored[models::ModelsKey] = StringRef(Shared->ModelsOption);
  Stored[models::WrappersKey] = StringRef(Shared->WrappersOption);
}

void DatatypeCheck::registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                                        Preprocessor *) {
  if (!Shared->Parse)
    Shared->Parse.emplace(*PP, frontend::ParseWatcher::Options());
}

void DatatypeCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void DatatypeCheck::check(
    const ast_matchers::MatchFinder::MatchResult &Result) {
  if (!Shared->Unit) {
    Shared->Unit =
        frontend::lowerUnit(*Result.Context, *Shared->Parse, Shared->Options);
    diagnostics::Results All =
        rules::checkProgram(ir::Program(Shared->Unit.get()));
    TidyFilters User(Shared->Context, *Result.SourceManager);
    Shared->Findings = selectFindings(std::move(All.Findings), User);
    for (const diagnostics::UnfinishedFunction &F : All.Unfinished)
      configurationDiag("mpi-typecheck: %0") << F.Message;
  }
  for (const diagnostics::Finding &Found : Shared->Findings)
    if (diagnostics::checkName(Found.Check, Found.Severity) == Name)
      report(Found, *Result.SourceManager);
}

void DatatypeCheck::report(diagnostics::Finding Found, SourceManager &Sources) {
  if (Found.Remedy)
    diagnostics::dropKnownEdits(*Found.Remedy, Shared->Edits);
  if (Found.Remedy && Found.Remedy->Edits.empty())
    Found.Remedy.reset();
  SmallVector<FixItHint, 4> Hints;
  if (Found.Remedy)
    for (const ir::Edit &E : Found.Remedy->Edits)
      Hints.push_back(FixItHint::CreateReplacement(
          CharSourceRange::getCharRange(locate(E.Replaced, Sources),
                                        locate(E.Replaced.end(), Sources)),
          E.Text));
  const bool IsSafe = Found.Remedy && Found.Remedy->IsSafe;

  diag(locate(Found.Where, Sources), "%0")
      << Found.Message << (IsSafe ? ArrayRef(Hints) : ArrayRef<FixItHint>());
  for (const diagnostics::Note &N : Found.Notes)
    diag(locate(N.Where, Sources), "%0", DiagnosticIDs::Note) << N.Text;
  // clang-tidy applies the fix of a note only with --fix-notes.
  if (Found.Remedy && !IsSafe)
    diag(locate(Found.Remedy->place(), Sources), "%0", DiagnosticIDs::Note)
        << Found.Remedy->Description << ArrayRef(Hints);
}
