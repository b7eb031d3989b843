#include "rules/Decoding.h"
#include "rules/common/Depiction.h"
#include "rules/common/Wording.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using diagnostics::DecodedType;
using flow::CallFact;
using mpi::Role;
using typemap::Dialect;

/// Types share their parts, so a tree can be far larger than its program.
constexpr unsigned MostConstructors = 100;

static llvm::StringRef combinerOf(mpi::Action Kind) {
  using enum mpi::Action;
  constexpr std::pair<mpi::Action, llvm::StringLiteral> Names[] = {
      {Contiguous, "CONTIGUOUS"},
      {Vector, "VECTOR"},
      {HVector, "HVECTOR"},
      {Indexed, "INDEXED"},
      {HIndexed, "HINDEXED"},
      {IndexedBlock, "INDEXED_BLOCK"},
      {HIndexedBlock, "HINDEXED_BLOCK"},
      {Struct, "STRUCT"},
      {Subarray, "SUBARRAY"},
      {Darray, "DARRAY"},
      {Resized, "RESIZED"},
      {Dup, "DUP"}};
  return llvm::find_if(Names,
                       [&](const auto &Row) { return Row.first == Kind; })
      ->second;
}

static std::string show(typemap::Number Value) {
  return Value ? std::to_string(*Value) : "?";
}

/// The libraries give these constants different values, so they go by name.
static std::string show(typemap::Number Value, Role Plays,
                        const mpi::Library &Library) {
  if (Value && Plays == Role::Order && Value == Library.OrderC)
    return "MPI_ORDER_C";
  if (Value && Plays == Role::Order && Value == Library.OrderFortran)
    return "MPI_ORDER_FORTRAN";
  if (Value && Plays == Role::Distributions)
    return Value == Library.DistributeBlock    ? "MPI_DISTRIBUTE_BLOCK"
           : Value == Library.DistributeCyclic ? "MPI_DISTRIBUTE_CYCLIC"
                                               : "MPI_DISTRIBUTE_NONE";
  if (Value && Plays == Role::DistributionArguments &&
      Value == Library.DistributeDefault)
    return "MPI_DISTRIBUTE_DFLT_DARG";
  return show(Value);
}

static std::string showArguments(const CallFact &Built) {
  const mpi::Library &Library = unitOf(Built).Library;
  std::string Text;
  for (const auto [Parameter, Actual] :
       llvm::zip(Built.routine().Parameters, Built.Arguments)) {
    if (Parameter.Type == mpi::ArgumentType::Datatype)
      continue;
    Text += " " + Parameter.Name.str() + "=";
    if (Parameter.Passed == mpi::Passing::Value) {
      Text += show(Actual.known(), Parameter.Plays, Library);
      continue;
    }
    std::vector<std::string> Items;
    for (const flow::Operand &Item : Actual.Items)
      Items.push_back(show(Item.known(), Parameter.Plays, Library));
    if (Actual.ItemsRead != std::ssize(Items))
      Items.emplace_back("...");
    Text += "[" + llvm::join(Items, ", ") + "]";
  }
  return Text;
}

static std::string showBounds(const typemap::Bounds &Limits) {
  return formatv("lb {0}, ub {1}, extent {2}, true lb {3}, true extent {4}",
                 show(Limits.Lower), show(Limits.Upper), show(Limits.extent()),
                 show(Limits.TrueLower), show(Limits.trueExtent()));
}

static void print(const flow::Datatype *Type, unsigned Indent, unsigned &Budget,
                  llvm::raw_ostream &Out) {
  Out.indent(Indent);
  if (!Type || Type->IsSummary ||
      (Type->Built && !Type->Built->routine().isConstructor())) {
    Out << "?\n";
    return;
  }
  if (Type->Named || Budget == 0) {
    Out << (Type->Named ? Type->Named->Name : llvm::StringRef("...")) << '\n';
    return;
  }
  --Budget;
  const CallFact &Built = *Type->Built;
  Out << "MPI_COMBINER_" << combinerOf(Built.routine().Kind)
      << showArguments(Built) << '\n';
  const typemap::Bounds &Standard = Type->Map->bounds(Dialect::Standard);
  Out.indent(Indent) << "size " << show(Type->Map->size()) << ", "
                     << showBounds(Standard) << '\n';
  for (const auto &[In, Name] :
       {std::pair(Dialect::OpenMPI, "Open MPI"), {Dialect::MPICH, "MPICH"}})
    if (Type->Map->bounds(In) != Standard)
      Out.indent(Indent) << "in " << Name << ": "
                         << showBounds(Type->Map->bounds(In)) << '\n';

  if (const flow::Argument *Old = Built.find(Role::OldType))
    return print(Old->datatype(), Indent + 2, Budget, Out);
  for (const flow::TypeBlock &B : Built.Blocks)
    print(B.Type.datatype(), Indent + 2, Budget, Out);
  if (Built.known(Role::Count) != std::ssize(Built.Blocks))
    print(nullptr, Indent + 2, Budget, Out);
}

