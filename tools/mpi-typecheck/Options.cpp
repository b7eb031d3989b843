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
static std::string findMistake(const Options &Given, bool WritesBaseline) {
  const std::pair<bool, StringRef> Rules[] = {
      {Given.Fix && Given.Diff, "--fix and --diff exclude each other"},
      {!Given.Pool.Each.Seconds, "--time-limit must be at least 1"},
      {!Given.Pool.Each.Megabytes, "--memory-limit must be at least 1"},
      {Given.UnsafeFixes && !Given.Fix && !Given.Diff,
       "--unsafe-fixes needs --fix or --diff"},
      {Given.Diff && Given.As != Format::Text,
       "--diff and --format exclude each other"},
      {WritesBaseline && (!Given.Baseline.empty() || Given.Fix || Given.Diff),
       "--write-baseline excludes --baseline, --fix and --diff"},
      {Given.Generate.empty() && kindOf(Given.Output) != FileKind::Other,
       "--output names a source file"},
      {!Given.Generate.empty() && Given.Asked.Paths.size() != 1,
       "--generate needs a record and one file"},
      {!Given.ShowConfig.empty() && Given.Asked.Paths.size() != 1,
       "--show-config takes one file"}};
  for (const auto &[IsBroken, Rule] : Rules)
    if (IsBroken)
      return Rule.str();
  if (const std::string &Target = Given.Asked.Target;
      !Target.empty() && !inputs::isTriple(Target))
    return "--target=" + Target +
           " names no known processor; try i386-linux-gnu, aarch64-linux-gnu "
           "or x86_64-windows-msvc";
  return inputs::findMistakeInChecks(Given.Checks);
}

std::optional<Options> mpitc::parseOptions(ArrayRef<const char *> Words) {
  Options Given;
  if (const auto *Dashes =
          find_if(Words, [](StringRef Word) { return Word == "--"; });
      Dashes != Words.end()) {
    Given.Asked.Flags.emplace(Dashes + 1, Words.end());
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
          clEnumValN(Format::GitLab, "gitlab",
                     "GitLab's code quality report")));
  std::string NewBaseline;
  std::deque<cl::opt<std::string, /*ExternalStorage=*/true>> Texts;
  auto Text = [&](StringRef Name, StringRef What, std::string &Value,
                  StringRef Help) {
    Texts.emplace_back(Name, cl::location(Value), In, cl::value_desc(What),
                       cl::desc(Help));
  };
  Text("target", "TRIPLE", Given.Asked.Target,
       "Check for another machine, such as i386-linux-gnu or "
       "x86_64-windows-msvc");
  Text("output", "FILE", Given.Output, "Write to this file, not to stdout");
  Text("baseline", "FILE", Given.Baseline,
       "Report only the findings that this file does not list");
  Text("write-baseline", "FILE", NewBaseline,
       "Accept the present findings, by listing them in this file");
  Text("explain", "CHECK", Given.Explain, "Print the manual's page on a check");
  Text("generate", "RECORD", Given.Generate,
       "Print code that builds the datatype of a record in FILE");
  Text("show-config", "FILE", Given.ShowConfig,
       "Print the flags and configurations of a file, with their origins");
  std::deque<cl::opt<bool, /*ExternalStorage=*/true>> Switches;
  auto Switch = [&](StringRef Name, bool &Value, StringRef Help) {
    Switches.emplace_back(Name, cl::location(Value), In, cl::desc(Help));
  };
  Switch("strict", Given.Strict,
         "Also report what works here or is often deliberate");
  Switch("all-configurations", Given.Asked.AllConfigurations,
         "Check other branches and options even with a database or flags");
  Switch("show-unresolved", Given.ShowUnresolved,
         "List the calls that could not be fully checked");
  Switch("show-types", Given.ShowTypes,
         "List each datatype with its constructors and bounds");
  Switch("brief", Given.Brief, "Leave out the pictures of layouts");
  Switch("list-checks", Given.ListChecks,
         "List the checks, and whether each is on here");
  Switch("fix", Given.Fix,
         "Apply the fixes that cannot change a correct program");
  Switch("diff", Given.Diff,
         "Print the fixes as a patch in place of the findings");
  Switch("unsafe-fixes", Given.UnsafeFixes,
         "With --fix or --diff, take the other fixes too");
  Switch("no-cache", Given.NoCache, "Neither read nor write the cache");
  Switch("no-shortcuts", Given.NoShortcuts, "Parse every file in full");
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "mpi-typecheck " MPITC_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(Words.size(), Words.data(), Overview,
                                   &errs()))
    return std::nullopt;

  Given.Asked.Paths.assign(Paths.begin(), Paths.end());
  if (!Given.ShowConfig.empty())
    Given.Asked.Paths.push_back(Given.ShowConfig);
  Given.Asked.Excludes.assign(Excludes.begin(), Excludes.end());
  Given.Asked.Build = Build.getValue();
  Given.Pool = {WorkerCount, {Seconds, Megabytes}};
  Given.Checks = join(Checks, ",");
  Given.As = As;

  std::string Mistake = findMistake(Given, !NewBaseline.empty());
  for (const auto &Option : Texts)
    if (Option.getNumOccurrences() && Option.getValue().empty())
      Mistake = "--" + Option.ArgStr.str() + " needs a value";
  if (!Mistake.empty()) {
    say("error: " + Mistake);
    return std::nullopt;
  }
  Given.WritesBaseline = !NewBaseline.empty();
  if (Given.WritesBaseline)
    Given.Baseline = NewBaseline;
  return Given;
}
