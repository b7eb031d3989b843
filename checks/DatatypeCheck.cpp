#include "DatatypeCheck.h"
#include "rules/Settle.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::checks;

SharedAnalysis::SharedAnalysis(tidy::ClangTidyContext &Context)
    : WrappersOption(
          Context.getOptions().CheckOptions.lookup(mpi::WrappersKey).Value) {
  // --verify-config knows only the options that a check asks for.
  if (llvm::StringSet<> *Known = Context.getOptionsCollector())
    Known->insert(mpi::WrappersKey);
  if (auto Parsed = mpi::parseWrappers(WrappersOption))
    Options.Wrapped = std::move(*Parsed);
  else
    Context.configurationDiag("%0") << toString(Parsed.takeError());
}

void DatatypeCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) {
  Stored[mpi::WrappersKey] = StringRef(Shared->WrappersOption);
}

void DatatypeCheck::registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                                        Preprocessor *) {
  if (!Shared->Parse)
    Shared->Parse.emplace(*PP);
}

void DatatypeCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void DatatypeCheck::check(
    const ast_matchers::MatchFinder::MatchResult &Result) {
  if (!Shared->Unit) {
    Shared->Unit =
        frontend::lowerUnit(*Result.Context, *Shared->Parse, Shared->Options);
    rules::Results All = rules::checkProgram(ir::Program(Shared->Unit.get()));
    Shared->Findings = std::move(All.Findings);
    for (const rules::UnfinishedFunction &F : All.Unfinished)
      configurationDiag("mpi-typecheck: %0") << F.Message;
  }
  for (const rules::Finding &Found : Shared->Findings)
    if (rules::checkName(Found.Of, Found.How) == Name)
      report(Found, *Result.SourceManager);
}

static SourceLocation locate(ir::Span Where, SourceManager &Sources) {
  const OptionalFileEntryRef File =
      Where.File ? Sources.getFileManager().getOptionalFileRef(Where.File->Path)
                 : std::nullopt;
  return File ? Sources.getComposedLoc(Sources.translateFile(*File),
                                       Where.Offset)
              : SourceLocation();
}

void DatatypeCheck::report(rules::Finding Found, SourceManager &Sources) {
  if (Found.Remedy)
    rules::dropKnownEdits(*Found.Remedy, Shared->Edits);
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
  for (const rules::Note &N : Found.Notes)
    diag(locate(N.Where, Sources), "%0", DiagnosticIDs::Note) << N.Text;
  // clang-tidy applies the fix of a note only with --fix-notes.
  if (Found.Remedy && !IsSafe)
    diag(locate(Found.Remedy->place(), Sources), "%0", DiagnosticIDs::Note)
        << Found.Remedy->Description << ArrayRef(Hints);
}
