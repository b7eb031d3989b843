#include "flow/mpi/Datatypes.h"
#include "flow/domain/Budgets.h"

using namespace mpitc;
using namespace mpitc::flow;
using mpi::Action;
using mpi::Role;
using typemap::Number;
using typemap::Typemap;

const Datatype &Datatypes::predefined(const mpi::Predefined &Named) {
  std::unique_ptr<Datatype> &Known = Predefined[&Named];
  if (!Known)
    Known = std::make_unique<Datatype>(
        Datatype{.Map = Make.predefined(Named), .Named = &Named});
  return *Known;
}

const Typemap *Datatypes::mapOf(const Value &Handle) {
  return Handle.datatype() ? Handle.datatype()->Map : Make.unknown();
}

/// Element \p Position of the array that plays \p Array, as an unknown if MPI
/// would read beyond what was seen.
static Value item(const CallFact &Fact, Role Array, size_t Position) {
  const llvm::ArrayRef<Operand> Items = Fact.find(Array)->Items;
  return Position < Items.size() ? Value(Items[Position])
                                 : Value{.Kind = Value::Form::Bytes};
}

static std::optional<size_t> smallCount(const CallFact &Fact, Role Counts) {
  const std::optional<int64_t> Count = Fact.known(Counts);
  if (Count && *Count >= 0 && *Count <= budget::ArrayElements)
    return *Count;
  return std::nullopt;
}

static void collectBlocks(CallFact &Fact, Domain &Values) {
  const std::optional<size_t> Count = smallCount(Fact, Role::Count);
  if (!Count || !Fact.find(Role::Displacements))
    return;
  const Argument *Length = Fact.find(Role::BlockLength);
  const Argument *Old = Fact.find(Role::OldType);
  llvm::SmallVector<TypeBlock, 8> Blocks;
  for (size_t B = 0; B < *Count; ++B)
    Blocks.push_back(
        {Length ? Value(*Length) : item(Fact, Role::BlockLengths, B),
         item(Fact, Role::Displacements, B),
         Old ? Value(*Old) : item(Fact, Role::Types, B)});
  Fact.Blocks = llvm::ArrayRef(Blocks).copy(Values.Arena);
}

const Typemap *Datatypes::blockMap(const CallFact &Fact) {
  const Action Kind = Fact.routine().Kind;
  const bool InExtents =
      Kind == Action::Indexed || Kind == Action::IndexedBlock;
  llvm::SmallVector<typemap::Block, 8> Blocks;
  for (const TypeBlock &B : Fact.Blocks)
    Blocks.push_back({B.Length.known(), B.Displacement.known(), mapOf(B.Type)});
  const bool CountKnown = smallCount(Fact, Role::Count).has_value();
  if (Kind == Action::Struct)
    return CountKnown ? Make.structure(Blocks) : Make.unknown();
  const Typemap *Old = mapOf(*Fact.find(Role::OldType));
  if (!CountKnown)
    return Make.scattered(Old);
  if (Fact.find(Role::BlockLength))
    return InExtents ? Make.indexedBlock(Blocks, Old)
                     : Make.hindexedBlock(Blocks, Old);
  return InExtents ? Make.indexed(Blocks, Old) : Make.hindexed(Blocks, Old);
}

static std::optional<typemap::Order> orderOf(const CallFact &Fact) {
  const mpi::Library &Library = Fact.In->Function->Owner->Library;
  const std::optional<int64_t> Order = Fact.known(Role::Order);
  if (Order && Order == Library.OrderC)
    return typemap::Order::C;
  if (Order && Order == Library.OrderFortran)
    return typemap::Order::Fortran;
  return std::nullopt;
}

