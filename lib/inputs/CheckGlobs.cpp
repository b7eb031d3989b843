#include "inputs/CheckGlobs.h"
#include "clang-tidy/GlobList.h"
#include "diagnostics/Checks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using clang::tidy::GlobList;
using llvm::StringRef;

static bool matchesOurs(const GlobList &Globs) {
  return llvm::any_of(diagnostics::allCheckNames(),
                      [&](StringRef Name) { return Globs.contains(Name); });
}

/// Whether \p Glob names one of clang-tidy's own checks, as `mpi-*` does.
static bool matchesStock(StringRef Glob) {
  // What follows a missing comma is clang-tidy's business.
  const GlobList Alone(Glob.take_until(llvm::isSpace));
  return Alone.contains("mpi-buffer-deref") ||
         Alone.contains("mpi-type-mismatch");
}

std::string inputs::chooseChecks(StringRef Configured, bool Strict) {
  // `-mpi-*` is how projects drop clang-tidy's own checks. It is meant for
  // these only if some of them are then turned on again.
  std::string Own, Doubtful;
  bool Selects = false;
  const GlobList Globs(Configured);
  for (const auto &Glob : Globs.getItems()) {
    if (!Glob.Text.starts_with("mpi-"))
      continue;
    const std::string Text = (Glob.IsPositive ? "," : ",-") + Glob.Text.str();
    if (Glob.Text == "mpi-*") {
      if (Glob.IsPositive)
        Own += ",mpi-datatype-*";
      else
        Doubtful = Text;
    } else if (Glob.IsPositive && matchesOurs(GlobList(Glob.Text))) {
      Selects |= Glob.Text.starts_with("mpi-datatype-");
      Own += std::exchange(Doubtful, "") + Text;
    } else {
      Own += Text;
    }
  }
  return std::string(Selects ? "-*" : "mpi-datatype-*") +
         (Strict ? ",mpi-strict-*" : "") + Own;
}

static std::string noMatchFor(StringRef Glob) {
  return "no check matches '" + Glob.str() + "'; see --list-checks";
}

std::string inputs::findMistakeInConfiguredChecks(StringRef Checks) {
  // A misspelt check that is turned off stays on, which hides nothing.
  const GlobList Given(Checks);
  for (const auto &Glob : Given.getItems())
    if (Glob.IsPositive && Glob.Text.starts_with_insensitive("mpi") &&
        !matchesOurs(GlobList(Glob.Text)) && !matchesStock(Glob.Text))
      return noMatchFor(Glob.Text);
  return {};
}

std::string inputs::findMistakeInChecks(StringRef Checks) {
  const GlobList Given(Checks);
  for (const auto &Glob : Given.getItems())
    if (!Glob.Text.empty() && !matchesOurs(GlobList(Glob.Text)))
      return noMatchFor(Glob.Text);
  return matchesOurs(GlobList("*," + Checks.str()))
             ? ""
             : "--checks turns every check off";
}
