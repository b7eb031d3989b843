#include "dump/Dump.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::ir;

static constexpr StringLiteral Opcodes[] = {
    "unknown", "unread",   "unset",      "integer", "handle",  "text",
    "special", "function", "local",      "global",  "move",    "load",
    "member",  "element",  "view",       "binary",  "convert", "allocate",
    "declare", "retire",   "store",      "fill",    "copy",    "zero",
    "forget",  "escape",   "forget-all", "resize",  "reserve", "bound",
    "release", "access",   "at-exit",    "call"};
static_assert(std::size(Opcodes) == to_underlying(Opcode::Call) + 1);

static constexpr StringLiteral Operators[] = {
    "add",        "subtract",    "multiply",     "divide",   "remainder",
    "shift-left", "shift-right", "and",          "or",       "xor",
    "minimum",    "maximum",     "power",        "at-least", "equal",
    "not-equal",  "less",        "less-or-equal"};
static_assert(std::size(Operators) == to_underlying(Operator::LessOrEqual) + 1);

static StringRef nameOf(const Callee &Called) {
  return Called.Linked                ? StringRef(Called.Linked->Name)
         : !Called.Identifier.empty() ? StringRef(Called.Identifier)
                                      : "(no body)";
}

/// What the entry or the number of \p I stands for.
static std::string detailOf(const Instruction &I, const Function &F) {
  switch (I.Kind) {
  case Opcode::Integer:
  case Opcode::Member:
    return std::to_string(I.Number);
  case Opcode::Special:
    return std::array{"MPI_IN_PLACE", "MPI_BOTTOM", "MPI_COMM_WORLD",
                      "MPI_COMM_SELF"}[I.Variant];
  case Opcode::Handle:
    return (F.Literals[I.Entry].Datatype ? F.Literals[I.Entry].Datatype->Name
                                         : F.Literals[I.Entry].Operation->Name)
        .str();
  case Opcode::FunctionAddress:
  case Opcode::AtExit:
    return nameOf(F.Owner->Callees[I.Entry]).str();
  case Opcode::Local:
  case Opcode::Declare:
  case Opcode::Retire:
    return F.Variables[I.Entry].Name;
  case Opcode::Global:
    return F.Owner->Globals[I.Entry].Declared.Name;
  case Opcode::Call: {
    const Call &C = F.Calls[I.Entry];
    return C.Routine             ? C.Routine->Name
           : C.Callee != NoIndex ? nameOf(F.Owner->Callees[C.Callee]).str()
           : C.Kind == Call::Form::Indirect ? "(indirect)"
                                            : "(library)";
  }
  default:
    return {};
  }
}

static void print(const Instruction &I, const Function &F, raw_ostream &Out) {
  Out.indent(4);
  if (I.Result != NoRegister)
    Out << '%' << I.Result << " = ";
  Out << (I.Kind == Opcode::Binary ? Operators[I.Variant]
                                   : Opcodes[to_underlying(I.Kind)]);
  if (const std::string Detail = detailOf(I, F); !Detail.empty())
    Out << ' ' << Detail;
  F.forEachOperand(I, [&](Register R) { Out << " %" << R; });
  if (I.Type)
    Out << " : " << I.Type->Name;
  Out << '\n';
}

static void print(const Exit &End, raw_ostream &Out) {
  Out.indent(4) << std::array{"stop", "jump", "branch",
                              "return"}[to_underlying(End.Kind)];
  if (End.Value != NoRegister)
    Out << " %" << End.Value;
  if (End.Kind == Exit::Form::Jump || End.Kind == Exit::Form::Branch)
    Out << " block " << End.Target;
  if (End.Kind == Exit::Form::Branch)
    Out << " else " << End.Otherwise;
  Out << '\n';
}

void dump::printFunctions(const Program &Whole, Locator Locate,
                          raw_ostream &Out) {
  for (const Function *F : Whole.functions()) {
    Out << "function " << F->Name << '(';
    ListSeparator Comma;
    for (size_t Position = 0; Position < F->Parameters.size(); ++Position)
      Out << Comma << '%' << Position;
    Out << ')' << (F->Where.File ? " at " + Locate(F->Where) : "") << '\n';
    for (const auto [Id, Code] : enumerate(F->Blocks)) {
      Out << "  block " << Id << ":\n";
      for (const Instruction &I : Code.Instructions)
        print(I, *F, Out);
      print(Code.End, Out);
    }
  }
}
