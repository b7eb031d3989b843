#include "inputs/Settings.h"
#include "clang-tidy/GlobList.h"
#include "diagnostics/Checks.h"
#include "frontend/clang/Suppressions.h"
#include "inputs/CheckGlobs.h"
#include "models/Options.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace clang;
using namespace clang::tidy;
using namespace mpitc;
using namespace mpitc::inputs;

class Settings::Provider : public FileOptionsProvider {
public:
  Provider(bool Strict, StringRef Checks, Settings &Owner)
      : FileOptionsProvider({}, defaults(), {}), Strict(Strict),
        Checks(Checks) {
    ConfigHandlers.front().second = [&Owner](llvm::MemoryBufferRef Text) {
      return read(Text, Owner);
    };
  }

  std::vector<OptionsSource> getRawOptions(StringRef File) override {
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
  static ClangTidyOptions read(llvm::MemoryBufferRef Saved, Settings &Owner);

  const bool Strict;
  const std::string Checks;
};

struct Settings::OfFile {
  explicit OfFile(ClangTidyOptions Read)
      : Options(std::move(Read)), Enabled(Options.Checks.value_or("")),
        Errors(Options.WarningsAsErrors.value_or("")) {}

  const ClangTidyOptions Options;
  const CachedGlobList Enabled, Errors;
};

/// Up to release 17, --dump-config wrote a key that later ones refuse.
static std::string withoutObsoleteKeys(StringRef Text) {
  static const llvm::Regex Obsolete(
      R"(["']?AnalyzeTemporaryDtors["']? *: *["'a-zA-Z0-9]* *,?)");
  return Obsolete.sub("", Text);
}

ClangTidyOptions Settings::Provider::read(llvm::MemoryBufferRef Saved,
                                          Settings &Owner) {
  const StringRef Path = Saved.getBufferIdentifier();
  const std::string Text = withoutObsoleteKeys(Saved.getBuffer());
  std::string Cause;
  const llvm::ErrorOr<ClangTidyOptions> Parsed = parseConfigurationWithDiags(
      {Text, Path}, [&](const llvm::SMDiagnostic &D) {
        if (Cause.empty())
          Cause = llvm::formatv("{0}:{1}: {2}", Path, D.getLineNo(),
                                D.getMessage());
      });
  if (!Parsed) {
    Owner.addProblem(llvm::json::isUTF8(Text) && !StringRef(Text).contains('\0')
                         ? Cause
                         : Path.str() + ": it is not in UTF-8; save it so");
    return {};
  }
  std::vector<std::string> Mistakes{
      findMistakeInConfiguredChecks(Parsed->Checks.value_or(""))};
  for (const StringRef Key : Parsed->CheckOptions.keys())
    Mistakes.push_back(models::findMistakeInOptionName(Key));
  llvm::sort(Mistakes);
  for (const std::string &Mistake : Mistakes)
    if (!Mistake.empty())
      Owner.addProblem(Path.str() + ": " + Mistake);
  return *Parsed;
}

Settings::Settings(bool Strict, StringRef Checks)
    : Files(std::make_unique<Provider>(Strict, Checks, *this)) {}

Settings::~Settings() = default;

Settings::OfFile &Settings::of(StringRef File) {
  std::unique_ptr<OfFile> &Known = ByFolder[llvm::sys::path::parent_path(File)];
  if (!Known)
    Known = std::make_unique<OfFile>(Files->getOptions(File));
  return *Known;
}

void Settings::addProblem(std::string Text) {
  if (!llvm::is_contained(Problems, Text))
    Problems.push_back(std::move(Text));
}

void Settings::useLeniently(llvm::function_ref<void()> Use) {
  const size_t Known = Problems.size();
  Use();
  Problems.resize(Known);
}

void Settings::adjust(std::vector<std::string> &Command, StringRef File) {
  const ClangTidyOptions &Options = of(File).Options;
  const std::vector<std::string> Removed = compat::removedArgs(Options);
  llvm::erase_if(Command, [&](const std::string &Word) {
    return &Word != Command.data() && llvm::is_contained(Removed, Word);
  });
  if (const auto &Before = Options.ExtraArgsBefore)
    Command.insert(Command.begin() + 1, Before->begin(), Before->end());
  if (Options.ExtraArgs)
    llvm::append_range(Command, *Options.ExtraArgs);
}

std::string Settings::modelsFor(StringRef File) {
  const ClangTidyOptions::OptionMap &Options = of(File).Options.CheckOptions;
  std::string Yaml;
  if (llvm::Error Malformed =
          models::combineOptions(Options.lookup(models::ModelsKey).Value,
                                 Options.lookup(models::WrappersKey).Value)
              .moveInto(Yaml))
    addProblem(".clang-tidy: " + toString(std::move(Malformed)));
  return Yaml;
}

bool Settings::isEnabled(StringRef Check, StringRef File) {
  return of(File).Enabled.contains(Check);
}

bool Settings::enablesAnyCheck(StringRef File) {
  return llvm::any_of(diagnostics::allCheckNames(),
                      [&](StringRef Check) { return isEnabled(Check, File); });
}

bool Settings::isError(StringRef Check, StringRef File) {
  return of(File).Errors.contains(Check);
}

bool Settings::showsHeader(StringRef Header, bool IsSystem, StringRef File) {
  return mpitc::frontend::showsHeader(of(File).Options, Header, IsSystem);
}
