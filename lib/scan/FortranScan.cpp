#include "scan/FortranScan.h"
#include "frontend/flang/lower/Lowering.h"
#include "scan/FortranModules.h"
#include "scan/FortranReading.h"
#include "support/Encoding.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using inputs::Job;

namespace {

class FortranScan : public FortranParser {
public:
  FortranScan(ArrayRef<Job> Jobs, ArrayRef<Job> Neighbours, FileStore &Files)
      : Files(Files), Sources(Files), Modules(Jobs, Neighbours, Sources) {}

  std::string fingerprint(const Job &J) const override {
    return Modules.fingerprint() + fingerprintOf(J) +
           join(checkout::flagsOf(J.Changes), "\n");
  }
  void prepare(ArrayRef<const Job *> Jobs, const Workers &Pool,
               Cache *Stored) override {
    Modules.outlineAhead(Jobs, Pool, Stored);
  }
  ir::ParsedFile parse(const Job &J, const StringSet<> *Callees,
                       fortran::DerivedTypes *Declared) override;

private:
  FileStore &Files;
  FortranFiles Sources;
  FortranModules Modules;
};

} // namespace

static std::string describe(ArrayRef<fortran::Problem> Problems) {
  constexpr unsigned Shown = 5;
  std::string Text;
  unsigned Placed = 0;
  for (const auto &[Path, Line, Column, Message, Absent] : Problems) {
    const std::string Next =
        Path.empty() ? "mpi-typecheck: error: " + forTerminal(Message) + "\n"
                     : errorIn(resolve(Path), Message,
                               formatv(":{0}:{1}", Line, Column));
    if (Absent.empty() && !StringRef(Text).contains(Next) && ++Placed <= Shown)
      Text += Next;
  }
  return Text;
}

ir::ParsedFile FortranScan::parse(const Job &J, const StringSet<> *Callees,
                                  fortran::DerivedTypes *Declared) {
  auto Unit = std::make_unique<ir::Unit>();
  Unit->Path = J.File;
  Unit->IsFortran = true;
  Unit->Machine = machineOf(J);
  std::unique_ptr<fortran::Reader> Source =
      Callees ? Sources.open(J, J.Changes, {.UnlessCalling = Callees})
              : Sources.open(J, J.Changes);
  ir::ParsedFile Parsed{.Consulted = Modules.addTo(*Source, J, Unit->Read)};
  fortran::Tree Translated;
  Source->resolve(cantFail(models::parseModels(J.Models)), Translated, *Unit,
                  Declared);
  // What is left of a body may name a label in the rest.
  if (Source->hasSkippedIdleBodies() && !describe(Source->Problems).empty())
    return parse(J, /*Callees=*/nullptr, Declared);
  fortran::lower(Translated, *Unit);
  noteReading(*Source, Translated, Files, *Unit);
  append_range(Parsed.Consulted, Source->files());
  append_range(Parsed.Consulted, Source->shadowingPaths());
  sort(Parsed.Consulted);
  Parsed.Consulted.erase(unique(Parsed.Consulted), Parsed.Consulted.end());
  Parsed.Errors = describe(Source->Problems);
  for (const std::string &Path : Parsed.Consulted)
    if (std::string Cause =
            Files.read(Path)
                ? findUnreadable(resolve(Path), /*IsFortran=*/true, Files)
                : "";
        !Cause.empty())
      return {.Errors = std::move(Cause)};
  if (Source->HasFailed)
    return {.Errors = std::move(Parsed.Errors)};
  Parsed.Consulted.push_back(J.File);
  Parsed.Unit = std::move(Unit);
  return Parsed;
}

std::unique_ptr<FortranParser> scan::makeFortranParser(ArrayRef<Job> Jobs,
                                                       ArrayRef<Job> Neighbours,
                                                       FileStore &Files) {
  return std::make_unique<FortranScan>(Jobs, Neighbours, Files);
}
