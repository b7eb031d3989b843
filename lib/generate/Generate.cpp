#include "generate/Generate.h"
#include "frontend/clang/driver/Compiler.h"
#include "generate/Writers.h"
#include "scan/FortranScan.h"
#include "scan/Scan.h"
#include "support/Encoding.h"
#include "support/Escapes.h"
#include "support/Packing.h"
#include "support/Paths.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::generate;
using namespace mpitc::frontend;
using namespace mpitc::scan;
using inputs::Job;

namespace {

class GeneratingAction : public clang::ASTFrontendAction {
public:
  GeneratingAction(const Compiler &Host, StringRef Record, StringRef File)
      : Host(Host), Record(Record), File(File) {}

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &, StringRef) override {
    return Host.makeConsumer();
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
  const Compiler &Host;
  const StringRef Record, File;
};

} // namespace

static Error unreadable(const Job &In, StringRef Errors) {
  return createStringError(forTerminal(displayed(In.File)) +
                           " does not compile:\n" + Errors.rtrim());
}

static Expected<std::string> generateC(StringRef Record, const Job &In,
                                       FileStore &Files) {
  const Configuration Config = configure(commandOf(In));
  if (!Config.Invocation)
    return unreadable(In, Config.Errors);
  Compiler Clang(Config, In.File, Files);
  GeneratingAction Action(Clang, Record, In.File);
  // Otherwise Clang ignores a #pragma once in the main file.
  Clang.instance().getLangOpts().IsHeaderFile = true;
  if (!Clang.run(Action))
    return unreadable(In, Clang.errors().Text);
  if (!Action.Failure.empty())
    return createStringError(Action.Failure);
  return Action.Text;
}

static Expected<std::string> generateFortran(StringRef Record, const Job &In,
                                             FortranParser &Parser) {
  fortran::DerivedTypes Types;
  const ir::ParsedFile Parsed = Parser.parse(In, /*Callees=*/nullptr, &Types);
  if (!Parsed.Errors.empty())
    return unreadable(In, Parsed.Errors);
  // Flang has made up the kinds that would have come from there.
  if (Parsed.Unit && !Parsed.Unit->Read.AbsentHeaders.empty())
    return unreadable(In, forTerminal(Parsed.Unit->Read.AbsentHeaders.front()) +
                              " was not found");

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
                                                FileStore &Files,
                                                const Workers &Pool) {
  if (const std::string Cause = findUnreadable(In.File, In.IsFortran, Files);
      !Cause.empty())
    return unreadable(In, Cause);
  const std::unique_ptr<FortranParser> Fortran =
      In.IsFortran ? makeFortranParser(In, Neighbours, Files) : nullptr;
  bool Succeeded = false;
  // The code, or else why there is none.
  std::string Text;
  Pool.run(
      {0},
      [&](size_t) {
        Expected<std::string> Code = Fortran
                                         ? generateFortran(Record, In, *Fortran)
                                         : generateC(Record, In, Files);
        return Code ? pack(true, *Code)
                    : pack(false, toString(Code.takeError()));
      },
      [&](size_t, Expected<std::string> Reply) {
        if (Reply)
          unpack(*Reply, Succeeded, Text);
        else
          Text = toString(
              unreadable(In, errorIn(In.File, toString(Reply.takeError()))));
      });
  if (!Succeeded)
    return createStringError(Text);
  return Text;
}
