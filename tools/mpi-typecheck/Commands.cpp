// The commands that write no report.

#include "Commands.h"
#include "Output.h"
#include "diagnostics/Checks.h"
#include "generate/Generate.h"
#include "report/Configurations.h"
#include "report/Manual.h"
#include "scan/DefaultKinds.h"
#include "server/Server.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;

static ExitStatus fail(const Twine &Cause) {
  errs() << "mpi-typecheck: error: " << forTerminal(Cause.str(), "\n") << '\n';
  return ExitStatus::Failed;
}

static ExitStatus statusOf(Error Failed) {
  return Failed ? fail(toString(std::move(Failed))) : ExitStatus::Clean;
}

ExitStatus mpitc::serveEditor(const Options &Chosen, StringRef Tool) {
  std::optional<scan::Cache> Stored;
  if (!Chosen.NoCache)
    Stored.emplace(Tool);
  Expected<bool> WasShutDown =
      server::serve({Chosen.Asked,
                     Chosen.Strict,
                     Chosen.Checks,
                     Chosen.Baseline,
                     {.Pool = Chosen.Pool,
                      .TakesShortcuts = !Chosen.NoShortcuts,
                      .Stored = Stored ? &*Stored : nullptr}});
  if (!WasShutDown)
    return statusOf(WasShutDown.takeError());
  // The protocol asks for 1 after an exit without a shutdown.
  return ExitStatus(*WasShutDown ? 0 : 1);
}

ExitStatus mpitc::listChecks(const Options &Chosen) {
  inputs::Settings Configured(Chosen.Strict, Chosen.Checks);
  // Settings are looked up from a file's folder.
  const std::string Here = resolve("file");
  auto List = [&](raw_ostream &Out) {
    for (const std::string &Name : diagnostics::allCheckNames())
      Out << formatv("{0,-32}  {1,-3}  {2}\n", Name,
                     Configured.isEnabled(Name, Here) ? "on" : "off",
                     report::findPage(Name)->Summary);
  };
  if (Error Failed = writeStdout(List))
    return statusOf(std::move(Failed));
  return Configured.problems().empty()
             ? ExitStatus::Clean
             : fail(forTerminal(Configured.problems().front()));
}

ExitStatus mpitc::explain(StringRef Check) {
  const std::optional<report::CheckPage> Page = report::findPage(Check);
  if (!Page)
    return fail("no check is named '" + Check + "'; see --list-checks");
  return statusOf(writeStdout([&](raw_ostream &Out) { Out << Page->Text; }));
}

/// Empty if there is none.
static std::string firstProblem(const inputs::Inputs &Chosen,
                                const inputs::Settings &Configured) {
  return forTerminal(!Chosen.Errors.empty() ? Chosen.Errors.front()
                     : !Configured.problems().empty()
                         ? Configured.problems().front()
                         : "");
}

ExitStatus mpitc::showConfig(const Options &Settings) {
  inputs::Settings Configured(Settings.Strict);
  inputs::Inputs Chosen = inputs::chooseInputs(Settings.Asked, Configured);
  if (const std::string Problem = firstProblem(Chosen, Configured);
      !Problem.empty())
    return fail(Problem);
  // Only a parse tells which branches are left, and which types the calls use.
  FileStore Files;
  const scan::ScanOptions Options{.Pool = Settings.Pool,
                                  .Neighbours = Chosen.Neighbours};
  const scan::Analysis Base =
      scan::analyseWithLikeliestKinds(Chosen, Files, Options, [&] {
        return scan::analyse(Chosen.Jobs, Files, Options);
      });
  const scan::VariantPlan Plan = scan::planVariants(Chosen, Base, Files);
  return statusOf(writeOutput(Settings, Chosen.Jobs, [&](raw_ostream &Out) {
    report::printConfigurations(Chosen, Base, Plan, Out);
  }));
}

ExitStatus mpitc::generateBuilder(const Options &Settings) {
  inputs::Settings Configured(Settings.Strict);
  const inputs::Inputs Chosen =
      inputs::chooseInputs(Settings.Asked, Configured);
  if (const std::string Problem = firstProblem(Chosen, Configured);
      !Problem.empty())
    return fail(Problem);
  if (Chosen.Jobs.empty() || !Chosen.Jobs.front().IsNamed)
    return fail("--generate needs the file that declares the record");

  FileStore Files;
  Expected<std::string> Code =
      generate::generateBuilder(Settings.Generate, Chosen.Jobs.front(),
                                Chosen.Neighbours, Files, Settings.Pool);
  if (!Code)
    return statusOf(Code.takeError());
  return statusOf(writeOutput(Settings, Chosen.Jobs,
                              [&](raw_ostream &Out) { Out << *Code; }));
}
