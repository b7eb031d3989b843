#include "Options.h"
#include "Output.h"
#include "inputs/CheckGlobs.h"
#include "inputs/Targets.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include <deque>

using namespace llvm;
using namespace mpitc;

static constexpr StringLiteral Overview =
    R"(finds MPI datatypes that do not fit their memory

Scans the given C, C++ and Fortran files and folders, or the working directory.
Flags come from a compile database if one lists the files, or follow `--`, or
else are inferred from the checkout.

Exit status: 0 clean; 1 findings; 2 wrong usage, no input, or a call with a
datatype that could not be read.
)";

/// Empty if the options go together.
static std::string findMistake(const Options &Chosen, bool WritesBaseline) {
  const std::pair<bool, StringRef> Rules[] = {
      {Chosen.Fix && Chosen.Diff, "--fix and --diff exclude each other"},
      {!Chosen.Pool.Each.Seconds, "--time-limit must be at least 1"},
      {!Chosen.Pool.Each.Megabytes, "--memory-limit must be at least 1"},
      {Chosen.UnsafeFixes && !Chosen.Fix && !Chosen.Diff,
       "--unsafe-fixes needs --fix or --diff"},
      {Chosen.Diff && Chosen.As != Format::Text,
       "--diff and --format exclude each other"},
      {WritesBaseline &&
           (!Chosen.Baseline.empty() || Chosen.Fix || Chosen.Diff),
       "--write-baseline excludes --baseline, --fix and --diff"},
      {Chosen.Serves && (Chosen.Fix || Chosen.Diff || WritesBaseline ||
                         Chosen.As != Format::Text || !Chosen.Output.empty()),
       "--lsp excludes --fix, --diff, --write-baseline, --format and --output"},
      {Chosen.Generate.empty() && kindOf(Chosen.Output) != FileKind::Other,
       "--output names a source file"},
      {!Chosen.Generate.empty() && Chosen.Asked.Paths.size() != 1,
       "--generate needs a record and one file"},
      {!Chosen.ShowConfig.empty() && Chosen.Asked.Paths.size() != 1,
       "--show-config takes one file"}};
  for (const auto &[IsBroken, Rule] : Rules)
    if (IsBroken)
      return Rule.str();
  if (const std::string &Target = Chosen.Asked.Target;
      !Target.empty() && !inputs::isTriple(Target))
    return "--target=" + Target +
           " names no known processor; try i386-linux-gnu, aarch64-linux-gnu "
           "or x86_64-windows-msvc";
  return inputs::findMistakeInChecks(Chosen.Checks);
}

