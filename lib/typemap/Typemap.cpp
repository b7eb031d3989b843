// The Factory: checks a constructor's arguments, applies it in every dialect
// and keeps the result.

#include "typemap/Typemap.h"
#include "typemap/ArraySection.h"
#include "typemap/Builder.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include <deque>

using llvm::ArrayRef;

namespace mpitc::typemap {

struct Factory::Store {
  explicit Store(const mpi::Target &Machine) : Machine(Machine) {
    Unknown = make(nullptr, [](Builder &In) { return In.unknown(); });
  }

  /// \p Uniform applies only if the result holds data.
  Typemap *make(const mpi::Predefined *Uniform,
                llvm::function_ref<Reading(Builder &)> Construct);
  const Typemap *section(const std::optional<ArraySection> &Section,
                         const Typemap *Old);

  mpi::Target Machine;
  ShapePool Shapes;
  std::deque<Typemap> Types;
  llvm::DenseMap<const mpi::Predefined *, const Typemap *> Named;
  Typemap *Unknown = nullptr;
  unsigned NestsTooDeep = 0;
};

Typemap *
Factory::Store::make(const mpi::Predefined *Uniform,
                     llvm::function_ref<Reading(Builder &)> Construct) {
  Typemap Type;
  for (auto [D, Result] : llvm::zip_equal(AllDialects, Type.Readings)) {
    Builder In(Shapes, D);
    Result = Construct(In);
    if (Result.Elements->Depth > MaxShapeDepth) {
      ++NestsTooDeep;
      return Unknown;
    }
    Result.Limits.TrueLower = Result.Elements->Begin;
    Result.Limits.TrueUpper = Result.Elements->End;
    Type.Portable &= Result.Elements == &Type.shape() &&
                     Result.Limits == Type.bounds(Dialect::Standard);
  }
  if (Type.size() != 0)
    Type.Uniform = Uniform;
  return &Types.emplace_back(Type);
}

const Typemap *
Factory::Store::section(const std::optional<ArraySection> &Section,
                        const Typemap *Old) {
  if (!Section)
    return Unknown;
  return make(Old->Uniform, [&](Builder &In) {
    auto [Elements, Extent] =
        placeSection(Shapes, *Section, In.read(Old).Elements, In.extent(Old));
    return In.marked(Elements, Old, 0, Extent);
  });
}

static bool isNegative(Number Value) { return Value && *Value < 0; }

static bool hasNegativeLength(ArrayRef<Block> Blocks) {
  return llvm::any_of(Blocks,
                      [](const Block &B) { return isNegative(B.Length); });
}

static const mpi::Predefined *uniformType(ArrayRef<Block> Blocks) {
  const mpi::Predefined *Common = nullptr;
  for (const Block &Next : Blocks) {
    if (multiply(Next.Length, Next.Type->size()) == 0)
      continue;
    if (!Next.Type->Uniform || (Common && Common != Next.Type->Uniform))
      return nullptr;
    Common = Next.Type->Uniform;
  }
  return Common;
}

Factory::Factory(const mpi::Target &Machine)
    : Owned(std::make_unique<Store>(Machine)) {}

Factory::~Factory() = default;

unsigned Factory::nestsTooDeep() const { return Owned->NestsTooDeep; }

const Typemap *Factory::unknown() { return Owned->Unknown; }

const Typemap *Factory::predefined(const mpi::Predefined &Type) {
  if (Type.Means == mpi::Meaning::Null)
    return unknown();
  const Typemap *&Known = Owned->Named[&Type];
  if (!Known) {
    Typemap *Made = Owned->make(&Type, [&](Builder &In) {
      return In.predefined(Type, Owned->Machine);
    });
    Made->Named = &Type;
    Known = Made;
  }
  return Known;
}

const Typemap *Factory::scattered(const Typemap *Old) {
  return indexed(Block{std::nullopt, std::nullopt}, Old);
}

const Typemap *Factory::contiguous(Number Count, const Typemap *Old) {
  if (isNegative(Count))
    return unknown();
  return Owned->make(Old->Uniform,
                     [&](Builder &In) { return In.contiguous(Count, Old); });
}

const Typemap *Factory::vector(Number Count, Number Length, Number Stride,
                               const Typemap *Old) {
  if (isNegative(Count) || isNegative(Length))
    return unknown();
  return Owned->make(Old->Uniform, [&](Builder &In) {
    return In.hvector(Count, Length, multiply(Stride, In.extent(Old)), Old);
  });
}

const Typemap *Factory::hvector(Number Count, Number Length, Number ByteStride,
                                const Typemap *Old) {
  if (isNegative(Count) || isNegative(Length))
    return unknown();
  return Owned->make(Old->Uniform, [&](Builder &In) {
    return In.hvector(Count, Length, ByteStride, Old);
  });
}

const Typemap *Factory::indexed(ArrayRef<Block> Blocks, const Typemap *Old) {
  if (hasNegativeLength(Blocks))
    return unknown();
  return Owned->make(Old->Uniform, [&](Builder &In) {
    return In.indexed(Blocks, In.extent(Old), Old);
  });
}

const Typemap *Factory::hindexed(ArrayRef<Block> Blocks, const Typemap *Old) {
  if (hasNegativeLength(Blocks))
    return unknown();
  return Owned->make(Old->Uniform,
                     [&](Builder &In) { return In.indexed(Blocks, 1, Old); });
}

const Typemap *Factory::structure(ArrayRef<Block> Blocks) {
  if (hasNegativeLength(Blocks))
    return unknown();
  return Owned->make(uniformType(Blocks),
                     [&](Builder &In) { return In.structure(Blocks); });
}

const Typemap *Factory::subarray(ArrayRef<SubarrayDimension> Dimensions,
                                 Order Storage, const Typemap *Old) {
  return Owned->section(subarraySection(Dimensions, Storage), Old);
}

const Typemap *Factory::darray(Number Rank,
                               ArrayRef<DarrayDimension> Dimensions,
                               Order Storage, const Typemap *Old) {
  return Owned->section(darraySection(Rank, Dimensions, Storage), Old);
}

const Typemap *Factory::resized(const Typemap *Old, Number Lower,
                                Number Extent) {
  return Owned->make(Old->Uniform, [&](Builder &In) {
    return In.marked(In.read(Old).Elements, Old, Lower, Extent);
  });
}

const Typemap *Factory::dup(const Typemap *Old) {
  Typemap &Copy = Owned->Types.emplace_back(*Old);
  Copy.Named = nullptr;
  Copy.Original = Old->Original ? Old->Original : Old;
  return &Copy;
}

bool sameStructure(const Typemap &A, const Typemap &B) {
  return A.Named == B.Named && A.Uniform == B.Uniform &&
         A.Readings == B.Readings;
}

} // namespace mpitc::typemap
