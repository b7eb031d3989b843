#include "Output.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "support/ReplaceFile.h"

using namespace llvm;
using namespace mpitc;

void mpitc::say(const Twine &Line) {
  errs() << "mpi-typecheck: " << forTerminal(Line.str()) << '\n';
}

Error mpitc::writeStdout(Printer Print) {
  Print(outs());
  outs().flush();
  // A stream that kept its error would end the program with status 1, which
  // means findings.
  const std::error_code Failed = outs().error();
  outs().clear_error();
  if (Failed)
    return createStringError("cannot write to stdout: " + Failed.message());
  return Error::success();
}

Error mpitc::writeOutput(const Options &Chosen, ArrayRef<inputs::Job> Inputs,
                         Printer Print) {
  if (Chosen.Output.empty() || Chosen.Output == "-")
    return writeStdout(Print);
  const std::string Path = resolve(Chosen.Output);
  if (any_of(Inputs, [&](const inputs::Job &J) { return J.File == Path; }) ||
      (!Chosen.Baseline.empty() && resolve(Chosen.Baseline) == Path))
    return createFileError(
        Chosen.Output, createStringError("--output would overwrite an input"));

  std::string Text;
  raw_string_ostream Out(Text);
  Print(Out);
  // /dev/stdout may lead to a file that the shell holds open.
  if (Error Failed = saveFile(
          StringRef(Chosen.Output).starts_with("/dev/") ? Chosen.Output : Path,
          Text))
    return createFileError(Chosen.Output, std::move(Failed));
  return Error::success();
}
