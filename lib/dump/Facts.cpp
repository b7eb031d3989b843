#include "flow/domain/Facts.h"
#include "dump/Dump.h"
#include "flow/summaries/Analysis.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::flow;

namespace {
/// Numbers the unknowns and the objects of one trace in the order of their use.
class TracePrinter {
public:
  explicit TracePrinter(dump::Locator Locate) : Locate(Locate) {}

  std::string show(const Trace &Facts);
  std::string place(ir::Span Where) { return Where.File ? Locate(Where) : "?"; }

private:
  size_t numberOf(const void *Thing) {
    return Numbers.try_emplace(Thing, Numbers.size() + 1).first->second;
  }
  std::string show(const Symbol &Unknown);
  std::string show(Int Number);
  std::string show(const Operand &Given);
  std::string show(const Decision &D);
  std::string show(const CallFact &Call);

  dump::Locator Locate;
  DenseMap<const void *, size_t> Numbers;
};
} // namespace

std::string TracePrinter::show(const Symbol &Unknown) {
  static constexpr StringLiteral Origins[] = {
      "fixed", "input", "parameter", "opaque", "merged", "widened", "unread"};
  return formatv("{0}#{1}",
                 Unknown.Kind == Symbol::Form::Rank      ? "rank"
                 : Unknown.Kind == Symbol::Form::Size    ? "size"
                 : Unknown.Kind == Symbol::Form::Address ? "address"
                 : Unknown.Kind == Symbol::Form::Returns
                     ? StringRef("returns")
                     : StringRef(Origins[to_underlying(Unknown.Alone.From)]),
                 numberOf(&Unknown));
}

std::string TracePrinter::show(Int Number) {
  SmallVector<std::string, 4> Terms;
  for (const Term &T : Number.terms()) {
    SmallVector<std::string, 4> Factors;
    if (T.Times != 1)
      Factors.push_back(std::to_string(T.Times));
    for (const Symbol *Factor : factorsOf(T))
      Factors.push_back(show(*Factor));
    Terms.push_back(join(Factors, " * "));
  }
  if (Number.Constant != 0 || Terms.empty())
    Terms.push_back(std::to_string(Number.Constant));
  return join(Terms, " + ");
}

std::string TracePrinter::show(const Operand &Given) {
  if (const Object *Into = Given.object())
    return formatv("byte {0} of {1}{2}", show(Given.Number),
                   Into->Declared ? Into->Declared->Name
                                  : formatv("block#{0}", numberOf(Into)).str(),
                   Given.View ? " as " + Given.View->Name : "");
  if (const Datatype *Type = Given.datatype())
    return Type->Named
               ? Type->Named->Name.str()
               : formatv("type from {0}{1}", place(Type->Built->Site->Where),
                         Given.FreedBy                       ? ", freed"
                         : Given.Committed == Commitment::No ? ", uncommitted"
                                                             : "")
                     .str();
  if (Given.Kind == Value::Form::Special)
    return std::array{"MPI_IN_PLACE", "MPI_BOTTOM", "MPI_COMM_WORLD",
                      "MPI_COMM_SELF"}[Given.Number.Constant];
  return Given.operation()   ? Given.operation()->Name.str()
         : Given.createdBy() ? "result of " + Given.createdBy()->routine().Name
         : Given.Kind == Value::Form::Integer ? show(Given.Number)
         : Given.Kind == Value::Form::Unset   ? "unset"
                                              : "?";
}

std::string TracePrinter::show(const Decision &D) {
  SmallVector<std::string, 4> Cases;
  for (const ArrayRef<Path> Case : D.Cases) {
    SmallVector<std::string, 4> Parts;
    for (const Path Each : Case)
      Parts.push_back(show(*Each));
    Cases.push_back(join(Parts, " and "));
  }
  if (D.Kind == Fork::Form::Join)
    return Cases.empty() ? "(merged)" : "(" + join(Cases, " or ") + ")";
  const bool IsUpper = D.Within.Low == Range::Lowest;
  return formatv("{0} {1} {2}", show(Int{0, D.Subject}),
                 D.Excluded          ? "!="
                 : D.Within.single() ? "=="
                 : IsUpper           ? "<="
                                     : ">=",
                 IsUpper ? D.Within.High : D.Within.Low);
}

std::string TracePrinter::show(const CallFact &Call) {
  std::string Text =
      formatv("  {0}: {1}\n", place(Call.Site->Where), Call.routine().Name);
  for (const Activation *In = Call.In; In->Caller; In = In->Caller)
    Text += "    called from " + place(In->CalledAt->Where) + "\n";
  for (Path D = Call.PathCondition; D; D = D->Earlier)
    Text += "    when " + show(*D) + "\n";
  for (const auto [Expected, Given] :
       zip(Call.routine().Parameters, Call.Arguments)) {
    Text += formatv("    {0} = {1}", Expected.Name, show(Given));
    if (Given.ObjectSize)
      Text += ", of " + show(*Given.ObjectSize) + " bytes";
    else if (Given.object() && Given.object()->Presumed)
      Text += ", presumed of " + show(Given.object()->Presumed->Bytes[0]) +
              " bytes";
    SmallVector<std::string, 4> Items;
    for (const Operand &Item : Given.Items)
      Items.push_back(show(Item));
    Text += Items.empty() ? "\n" : ", holding [" + join(Items, ", ") + "]\n";
  }
  return Text;
}

std::string TracePrinter::show(const Trace &Facts) {
  std::string Text = formatv("root {0} at {1}, {2} steps\n", Facts.Root->Name,
                             place(Facts.Root->Where), Facts.Steps);
  for (const CallFact *Call : Facts.Calls)
    Text += show(*Call);
  return Text;
}

void dump::printFacts(const ir::Program &Whole,
                      ArrayRef<diagnostics::Finding> Withheld, Locator Locate,
                      raw_ostream &Out) {
  // A root's last trace is the one that counts.
  MapVector<const ir::Function *, std::string> ByRoot;
  Analysis(Whole).runAll([&](const Trace &Facts) {
    ByRoot[Facts.Root] = TracePrinter(Locate).show(Facts);
  });
  for (const std::string &Text : make_second_range(ByRoot))
    Out << Text;
  TracePrinter Places(Locate);
  for (const diagnostics::Finding &Found : Withheld) {
    Out << formatv("withheld at {0}: {1} [{2}]\n", Places.place(Found.Where),
                   Found.Message, checkName(Found.Check, Found.Severity));
    for (const diagnostics::Note &Each : Found.Notes)
      Out << "  " << Places.place(Each.Where) << ": " << Each.Text << '\n';
  }
}
