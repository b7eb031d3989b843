#include "report/Summary.h"
#include "diagnostics/Phrases.h"
#include "flow/domain/Budgets.h"
#include "support/Escapes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using diagnostics::counted;
using scan::ScannedFile;

static std::string nameFirstFew(ArrayRef<std::string> Names) {
  constexpr size_t Shown = 8;
  return join(Names.take_front(Shown), ", ") +
         (Names.size() > Shown
              ? formatv(" and {0} more", Names.size() - Shown).str()
              : "");
}

std::string report::nameLeavingMacros(const scan::Account &Taken) {
  std::set<std::pair<int64_t, StringRef>> Ranked;
  for (const auto &[Macros, Calls] : Taken.LeftOut)
    Ranked.emplace(-std::ssize(Calls), Macros);
  SmallVector<std::string> Names;
  for (const auto &[Count, Macros] : Ranked)
    Names.push_back(formatv("{0} ({1})", Macros, -Count));
  return nameFirstFew(Names);
}

static void printRemarks(const scan::Variation &Varied,
                         const scan::Account &Taken, raw_ostream &Out) {
  auto Say = [&](const std::string &Line) {
    Out << "mpi-typecheck: " << forTerminal(Line) << '\n';
  };
  if (!Taken.HarmlessHeaders.empty())
    Say("not found, but no call depends on them: " +
        nameFirstFew(to_vector(Taken.HarmlessHeaders)) +
        (Taken.Advice.empty() ? "" : "; " + Taken.Advice));
  if (const size_t Count = Taken.HarmlessErrors.size()) {
    const auto [Place, Message] =
        StringRef(*Taken.HarmlessErrors.begin()).split("error: ");
    Say(formatv("some code does not compile, but no call depends on it: "
                "{0}{1}{2}",
                Place == "mpi-typecheck: " ? "" : Place, Message,
                Count > 1 ? formatv(", and {0} more", Count - 1).str() : ""));
  }
  if (!Taken.LeftOut.empty())
    Say("calls are left out by " + nameLeavingMacros(Taken));
  if (Varied.Plan.Dropped)
    Say(formatv(
        "to stay within its budgets, the scan left out {0} (the limits "
        "are {1} for the branches of a source, {2} in all, and {3} that "
        "change the types of many files)",
        counted(Varied.Plan.Dropped, "configuration"),
        scan::budget::BranchesOfSource, scan::budget::Branches,
        scan::budget::TypeOptions));
}

void report::printSummary(ArrayRef<ScannedFile> Scanned, size_t Failures,
                          const scan::Variation &Varied,
                          const scan::Account &Taken, raw_ostream &Out) {
  const diagnostics::Results &Checked = Varied.Checked;
  if (any_of(Scanned, std::mem_fn(&ScannedFile::LacksMpi)))
    Out << "mpi-typecheck: " << StandInRemark << '\n';
  printRemarks(Varied, Taken, Out);
  if (Checked.MergedPaths || Checked.CalleesAlone)
    Out << formatv("mpi-typecheck: to stay within its budgets, the analysis "
                   "merged {0} and "
                   "checked {1} without their callers (the limits are {2} "
                   "paths, {3} nested calls and {4:N} steps for a call)\n",
                   counted(Checked.MergedPaths, "path"),
                   counted(Checked.CalleesAlone, "function"),
                   flow::budget::Paths, flow::budget::CallDepth,
                   flow::budget::CallSteps);

  auto From = [&](ScannedFile::Source Which) {
    return size_t(count_if(
        Scanned, [&](const ScannedFile &F) { return F.From == Which; }));
  };
  SmallVector<std::string, 3> Details;
  for (const auto &[Count, What] :
       {std::pair(Failures, "not fully analysed"),
        {From(ScannedFile::Source::Skipped), "cannot reach a datatype"},
        {From(ScannedFile::Source::Cached), "cached"}})
    if (Count)
      Details.push_back(formatv("{0} {1}", Count, What));
  Out << formatv(
      "mpi-typecheck: {0} in {1}{2}; {3} with a datatype, {4} fully resolved",
      counted(Checked.Findings.size(), "finding"),
      counted(Scanned.size(), "file"),
      Details.empty() ? "" : " (" + join(Details, ", ") + ")",
      counted(Taken.Calls, "MPI call"), Taken.Resolved);
  for (const auto &[Count, What] :
       {std::pair(Taken.Calls - Taken.Resolved, ", {0} unresolved"),
        {Taken.leftOut(), "; {0} more left out by macros"},
        {Taken.unread(), "; {0} more unread"},
        {Varied.Configurations ? Varied.Configurations + 1 : 0,
         "; {0} configurations"}})
    if (Count)
      Out << formatv(What, Count);
  Out << '\n';
}
