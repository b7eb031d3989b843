// Holds lib/typemap against one subject, on every predefined type and on random
// derived ones. Exits with 1 if a difference has no explanation.

#include "Defects.h"
#include "Generator.h"
#include "Shrink.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace mpitc;
using namespace mpitc::oracle;
using llvm::formatv;
using llvm::outs;
namespace cl = llvm::cl;

// NOLINTBEGIN(bugprone-throwing-static-initialization): nothing throws.
static cl::OptionCategory Options("Options");
static cl::opt<uint64_t>
    FirstSeed("seed", cl::init(1), cl::cat(Options),
              cl::desc("The seed of the first type; the others count up"));
static cl::opt<uint64_t> TypeCount("types", cl::init(5000), cl::cat(Options),
                                   cl::desc("How many random types to try"));
static cl::opt<uint64_t>
    MaxShown("show", cl::init(3), cl::cat(Options),
             cl::desc("How many unexplained differences to shrink and print"));
// NOLINTEND(bugprone-throwing-static-initialization)

static bool isUnexplained(const Trial &Tried) {
  return llvm::any_of(Tried.Differences,
                      [&](Difference Found) { return !explain(Tried, Found); });
}

namespace {

struct Tally {
  void add(const Recipe &Steps, const llvm::Twine &Name);
  void print(llvm::StringRef Kind) const;

  uint64_t Agreed = 0, Unexplained = 0;
  /// Those of Agreed for which the subject departs from the standard.
  uint64_t Departures = 0;
  std::map<llvm::StringRef, uint64_t> Explained;
};

} // namespace

void Tally::add(const Recipe &Steps, const llvm::Twine &Name) {
  const Trial Tried(Steps);
  if (Tried.Differences.empty()) {
    ++Agreed;
    const Observation Standard =
        Tried.Types.predict(typemap::Dialect::Standard);
    Departures += Standard.Limits != Tried.Expected.Limits ||
                  Standard.Taken != Tried.Expected.Taken;
  } else if (!isUnexplained(Tried)) {
    ++Explained[explain(Tried, Tried.Differences.front())];
  } else if (++Unexplained <= MaxShown) {
    const Recipe Smallest = shrink(
        Steps, [](const Recipe &Next) { return isUnexplained(Trial(Next)); });
    outs() << Name << " differs; shrunk:\n";
    Trial(Smallest).print(outs());
    outs().flush();
  }
}

void Tally::print(llvm::StringRef Kind) const {
  outs() << formatv("{0}, {1} types:\n", subject::version(), Kind)
         << formatv("{0,9} agree, {1} of them in departing from the standard\n",
                    Agreed, Departures);
  for (auto [Cause, Count] : Explained)
    outs() << formatv("{0,9} explained: {1}\n", Count, Cause);
  outs() << formatv("{0,9} unexplained\n", Unexplained);
}

int main(int Count, char **Arguments) {
  cl::HideUnrelatedOptions(Options);
  cl::ParseCommandLineOptions(Count, Arguments);
  subject::start();
  Tally Named, Random;
  for (const mpi::Predefined *Type : offered(/*Markers=*/false))
    Named.add({Step{.Named = Type}}, Type->Name);
  for (uint64_t Seed = FirstSeed; Seed - FirstSeed < TypeCount; ++Seed)
    Random.add(generate(Seed), "Seed " + llvm::Twine(Seed));
  Named.print("predefined");
  Random.print("random");
  outs().flush();
  subject::finish();
  return Named.Unexplained + Random.Unexplained == 0 ? 0 : 1;
}
