// The commands that scan nothing.

#include "Commands.h"
#include "Output.h"
#include "diagnostics/Checks.h"
#include "generate/Generate.h"
#include "report/Manual.h"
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

ExitStatus mpitc::listChecks(const Options &Given) {
  inputs::Settings Configured(Given.Strict, Given.Checks);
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

ExitStatus mpitc::generateBuilder(const Options &Given) {
  inputs::Settings Configured(Given.Strict);
  const inputs::Inputs Chosen = inputs::chooseInputs(Given.Asked, Configured);
  if (!Chosen.Errors.empty())
    return fail(forTerminal(Chosen.Errors.front()));
  if (!Configured.problems().empty())
    return fail(forTerminal(Configured.problems().front()));
  if (Chosen.Jobs.empty() || !Chosen.Jobs.front().IsNamed)
    return fail("--generate needs the file that declares the record");

  FileStore Files;
  Expected<std::string> Code =
      generate::generateBuilder(Given.Generate, Chosen.Jobs.front(),
                                Chosen.Neighbours, Files, Given.Pool);
  if (!Code)
    return statusOf(Code.takeError());
  return statusOf(
      writeOutput(Given, Chosen.Jobs, [&](raw_ostream &Out) { Out << *Code; }));
}
