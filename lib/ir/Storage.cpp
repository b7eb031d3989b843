// One function lists the members of each structure, and serves both to write
// and to read them. A pointer is stored as a position in the table that it
// leads to.

#include "ir/Storage.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/LEB128.h"

using namespace mpitc;
using namespace mpitc::ir;

template <typename Archive, typename T>
static void members(Archive &Visit, T &V) {
  using Plain = std::remove_const_t<T>;
  using std::is_same_v;
  if constexpr (is_same_v<Plain, Instruction>)
    Visit(V.Kind, V.Variant, V.Result, V.A, V.B, V.C, V.Entry, V.Number,
          V.Type);
  else if constexpr (is_same_v<Plain, Span>)
    Visit(V.File, V.Offset, V.Length);
  else if constexpr (is_same_v<Plain, SourceFile>)
    Visit(V.Path, V.IsSystem, V.Columns, V.IsFixedForm, V.IsIncluded);
  else if constexpr (is_same_v<Plain, Edit>)
    Visit(V.Replaced, V.Text);
  else if constexpr (is_same_v<Plain, layout::Field>)
    Visit(V.Name, V.Offset, V.Type, V.Plays);
  else if constexpr (is_same_v<Plain, layout::Type>)
    Visit(V.Kind, V.Size, V.Name, V.Canonical, V.Element, V.Fields, V.Language,
          V.IsPartial);
  else if constexpr (is_same_v<Plain, Block>)
    Visit(V.Instructions, V.End.Kind, V.End.Value, V.End.Target,
          V.End.Otherwise, V.End.Where);
  else if constexpr (is_same_v<Plain, Literal>)
    Visit(V.Written, V.Datatype, V.Operation, V.Alias, V.Measured);
  else if constexpr (is_same_v<Plain, Variable>)
    Visit(V.Name, V.Type, V.Declared, V.Widening);
  else if constexpr (is_same_v<Plain, Argument>)
    Visit(V.Value, V.Allows, V.Untyped, V.Written, V.Text, V.Type, V.IsOnlyUse,
          V.IsText, V.IsGeneric, V.Pitches, V.Widening, V.IsCopied,
          V.MayBeCopied, V.IsByValue);
  else if constexpr (is_same_v<Plain, Surroundings>)
    Visit(V.Statement, V.LineBreak, V.IsAlone, V.IsPlain, V.IsFreeStanding,
          V.MayDeclare, V.Status, V.IsStatusRead, V.UsableNames, V.Suffix,
          V.OffsetofInclude, V.OwnTypes);
  else if constexpr (is_same_v<Plain, Call>)
    Visit(V.Kind, V.Routine, V.Callee, V.Target, V.Method, V.Repeatable,
          V.ComparesTexts, V.PassesMessage, V.Arguments, V.Where, V.IsDamaged,
          V.Around);
  else if constexpr (is_same_v<Plain, Function>)
    Visit(V.Name, V.Signature, V.Method, V.Where, V.IsMain, V.IsInternal,
          V.IsDispatched, V.TakesAddresses, V.IsSmall, V.IsTruncated,
          V.IsInstantiation, V.IsPattern, V.ReturnsInMemory, V.InstantiatedAt,
          V.Parameters, V.RegisterCount, V.SharedRegisterCount, V.Blocks,
          V.Variables, V.Literals, V.Calls);
  else if constexpr (is_same_v<Plain, Callee>)
    Visit(V.LinkName, V.Identifier, V.Body, V.IsDefined, V.NameInC);
  else if constexpr (is_same_v<Plain, Global>)
    Visit(V.Declared, V.LinkName, V.IsDefined, V.IsCommon, V.IsConstant,
          V.Initializer);
  else if constexpr (is_same_v<Plain, ObsoleteUse>)
    Visit(V.Kind, V.Name, V.Written, V.Arguments, V.Around, V.Function);
  else if constexpr (is_same_v<Plain, OmittedCall>)
    Visit(V.Why, V.Routine, V.Where);
  else if constexpr (is_same_v<Plain, LostCall>)
    Visit(V.Name, V.Where);
  else if constexpr (is_same_v<Plain, Reading>)
    Visit(V.Passes, V.Choices, V.AbsentHeaders, V.MeetsErrorDirective,
          V.IsIncomplete);
  else if constexpr (is_same_v<Plain, Reading::Choice>)
    Visit(V.Module, V.Chosen, V.Others);
  else if constexpr (is_same_v<Plain, Reading::Pass>)
    Visit(V.Path, V.Skipped);
  else if constexpr (is_same_v<Plain, Reading::Range>)
    Visit(V.Begin, V.End);
  else if constexpr (is_same_v<Plain, mpi::Storage>)
    Visit(V.Size, V.Align);
  else if constexpr (is_same_v<Plain, mpi::Target>)
    Visit(V.Bool, V.WChar, V.Short, V.Int, V.Long, V.LongLong, V.Float,
          V.Double, V.LongDouble, V.Pointer);
  else if constexpr (is_same_v<Plain, mpi::Version>)
    Visit(V[0], V[1], V[2]);
  else if constexpr (is_same_v<Plain, mpi::Library>)
    Visit(V.IsStub, V.Standard, V.OpenMPI, V.ProcNull, V.Root, V.AnySource,
          V.AnyTag, V.OrderC, V.OrderFortran, V.DistributeNone,
          V.DistributeBlock, V.DistributeCyclic, V.DistributeDefault,
          V.ModeReadOnly, V.CombinerNamed, V.ClassInteger, V.ClassReal,
          V.ClassComplex);
  else
    Visit(V.Path, V.Machine, V.Library, V.HandleSize, V.StatusSize, V.IsFortran,
          V.IntegerSize, V.UsesIntercommunicators, V.UsesSessions, V.Files,
          V.Types, V.Functions, V.Globals, V.Aliases, V.Callees, V.Startup,
          V.ObsoleteUses, V.OmittedCalls, V.LostCalls, V.Read);
}

