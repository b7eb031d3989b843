#include "inputs/Settings.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang-tidy/GlobList.h"
#include "frontend/clang/LlvmVersion.h"
#include "mpi/Wrappers.h"
#include "support/Encoding.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SourceMgr.h"

using namespace clang;
using namespace clang::tidy;
using namespace mpitc;
using namespace mpitc::inputs;

/// The globs of the checks to run. Most projects' settings begin with `-*` and
/// know nothing of these checks, which must not turn the command off.
static std::string chooseChecks(StringRef Configured, bool Strict) {
  std::string Own;
  bool Selects = false;
  const GlobList Globs(Configured);
  for (const auto &Glob : Globs.getItems()) {
    if (!Glob.Text.starts_with("mpi-"))
      continue;
    Selects |= Glob.IsPositive && Glob.Text.starts_with("mpi-datatype-");
    Own += (Glob.IsPositive ? "," : ",-") + Glob.Text.str();
  }
  // `mpi-*` is how projects turn on clang-tidy's own two checks.
  for (size_t At; (At = Own.find(",mpi-*")) != std::string::npos;)
    Own.replace(At, strlen(",mpi-*"), ",mpi-datatype-*");
  return std::string(Selects ? "-*" : "mpi-datatype-*") +
         (Strict ? ",mpi-strict-*" : "") + Own;
}

namespace {

class Provider : public FileOptionsProvider {
public:
  Provider(bool Strict, StringRef Checks,
           const ConfigFileHandler::second_type &Read)
      : FileOptionsProvider({}, defaults(), {}), Strict(Strict),
        Checks(Checks) {
    ConfigHandlers.front().second = Read;
  }

  std::vector<OptionsSource> getRawOptions(StringRef File) override {
    // A new context asks without a file, which would read the working
    // directory's.
    if (File.empty())
      return {{defaults(), OptionsSourceTypeDefaultBinary}};
    std::vector<OptionsSource> Sources =
        FileOptionsProvider::getRawOptions(File);
    std::string Configured;
    for (const OptionsSource &Source : Sources)
      Configured += Source.first.Checks.value_or("") + ",";
    Sources.emplace_back().first.Checks =
        "-*," + chooseChecks(Configured, Strict) + "," + Checks;
    return Sources;
  }

private:
  static ClangTidyOptions defaults() {
    ClangTidyOptions Defaults = ClangTidyOptions::getDefaults();
    Defaults.HeaderFilterRegex = ".*";
    return Defaults;
  }

  const bool Strict;
  const std::string Checks;
};

} // namespace

Settings::Settings(bool Strict, StringRef Checks)
    : Ids(llvm::makeIntrusiveRefCnt<DiagnosticIDs>()) {
  auto Read =
      [this](llvm::MemoryBufferRef Text) -> llvm::ErrorOr<ClangTidyOptions> {
    std::string Cause;
    llvm::ErrorOr<ClangTidyOptions> Parsed =
        parseConfigurationWithDiags(Text, [&](const llvm::SMDiagnostic &D) {
          if (Cause.empty())
            Cause = llvm::formatv("{0}:{1}: {2}", Text.getBufferIdentifier(),
                                  D.getLineNo(), D.getMessage());
        });
    if (Parsed)
      return Parsed;
    const StringRef Saved = Text.getBuffer();
    addProblem(llvm::json::isUTF8(Saved) && !Saved.contains('\0')
                   ? Cause
                   : Text.getBufferIdentifier().str() +
                         ": it is not in UTF-8; save it so");
    return ClangTidyOptions();
  };
  Context = std::make_unique<ClangTidyContext>(
      std::make_unique<Provider>(Strict, Checks, Read));
}

Settings::~Settings() = default;

void Settings::addProblem(std::string Text) {
  if (!llvm::is_contained(Problems, Text))
    Problems.push_back(std::move(Text));
}

void Settings::adjust(std::vector<std::string> &Command, StringRef File) {
  const ClangTidyOptions Options = Context->getOptionsForFile(File);
  const std::vector<std::string> Removed = compat::removedArgs(Options);
  llvm::erase_if(Command, [&](const std::string &Word) {
    return &Word != Command.data() && llvm::is_contained(Removed, Word);
  });
  if (const auto &Before = Options.ExtraArgsBefore)
    Command.insert(Command.begin() + 1, Before->begin(), Before->end());
  if (Options.ExtraArgs)
    llvm::append_range(Command, *Options.ExtraArgs);
}

std::string Settings::wrappersFor(StringRef File) {
  std::string Option = Context->getOptionsForFile(File)
                           .CheckOptions.lookup(mpi::WrappersKey)
                           .Value;
  if (llvm::Error Malformed = mpi::parseWrappers(Option).takeError()) {
    addProblem(".clang-tidy: " + toString(std::move(Malformed)));
    return {};
  }
  return Option;
}