DecodedType rules::decode(const CallFact &Built) {
  const llvm::StringRef Handle =
      Built.Site->Arguments[Built.routine().find(Role::NewType)].Text;
  DecodedType Result{Built.Site->Where, quote(Handle.ltrim('&'))};
  llvm::raw_string_ostream Out(Result.Tree);
  unsigned Budget = MostConstructors;
  print(Built.Result, 2, Budget, Out);
  return Result;
}

static const flow::Datatype *typeAt(const CallFact &Call, size_t Position) {
  const mpi::Parameter &Expected = Call.routine().Parameters[Position];
  const flow::Argument &Actual = Call.Arguments[Position];
  if (Expected.Type != mpi::ArgumentType::Datatype)
    return nullptr;
  if (Expected.Plays == Role::NewType)
    return Call.Result;
  if (Expected.Passed == mpi::Passing::InOut && !Actual.Items.empty())
    return Actual.Items.front().datatype();
  return Actual.datatype();
}

/// The buffer of records that goes with the datatype at \p Position, or null.
static const flow::Argument *recordsFor(const CallFact &Call, int Position) {
  for (const mpi::Side &Each : Call.routine().Sides)
    if (Each.Type == Position && Each.Buffer != mpi::Absent)
      if (const flow::Argument &Buffer = Call.Arguments[Each.Buffer];
          Buffer.View && Buffer.View->withoutArrays().isRecord() &&
          Buffer.View->withoutArrays().Size > 0)
        return &Buffer;
  return nullptr;
}

static std::optional<Picture> depictOn(const flow::Argument &Records,
                                       const flow::Datatype &Type,
                                       const CallFact &Call) {
  const layout::Type &Record = Records.View->withoutArrays();
  Picture Shown =
      depict(Record, Laid{Type.Map, Records.ViewOffset % Record.Size},
             Type.Map->bounds(Dialect::Standard).extent(),
             /*Fault=*/std::nullopt, ordinal(Call, 0));
  // A drawing would mark those blocks as wrong.
  return Shown.Unplaced.empty() ? std::optional(Shown) : std::nullopt;
}

std::vector<diagnostics::HandleUse>
rules::listHandles(const flow::Trace &Facts) {
  std::vector<diagnostics::HandleUse> Uses;
  llvm::DenseSet<std::tuple<const ir::Argument *, const flow::Datatype *,
                            const layout::Type *>>
      Seen;
  for (const CallFact *Call : Facts.Calls) {
    if (Call->Site->Kind != ir::Call::Form::Mpi)
      continue;
    for (size_t Position = 0; Position < Call->Arguments.size(); ++Position) {
      const flow::Datatype *Type = typeAt(*Call, Position);
      const ir::Argument &Handle = Call->Site->Arguments[Position];
      const flow::Argument *Records = recordsFor(*Call, Position);
      if (!Type || Type->IsSummary || !Handle.Written.File ||
          (Type->Named
               ? Type->Named->Name.equals_insensitive(Handle.Text)
               : !Type->Built || !Type->Built->routine().isConstructor()) ||
          !Seen.insert({&Handle, Type, Records ? Records->View : nullptr})
               .second)
        continue;
      diagnostics::HandleUse Use{
          Handle.Written,
          Type->Named ? DecodedType{.Tree = Type->Named->Name.str() + "\n"}
                      : decode(*Type->Built)};
      Use.Type.Name = Handle.Text;
      if (Records && !Type->Named && !Type->HasAddresses)
        Use.Shows = depictOn(*Records, *Type, *Call);
      Uses.push_back(std::move(Use));
    }
  }
  return Uses;
}
