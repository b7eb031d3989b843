#include "Options.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace mpitc;

static constexpr StringLiteral Overview =
    R"(finds MPI datatypes that do not fit their memory

Scans the given C, C++ and Fortran files and folders, or the working directory.
Flags come from a compile database if one lists the files, or else follow `--`.

Exit status: 0 clean; 1 findings; 2 wrong usage, no input, or a file that could
not be fully analysed.
)";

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
  cl::opt<unsigned> Threads("j", cl::Prefix, In, cl::value_desc("N"),
                            cl::desc("Threads; one for each core by default"));
  cl::list<std::string> Excludes(
      "exclude", In, cl::value_desc("GLOB"),
      cl::desc("Leave out matching files and folders; may be repeated"));
  std::deque<cl::opt<bool, /*ExternalStorage=*/true>> Switches;
  auto Switch = [&](StringRef Name, bool &Value, StringRef Help) {
    Switches.emplace_back(Name, cl::location(Value), In, cl::desc(Help));
  };
  Switch("strict", Given.Strict,
         "Also report what works here or is often deliberate");
  Switch("show-unresolved", Given.ShowUnresolved,
         "List the calls that could not be fully checked");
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

  if (Given.Fix && Given.Diff) {
    errs() << "mpi-typecheck: error: --fix and --diff exclude each other\n";
    return std::nullopt;
  }
  if (Given.UnsafeFixes && !Given.Fix && !Given.Diff) {
    errs() << "mpi-typecheck: error: --unsafe-fixes needs --fix or --diff\n";
    return std::nullopt;
  }
  Given.Asked.Paths.assign(Paths.begin(), Paths.end());
  Given.Asked.Excludes.assign(Excludes.begin(), Excludes.end());
  Given.Asked.Build = Build.getValue();
  Given.Threads = Threads.getValue();
  return Given;
}