std::optional<Options> mpitc::parseOptions(ArrayRef<const char *> Words) {
  Options Chosen;
  if (const auto *Dashes =
          find_if(Words, [](StringRef Word) { return Word == "--"; });
      Dashes != Words.end()) {
    Chosen.Asked.Flags.emplace(Dashes + 1, Words.end());
    Words = {Words.begin(), Dashes};
  }

  // LLVM's library has hundreds of options of its own, which mean nothing here.
  StringMap<cl::Option *> Foreign;
  for (const auto &[Name, Option] : cl::getRegisteredOptions())
    if (Name != "help" && Name != "h" && Name != "version")
      Foreign[Name] = Option;
  for (const auto &Entry : Foreign)
    Entry.second->removeArgument();

  cl::OptionCategory Ours("Options");
  const cl::cat In(Ours);
  cl::list<std::string> Paths(cl::Positional, In,
                              cl::desc("[FILE or DIR]... [-- FLAGS]"));
  cl::opt<std::string> Build(
      "p", In, cl::value_desc("BUILD"),
      cl::desc("The folder that holds compile_commands.json"));
  cl::opt<unsigned> WorkerCount(
      "j", cl::Prefix, In, cl::value_desc("N"),
      cl::desc("Worker processes; one for each core by default"));
  cl::opt<unsigned> Seconds(
      "time-limit", In, cl::value_desc("SECONDS"), cl::init(Limits().Seconds),
      cl::desc("CPU time for one step of a parse; 10 by default"));
  cl::opt<unsigned> Megabytes(
      "memory-limit", In, cl::value_desc("MB"), cl::init(Limits().Megabytes),
      cl::desc("Memory for one parse; 4096 by default"));
  cl::list<std::string> Excludes(
      "exclude", In, cl::value_desc("GLOB"),
      cl::desc("Leave out matching files and folders; may be repeated"));
  cl::list<std::string> Checks(
      "checks", In, cl::value_desc("GLOBS"),
      cl::desc("Turn checks on and off, after the Checks of .clang-tidy"));
  cl::opt<Format> As(
      "format", In, cl::desc("How to report"),
      cl::values(
          clEnumValN(Format::Text, "text", "As a compiler does (default)"),
          clEnumValN(Format::Json, "json", "For scripts"),
          clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
          clEnumValN(Format::GitHub, "github", "Annotations of GitHub Actions"),
          clEnumValN(Format::GitLab, "gitlab", "GitLab's code quality report"),
          clEnumValN(Format::Html, "html", "One page to browse")));
  std::string NewBaseline;
  std::deque<cl::opt<std::string, /*ExternalStorage=*/true>> Texts;
  auto Text = [&](StringRef Name, StringRef What, std::string &Value,
                  StringRef Help) {
    Texts.emplace_back(Name, cl::location(Value), In, cl::value_desc(What),
                       cl::desc(Help));
  };
  Text("target", "TRIPLE", Chosen.Asked.Target,
       "Check for another machine, such as i386-linux-gnu or "
       "x86_64-windows-msvc");
  Text("output", "FILE", Chosen.Output, "Write to this file, not to stdout");
  Text("baseline", "FILE", Chosen.Baseline,
       "Report only the findings that this file does not list");
  Text("write-baseline", "FILE", NewBaseline,
       "Accept the present findings, by listing them in this file");
  Text("explain", "CHECK", Chosen.Explain,
       "Print the manual's page on a check");
  Text("generate", "RECORD", Chosen.Generate,
       "Print code that builds the datatype of a record in FILE");
  Text("show-config", "FILE", Chosen.ShowConfig,
       "Print the flags and configurations of a file, with their origins");
  std::deque<cl::opt<bool, /*ExternalStorage=*/true>> Switches;
  auto Switch = [&](StringRef Name, bool &Value, StringRef Help) {
    Switches.emplace_back(Name, cl::location(Value), In, cl::desc(Help));
  };
  Switch("strict", Chosen.Strict,
         "Also report what works here or is often deliberate");
  Switch("all-configurations", Chosen.Asked.AllConfigurations,
         "Check other branches and options even with a database or flags");
  Switch("show-unresolved", Chosen.ShowUnresolved,
         "List the calls that could not be fully checked");
  Switch("show-types", Chosen.ShowTypes,
         "List each datatype with its constructors and bounds");
  Switch("brief", Chosen.Brief, "Leave out the pictures of layouts");
  Switch("list-checks", Chosen.ListChecks,
         "List the checks, and whether each is on here");
  Switch("lsp", Chosen.Serves, "Run as a language server, on stdin and stdout");
  Switch("fix", Chosen.Fix,
         "Apply the fixes that cannot change a correct program");
  Switch("diff", Chosen.Diff,
         "Print the fixes as a patch in place of the findings");
  Switch("unsafe-fixes", Chosen.UnsafeFixes,
         "With --fix or --diff, take the other fixes too");
  Switch("no-cache", Chosen.NoCache, "Neither read nor write the cache");
  Switch("no-shortcuts", Chosen.NoShortcuts, "Parse every file in full");
  Switch("dump-ir", Chosen.DumpIr,
         "Print the functions as the analysis sees them, to stderr");
  Switch("dump-facts", Chosen.DumpFacts,
         "Print what is known at each MPI call on each path, to stderr");
  Switch("stats", Chosen.Stats, "Print the time of each phase, to stderr");
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "mpi-typecheck " MPITC_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(Words.size(), Words.data(), Overview,
                                   &errs()))
    return std::nullopt;

  Chosen.Asked.Paths.assign(Paths.begin(), Paths.end());
  if (!Chosen.ShowConfig.empty())
    Chosen.Asked.Paths.push_back(Chosen.ShowConfig);
  Chosen.Asked.Excludes.assign(Excludes.begin(), Excludes.end());
  Chosen.Asked.Build = Build.getValue();
  Chosen.Pool = {WorkerCount, {Seconds, Megabytes}};
  Chosen.Checks = join(Checks, ",");
  Chosen.As = As;

  std::string Mistake = findMistake(Chosen, !NewBaseline.empty());
  for (const auto &Option : Texts)
    if (Option.getNumOccurrences() && Option.getValue().empty())
      Mistake = "--" + Option.ArgStr.str() + " needs a value";
  if (!Mistake.empty()) {
    say("error: " + Mistake);
    return std::nullopt;
  }
  Chosen.WritesBaseline = !NewBaseline.empty();
  if (Chosen.WritesBaseline)
    Chosen.Baseline = NewBaseline;
  return Chosen;
}
