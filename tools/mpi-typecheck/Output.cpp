#include "Output.h"
#include "project/Paths.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace llvm;
using namespace mpitc;

raw_ostream &mpitc::say() { return errs() << "mpi-typecheck: "; }

/// A stream that kept its error would end the program with status 1, which
/// means findings.
static std::error_code writeTo(raw_fd_ostream &Out, Printer Print) {
  Print(Out);
  Out.flush();
  const std::error_code Failed = Out.error();
  Out.clear_error();
  return Failed;
}

Error mpitc::writeStdout(Printer Print) {
  if (const std::error_code Failed = writeTo(outs(), Print))
    return createStringError("cannot write to stdout: " + Failed.message());
  return Error::success();
}

Error mpitc::writeOutput(const Options &Given, ArrayRef<project::Job> Inputs,
                         Printer Print) {
  if (Given.Output.empty())
    return writeStdout(Print);
  const std::string Path = project::resolve(Given.Output);
  if (any_of(Inputs, [&](const project::Job &J) { return J.File == Path; }) ||
      (!Given.Baseline.empty() && project::resolve(Given.Baseline) == Path))
    return createFileError(
        Given.Output, createStringError("--output would overwrite an input"));

  std::error_code Failed;
  ToolOutputFile File(Given.Output, Failed, sys::fs::OF_None);
  if (!Failed)
    Failed = writeTo(File.os(), Print);
  if (Failed)
    return createFileError(Given.Output, Failed);
  File.keep();
  return Error::success();
}
