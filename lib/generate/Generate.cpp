#include "generate/Generate.h"
#include "generate/Writers.h"
#include "project/Compiler.h"
#include "project/FortranScan.h"
#include "project/Paths.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::generate;
using namespace mpitc::project;

namespace {

class GeneratingAction : public clang::ASTFrontendAction {
public:
  GeneratingAction(StringRef Record, StringRef File)
      : Record(Record), File(File) {}

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &, StringRef) override {
    return std::make_unique<clang::ASTConsumer>();
  }
  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    clang::CompilerInstance &Clang = getCompilerInstance();
    if (Clang.getDiagnostics().hasErrorOccurred())
      return;
    auto Records = describeRecord(Clang.getSema(), Record);
    if (!Records) {
      Failure = toString(Records.takeError());
      return;
    }
    const clang::SourceManager &Sources = Clang.getSourceManager();
    const bool IsGuarded =
        Clang.getPreprocessor()
            .getHeaderSearchInfo()
            .isFileMultipleIncludeGuarded(
                *Sources.getFileEntryRefForID(Sources.getMainFileID()));
    Text = writeC(*Records, {.File = sys::path::filename(File).str(),
                             .IsCxx = bool(Clang.getLangOpts().CPlusPlus),
                             .IsIncludable = IsGuarded &&
                                             kindOf(File) == FileKind::Header});
  }

  std::string Text, Failure;

private:
  const StringRef Record, File;
};

} // namespace

static Error unreadable(const Job &In, StringRef Errors) {
  return createStringError(displayed(In.File) + " does not compile:\n" +
                           Errors.rtrim());
}

static Expected<std::string> generateC(StringRef Record, const Job &In,
                                       FileStore &Files) {
  const Configuration Config = configure(In);
  if (!Config.Invocation)
    return unreadable(In, Config.Errors);
  GeneratingAction Action(Record, In.File);
  std::string Errors;
  if (!runSafely([&] {
        Compiler Clang(Config, In.File, Files);
        // Otherwise Clang ignores a #pragma once in the main file.
        Clang.instance().getLangOpts().IsHeaderFile = true;
        Clang.run(Action);
        Errors = Clang.errors();
      }))
    return unreadable(In, crashed().Errors);
  if (!Errors.empty())
    return unreadable(In, Errors);
  if (!Action.Failure.empty())
    return createStringError(Action.Failure);
  return Action.Text;
}

static Expected<std::string> generateFortran(StringRef Record, const Job &In,
                                             ArrayRef<Job> Neighbours,
                                             FileStore &Files) {
  fortran::DerivedTypes Types;
  const ParsedFile Parsed =
      makeFortranParser(In, Neighbours, Files)->parse(In, &Types);
  if (!Parsed.Errors.empty())
    return unreadable(In, Parsed.Errors);

  const fortran::DerivedType *Found = nullptr;
  std::vector<std::string> Meanings;
  for (const fortran::DerivedType &T : Types)
    if (const std::string Full = T.Module + "::" + T.Name;
        T.IsOwn && is_contained({T.Name, Full}, Record.lower())) {
      Found = &T;
      Meanings.push_back("'" + Full + "'");
    }
  if (!Found)
    return createStringError("'" + Record +
                             "' names no derived type in a module of " +
                             displayed(In.File));
  if (Meanings.size() > 1)
    return createStringError("'" + Record + "' is ambiguous; write " +
                             join(Meanings, " or "));
  return writeFortran(*Found);
}

Expected<std::string> generate::generateBuilder(StringRef Record, const Job &In,
                                                ArrayRef<Job> Neighbours,
                                                FileStore &Files) {
  return In.IsFortran ? generateFortran(Record, In, Neighbours, Files)
                      : generateC(Record, In, Files);
}