const Typemap *Datatypes::subarrayMap(const CallFact &Fact) {
  const Typemap *Old = mapOf(*Fact.find(Role::OldType));
  const std::optional<size_t> Rank = smallCount(Fact, Role::Dimensions);
  const std::optional<typemap::Order> Order = orderOf(Fact);
  if (!Rank || !Order)
    return Make.scattered(Old);
  llvm::SmallVector<typemap::SubarrayDimension, 4> Dimensions;
  for (size_t D = 0; D < *Rank; ++D)
    Dimensions.push_back({item(Fact, Role::Sizes, D).known(),
                          item(Fact, Role::Subsizes, D).known(),
                          item(Fact, Role::Starts, D).known()});
  return Make.subarray(Dimensions, *Order, Old);
}

const Typemap *Datatypes::darrayMap(const CallFact &Fact) {
  const mpi::Library &Library = Fact.In->Function->Owner->Library;
  const Typemap *Old = mapOf(*Fact.find(Role::OldType));
  const std::optional<size_t> Rank = smallCount(Fact, Role::Dimensions);
  const std::optional<typemap::Order> Order = orderOf(Fact);
  if (!Rank || !Order)
    return Make.scattered(Old);
  llvm::SmallVector<typemap::DarrayDimension, 4> Dimensions;
  for (size_t D = 0; D < *Rank; ++D) {
    const Number Kind = item(Fact, Role::Distributions, D).known();
    const Number Argument = item(Fact, Role::DistributionArguments, D).known();
    if (!Kind)
      return Make.scattered(Old);
    using enum typemap::Distribution;
    Dimensions.push_back({item(Fact, Role::Sizes, D).known(),
                          Kind == Library.DistributeBlock    ? Block
                          : Kind == Library.DistributeCyclic ? Cyclic
                                                             : None,
                          Argument && Argument == Library.DistributeDefault,
                          Argument, item(Fact, Role::GridSizes, D).known()});
  }
  return Make.darray(Fact.known(Role::GridRank), Dimensions, *Order, Old);
}

const Typemap *Datatypes::constructedMap(const CallFact &Fact) {
  auto Old = [&] { return mapOf(*Fact.find(Role::OldType)); };
  switch (Fact.routine().Kind) {
  case Action::Contiguous:
    return Make.contiguous(Fact.known(Role::Count), Old());
  case Action::Vector:
    return Make.vector(Fact.known(Role::Count), Fact.known(Role::BlockLength),
                       Fact.known(Role::Stride), Old());
  case Action::HVector:
    return Make.hvector(Fact.known(Role::Count), Fact.known(Role::BlockLength),
                        Fact.known(Role::Stride), Old());
  case Action::Subarray:
    return subarrayMap(Fact);
  case Action::Darray:
    return darrayMap(Fact);
  case Action::Resized:
    return Make.resized(Old(), Fact.known(Role::LowerBound),
                        Fact.known(Role::Extent));
  case Action::Dup:
    return Make.dup(Old());
  default:
    return blockMap(Fact);
  }
}

void Datatypes::construct(CallFact &Fact, Domain &Values) {
  collectBlocks(Fact, Values);
  Datatype &NewType = Values.make(Datatype{
      .Map = constructedMap(Fact), .Built = &Fact, .Id = Values.newId()});
  for (const TypeBlock &B : Fact.Blocks)
    NewType.HasAddresses |=
        findSymbol(B.Displacement.Number, Symbol::Form::Address) != nullptr;
  Fact.forEachPart(
      [&](const Datatype &Part) { NewType.HasAddresses |= Part.HasAddresses; });
  for (const Argument &Actual : Fact.Arguments) {
    NewType.Assumed = Values.unite(Actual.Assumed, NewType.Assumed);
    for (const Operand &Item : Actual.Items)
      NewType.Assumed = Values.unite(Item.Assumed, NewType.Assumed);
  }
  Fact.forEachPart([&](const Datatype &Part) {
    NewType.Assumed = Values.unite(Part.Assumed, NewType.Assumed);
  });
  Fact.Result = &NewType;
}

const Datatype &Datatypes::imitate(const Datatype *Like, const CallFact &Fact,
                                   Domain &Values) {
  return Values.make(Datatype{.Map = Like ? Like->Map : Make.unknown(),
                              .Built = &Fact,
                              .Id = Values.newId()});
}

