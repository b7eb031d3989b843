// The commands that scan nothing, and what all commands share.

#include "Commands.h"
#include "generate/Generate.h"
#include "project/Paths.h"
#include "report/Manual.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace llvm;
using namespace mpitc;

raw_ostream &mpitc::say() { return errs() << "mpi-typecheck: "; }

ExitStatus mpitc::fail(const Twine &Cause) {
  say() << "error: " << Cause << '\n';
  return ExitStatus::Failed;
}

Error mpitc::writeOutput(const Options &Given, ArrayRef<project::Job> Inputs,
                         function_ref<void(raw_ostream &)> Print) {
  if (Given.Output.empty()) {
    Print(outs());
    outs().flush();
    return Error::success();
  }
  const std::string Path = project::resolve(Given.Output);
  if (any_of(Inputs, [&](const project::Job &J) { return J.File == Path; }) ||
      (!Given.Baseline.empty() && project::resolve(Given.Baseline) == Path))
    return createFileError(
        Given.Output, createStringError("--output would overwrite an input"));

  std::error_code Failed;
  ToolOutputFile File(Given.Output, Failed, sys::fs::OF_None);
  if (!Failed) {
    Print(File.os());
    File.os().flush();
    Failed = File.os().error();
  }
  File.os().clear_error();
  if (Failed)
    return createFileError(Given.Output, Failed);
  File.keep();
  return Error::success();
}

ExitStatus mpitc::listChecks(const Options &Given) {
  project::Settings Configured(Given.Strict, Given.Checks);
  // Settings are looked up from a file's folder.
  const std::string Here = project::resolve("file");
  for (const std::string &Name : rules::allCheckNames())
    outs() << formatv("{0,-32}  {1,-3}  {2}\n", Name,
                      Configured.isEnabled(Name, Here) ? "on" : "off",
                      report::findPage(Name)->Summary);
  return Configured.problems().empty() ? ExitStatus::Clean
                                       : fail(Configured.problems().front());
}

ExitStatus mpitc::explain(StringRef Check) {
  const std::optional<report::CheckPage> Page = report::findPage(Check);
  if (!Page)
    return fail("no check is named '" + Check + "'; see --list-checks");
  outs() << Page->Text;
  return ExitStatus::Clean;
}

ExitStatus mpitc::generateBuilder(const Options &Given) {
  project::Settings Configured(Given.Strict);
  const project::Inputs Chosen = project::chooseInputs(Given.Asked, Configured);
  for (const std::string &Cause :
       concat<const std::string>(Chosen.Errors, Configured.problems()))
    return fail(Cause);
  if (Chosen.Jobs.empty() || !Chosen.Jobs.front().IsNamed)
    return fail("--generate needs the file that declares the record");

  project::FileStore Files;
  Expected<std::string> Code = generate::generateBuilder(
      Given.Generate, Chosen.Jobs.front(), Chosen.Neighbours, Files);
  if (Error Failed = Code ? writeOutput(Given, Chosen.Jobs,
                                        [&](raw_ostream &Out) { Out << *Code; })
                          : Code.takeError())
    return fail(toString(std::move(Failed)));
  return ExitStatus::Clean;
}