bool Settings::isEnabled(StringRef Check, StringRef File) {
  return GlobList(Context->getOptionsForFile(File).Checks.value_or(""))
      .contains(Check);
}

bool Settings::isError(StringRef Check, StringRef File) {
  return GlobList(
             Context->getOptionsForFile(File).WarningsAsErrors.value_or(""))
      .contains(Check);
}

std::string inputs::findMistakeInChecks(StringRef Checks) {
  const std::vector<std::string> Names = rules::allCheckNames();
  auto MatchesAny = [&](const GlobList &Globs) {
    return llvm::any_of(Names, [&](StringRef N) { return Globs.contains(N); });
  };
  const GlobList Given(Checks);
  for (const auto &Glob : Given.getItems())
    if (!Glob.Text.empty() && !MatchesAny(GlobList(Glob.Text)))
      return "no check matches '" + Glob.Text.str() + "'; see --list-checks";
  return MatchesAny(GlobList("*," + Checks.str()))
             ? ""
             : "--checks turns every check off";
}

void Settings::filterUnit(const ir::Unit &Unit, ArrayRef<rules::Finding *> Own,
                          FileStore &Files,
                          llvm::DenseSet<const rules::Finding *> &Shown) {
  IgnoringDiagConsumer Ignored;
  compat::Diagnostics Reported(Ignored, Ids);
  Reported.serve(*Context);
  // A consumer may take its header filters from the file that is then current.
  Context->setCurrentFile(Unit.Path);
  ClangTidyDiagnosticConsumer Consumer(*Context);
  Reported.engine().setClient(&Consumer, /*ShouldOwnClient=*/false);
  FileManager Manager({}, llvm::makeIntrusiveRefCnt<FileView>(Files, "/"));
  SourceManager Sources(Reported.engine(), Manager);

  // clang-tidy tells a header from the main file by its having been included.
  const OptionalFileEntryRef Main = Manager.getOptionalFileRef(Unit.Path);
  if (!Main)
    return;
  auto Open = [&](FileEntryRef File, SourceLocation IncludedAt, bool IsSystem) {
    // To clang-tidy this would be one line, and one NOLINT would hide it all.
    if (const auto Text = Files.read(File.getName());
        Text && hasOnlyCarriageReturns(*Text))
      Sources.overrideFileContents(
          File, llvm::MemoryBuffer::getMemBufferCopy(
                    llvm::join(llvm::split(*Text, '\r'), "\n")));
    return Sources.createFileID(File, IncludedAt,
                                IsSystem ? SrcMgr::C_System : SrcMgr::C_User);
  };
  Sources.setMainFileID(Open(*Main, {}, /*IsSystem=*/false));
  auto Locate = [&](ir::Span Where) {
    const OptionalFileEntryRef File =
        Where.File ? Manager.getOptionalFileRef(Where.File->Path)
                   : std::nullopt;
    if (!File)
      return SourceLocation();
    FileID Id = Sources.translateFile(*File);
    if (Id.isInvalid())
      Id = Open(*File, Sources.getLocForStartOfFile(Sources.getMainFileID()),
                Where.File->IsSystem);
    return Sources.getComposedLoc(Id, Where.Offset);
  };

  Consumer.BeginSourceFile({});
  for (const auto [Position, Found] : llvm::enumerate(Own)) {
    // The message is only there to know the finding again.
    const std::string Name = rules::checkName(Found->Of, Found->How);
    Context->diag(Name, Locate(Found->Where), "%0") << std::to_string(Position);
    for (const rules::Note &N : Found->Notes)
      Context->diag(Name, Locate(N.Where), "note", DiagnosticIDs::Note);
  }
  Consumer.EndSourceFile();

  for (const ClangTidyError &Passed : Consumer.take()) {
    size_t Position = 0;
    if (StringRef(Passed.Message.Message).getAsInteger(10, Position)) {
      addProblem(Passed.Message.FilePath + ": " + Passed.Message.Message);
      continue;
    }
    Own[Position]->IsError = Passed.IsWarningAsError;
    Shown.insert(Own[Position]);
  }
}

void Settings::filter(std::vector<rules::Finding> &Findings,
                      const ir::Program &Whole, FileStore &Files) {
  llvm::DenseMap<const ir::SourceFile *, const ir::Unit *> Owners;
  for (const ir::Unit *U : Whole.units())
    for (const ir::SourceFile &File : U->Files)
      Owners[&File] = U;
  llvm::MapVector<const ir::Unit *, std::vector<rules::Finding *>> ByUnit;
  for (rules::Finding &Found : Findings)
    if (Found.Where.File)
      ByUnit[Owners.lookup(Found.Where.File)].push_back(&Found);

  llvm::DenseSet<const rules::Finding *> Shown;
  for (const auto &[Unit, Own] : ByUnit)
    filterUnit(*Unit, Own, Files, Shown);
  llvm::erase_if(Findings,
                 [&](const rules::Finding &F) { return !Shown.contains(&F); });
}