template <typename T>
concept IsNumber = std::is_integral_v<T> || std::is_enum_v<T>;

namespace {

class Writer {
public:
  Writer(const Unit &Written, llvm::raw_ostream &Out) : Out(Out) {
    // The tables come first, as their elements point to each other.
    auto Number = [&](const auto &Table) {
      write(Table.size());
      for (auto [Position, Element] : llvm::enumerate(Table))
        Positions[&Element] = Position + 1;
    };
    Number(Written.Files);
    Number(Written.Types);
    Number(Written.Functions);
    Number(Written.Globals);
    Number(Written.Aliases);
  }

  void operator()(const auto &...Values) { (write(Values), ...); }

private:
  template <typename T> void write(const T &V) {
    if constexpr (std::is_same_v<T, uint32_t>)
      llvm::encodeSLEB128(static_cast<int32_t>(V),
                          Out); // NoRegister is common.
    else if constexpr (IsNumber<T>)
      llvm::encodeSLEB128(static_cast<int64_t>(V), Out);
    else
      members(*this, V);
  }
  void write(const std::string &Text) {
    write(Text.size());
    Out << Text;
  }
  template <typename T> void write(const std::optional<T> &V) {
    write(V.has_value());
    if (V)
      write(*V);
  }
  template <typename T> void write(const std::vector<T> &List) {
    write(List.size());
    for (const T &Element : List)
      write(Element);
  }
  template <typename T> void write(const std::deque<T> &Table) {
    for (const T &Element : Table)
      write(Element);
  }
  template <typename T> void write(const T *const &Pointer) {
    if constexpr (std::is_same_v<T, mpi::Routine> ||
                  std::is_same_v<T, mpi::Predefined> ||
                  std::is_same_v<T, mpi::Operation>)
      write(Pointer ? std::string(Pointer->Name) : std::string());
    else
      write(Positions.lookup(Pointer));
  }

  llvm::raw_ostream &Out;
  llvm::DenseMap<const void *, size_t> Positions;
};

class Reader {
public:
  Reader(llvm::StringRef Bytes, Unit &Output)
      : Next(Bytes.bytes_begin()), End(Bytes.bytes_end()), Output(Output) {
    Output.Files.resize(length());
    Output.Types.resize(length());
    Output.Functions.resize(length());
    Output.Globals.resize(length());
    Output.Aliases.resize(length());
  }

  void operator()(auto &...Values) { (read(Values), ...); }
  bool succeeded() const { return !Error && Next == End; }

private:
  int64_t number() {
    // LLVM would shift out of range on a longer one.
    constexpr ptrdiff_t Longest = 10;
    const uint8_t *Bound = Next + std::min(End - Next, Longest);
    return Error ? 0 : llvm::decodeSLEB128AndInc(Next, Bound, &Error);
  }
  size_t numberUpTo(size_t Limit) {
    const size_t Number = number();
    if (Number > Limit)
      Error = "out of range";
    return Error ? 0 : Number;
  }
  /// Every element takes a byte or more.
  size_t length() { return numberUpTo(std::max<ptrdiff_t>(End - Next - 1, 0)); }
  llvm::StringRef text() {
    const size_t Length = length();
    Next += std::min<size_t>(Length, End - Next);
    return {reinterpret_cast<const char *>(Next - Length), Length};
  }
  template <typename T> const T *elementOf(const std::deque<T> &Table) {
    const size_t Position = numberUpTo(Table.size());
    return Position ? &Table[Position - 1] : nullptr;
  }
  template <typename T> const T *rowOf(const T *(*Find)(llvm::StringRef)) {
    const llvm::StringRef Name = text();
    return Name.empty() ? nullptr : Find(Name);
  }

  template <typename T> void read(T &V) {
    if constexpr (IsNumber<T>)
      V = static_cast<T>(number());
    else
      members(*this, V);
  }
  void read(std::string &Text) { Text = text(); }
  template <typename T> void read(std::optional<T> &V) {
    if (number())
      read(V.emplace());
  }
  template <typename T> void read(std::vector<T> &List) {
    List.resize(length());
    for (T &Element : List)
      read(Element);
  }
  template <typename T> void read(std::deque<T> &Table) {
    for (T &Element : Table)
      read(Element);
  }
  void read(const SourceFile *&V) { V = elementOf(Output.Files); }
  void read(const layout::Type *&V) { V = elementOf(Output.Types); }
  void read(const Function *&V) { V = elementOf(Output.Functions); }
  void read(const std::string *&V) { V = elementOf(Output.Aliases); }
  void read(const mpi::Routine *&V) { V = rowOf(mpi::findRoutine); }
  void read(const mpi::Predefined *&V) { V = rowOf(mpi::findPredefined); }
  void read(const mpi::Operation *&V) { V = rowOf(mpi::findOperation); }

  const uint8_t *Next, *End;
  const char *Error = nullptr;
  Unit &Output;
};

} // namespace

void ir::writeUnit(const Unit &Written, llvm::raw_ostream &Out) {
  Writer(Written, Out)(Written);
}

std::unique_ptr<Unit> ir::readUnit(llvm::StringRef Bytes) {
  auto Result = std::make_unique<Unit>();
  Reader Read(Bytes, *Result);
  Read(*Result);
  for (Function &F : Result->Functions)
    F.Owner = Result.get();
  return Read.succeeded() ? std::move(Result) : nullptr;
}
