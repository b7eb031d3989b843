#include "report/Configurations.h"
#include "support/Escapes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;

static void printRow(const Twine &What, const Twine &Origin, raw_ostream &Out) {
  Out << forTerminal(formatv("  {0,-32}  {1}", What.str(), Origin.str()).str())
      << '\n';
}

static void printFlags(const inputs::Job &J, raw_ostream &Out) {
  for (const Guess &Each : J.Guesses)
    printRow(Each.Flag, Each.Origin, Out);
  const ArrayRef<std::string> Given =
      ArrayRef(J.Flags).drop_front(J.Guesses.size());
  for (size_t At = 0; At < Given.size(); ++At) {
    std::string Flag = Given[At];
    if (At + 1 < Given.size() && !StringRef(Given[At + 1]).starts_with("-"))
      Flag += (Flag.size() > 2 ? " " : "") + Given[++At];
    const Macros Own = macrosAmong(Flag);
    printRow(Flag,
             StringRef(Flag).starts_with("-idirafter")
                 ? "MPI's compiler wrapper"
             : J.Origin.empty() ||
                     (!Own.empty() && J.Pinned.contains(Own.begin()->first))
                 ? "ExtraArgs or the command line"
                 : J.Origin,
             Out);
  }
}

/// Those that do not lie beside what includes them.
static void printHeaders(const inputs::Job &J, raw_ostream &Out) {
  const Trace Unit(*J.Project, J.File, scan::macrosOf(J));
  StringSet<> Printed;
  for (const SourceText *File : Unit.Files)
    for (const Directive &Each : File->Directives)
      if (Each.Kind == Directive::Form::Include && !Each.Name.empty() &&
          Unit.takes(Each.In))
        if (const SourceText *Found =
                J.Project->included(Each.Name, Each.IsQuoted, *File, J.File);
            Found &&
            Found->Path !=
                resolve(Each.Name, sys::path::parent_path(File->Path)) &&
            Printed.insert(Each.Name).second)
          printRow("#include <" + Each.Name + ">",
                   (isInMemory(Found->Path) ? "made from " : "") +
                       J.Project->originOf(Found->Path),
                   Out);
}

void report::printConfigurations(const inputs::Inputs &Chosen,
                                 const scan::Analysis &Base,
                                 const scan::VariantPlan &Plan,
                                 raw_ostream &Out) {
  for (const auto [Position, J] : enumerate(Chosen.Jobs)) {
    Out << forTerminal(displayed(J.File)) << " is read with:\n";
    printFlags(J, Out);
    if (J.IsUnlisted)
      printHeaders(J, Out);
    if (const ir::Unit *Parsed = Base.Scanned[Position].Unit.get()) {
      for (const std::string &Name : Parsed->Read.AbsentHeaders)
        printRow(Name.starts_with(ModulePrefix) ? Name
                                                : "#include <" + Name + ">",
                 "not found", Out);
      for (const ir::Reading::Choice &Each : Parsed->Read.Choices)
        printRow(ModulePrefix + Each.Module, displayed(Each.Chosen), Out);
    }
    bool IsFirst = true;
    for (const scan::Variant &Each : Plan.Variants) {
      if (!Each.Targets.contains(Position))
        continue;
      if (std::exchange(IsFirst, false))
        Out << "and again with each of:\n";
      const std::string Offered =
          J.Project->hints().originOfWord(Each.Changes.begin()->first);
      printRow(join(flagsOf(Each.Changes), " "),
               Each.Reason + (Offered.empty() ? "" : "; offered at " + Offered),
               Out);
    }
  }
}