/// The bytes of the least of Fortran's usual kinds that has the digits which
/// \p Fact asks for. MPI_UNDEFINED, which asks for none, is negative.
static Number sizeOfSelectedKind(const CallFact &Fact) {
  const Number Range = Fact.known(Role::ExponentRange),
               Digits = Fact.known(Role::Precision);
  if (!Range)
    return std::nullopt;
  if (!Fact.find(Role::Precision))
    return Range <= 2    ? 1
           : Range <= 4  ? 2
           : Range <= 9  ? 4
           : Range <= 18 ? 8
                         : Number();
  if (!Digits)
    return std::nullopt;
  return Digits <= 6 && Range <= 37     ? 4
         : Digits <= 15 && Range <= 307 ? 8
                                        : Number();
}

const Datatype *Datatypes::matching(const CallFact &Fact) {
  const ir::Unit &Unit = *Fact.In->Function->Owner;
  const mpi::Library &Library = Unit.Library;
  Number Class = Fact.known(Role::TypeClass), Size = Fact.known(Role::Size);
  if (Fact.find(Role::ExponentRange)) {
    const bool IsComplex =
        llvm::StringRef(Fact.routine().Name).ends_with("complex");
    Class = IsComplex                    ? Library.ClassComplex
            : Fact.find(Role::Precision) ? Library.ClassReal
                                         : Library.ClassInteger;
    Size = typemap::multiply(sizeOfSelectedKind(Fact), IsComplex ? 2 : 1);
  }
  if (!Class || !Size)
    return nullptr;
  const std::string Bytes = std::to_string(*Size);
  std::string Name;
  if (Class == Library.ClassInteger && *Size <= 16)
    Name = Unit.IsFortran ? "MPI_INTEGER" + Bytes
                          : "MPI_INT" + std::to_string(*Size * 8) + "_T";
  else if (Class == Library.ClassReal)
    Name = Unit.IsFortran ? "MPI_REAL" + Bytes
           : Size == 4    ? "MPI_FLOAT"
           : Size == 8    ? "MPI_DOUBLE"
                          : "";
  else if (Class == Library.ClassComplex && Unit.IsFortran)
    Name = "MPI_COMPLEX" + Bytes;
  const mpi::Predefined *Named = mpi::findPredefined(Name);
  return Named ? &predefined(*Named) : nullptr;
}

/// Whether the two are named alike, or describe the same Fortran number, as
/// MPI_REAL8 and MPI_DOUBLE_PRECISION do.
static bool areAlike(const Datatype &A, const Datatype &B) {
  if (A.Named == B.Named || !A.Named || !B.Named)
    return A.Named == B.Named && typemap::sameStructure(*A.Map, *B.Map);
  return A.Named->Lang == mpi::Language::Fortran &&
         B.Named->Lang == mpi::Language::Fortran &&
         A.Named->Means == B.Named->Means && !A.Named->pairValue() &&
         A.Map->size() > 0 && A.Map->size() == B.Map->size();
}

const Datatype *Datatypes::summarise(llvm::ArrayRef<Value> Handles,
                                     Domain &Values) {
  if (Handles.empty() || !llvm::all_of(Handles, std::mem_fn(&Value::datatype)))
    return nullptr;
  const Datatype *First = Handles.front().datatype();
  bool Alike = true, SameElements = First->Map->Uniform;
  for (const Value &Handle : Handles) {
    const Datatype &Type = *Handle.datatype();
    Alike &= areAlike(Type, *First);
    SameElements &= !Type.Named && Type.Map->Uniform == First->Map->Uniform;
    First->MayBeCommitted |= !Type.Named && Type.MayBeCommitted;
  }
  // Each builder may have taken the addresses of other objects.
  if (Alike && (Handles.size() == 1 || !First->HasAddresses))
    return First;
  if (!SameElements)
    return nullptr;
  return &Values.make(
      Datatype{.Map = Make.scattered(Make.predefined(*First->Map->Uniform)),
               .Built = First->Built,
               .Id = Values.newId(),
               .IsSummary = true,
               .MayBeCommitted = true});
}
