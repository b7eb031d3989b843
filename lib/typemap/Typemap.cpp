// The Factory: checks a constructor's arguments, applies it in every dialect
// and keeps the result.

#include "typemap/Typemap.h"
#include "typemap/ArraySection.h"
#include "typemap/Builder.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include <deque>
#include <functional>

using llvm::ArrayRef;

namespace mpitc::typemap {

struct Factory::Store {
  explicit Store(const mpi::Target &Machine) : Machine(Machine) {
    Unknown = make(nullptr, nullptr, [](Builder &In) { return In.unknown(); });
  }

  using Constructor = llvm::function_ref<Reading(Builder &)>;

  /// \p Uniform applies only if the result holds data. \p Only is the one type
  /// that the result is made of, if it may be a mere wrapper of that.
  Typemap *make(const mpi::Predefined *Uniform, const Typemap *Only,
                Constructor Construct);
  const Typemap *derive(const Typemap *Old, Constructor Construct) {
    return make(Old->Uniform, Old, Construct);
  }
  const Typemap *indexed(ArrayRef<Block> Blocks, Builder::Indexing Style,
                         const Typemap *Old);
  const Typemap *section(const std::optional<ArraySection> &Section,
                         const Typemap *Old);

  mpi::Target Machine;
  ShapePool Shapes;
  std::deque<Typemap> Types;
  llvm::DenseMap<const mpi::Predefined *, const Typemap *> Named;
  Typemap *Unknown = nullptr;
};

static bool isNegative(Number Value) { return Value && *Value < 0; }

static bool hasNegativeLength(ArrayRef<Block> Blocks) {
  return llvm::any_of(Blocks,
                      [](const Block &B) { return isNegative(B.Length); });
}

static bool hasSameBounds(const Reading &A, const Reading &B) {
  return A.Limits.Lower == B.Limits.Lower && A.Limits.Upper == B.Limits.Upper;
}

/// Whether \p New, made of \p Old alone, holds one copy in its old place.
static bool merelyWraps(const Reading &New, const Reading &Old) {
  return New.Elements->Size && New.Elements->Size == Old.Elements->Size &&
         New.Elements->Begin == Old.Elements->Begin && hasSameBounds(New, Old);
}

Typemap *Factory::Store::make(const mpi::Predefined *Uniform,
                              const Typemap *Only, Constructor Construct) {
  Typemap Type;
  for (auto [D, Result] : llvm::zip_equal(AllDialects, Type.Readings)) {
    Builder In(Shapes, D);
    Result = Construct(In);
    if (Result.Elements->Depth > MaxShapeDepth)
      return Unknown;
    if (D != Dialect::MPICH) {
      Result.Limits.TrueLower = Result.Elements->Begin;
      Result.Limits.TrueUpper = Result.Elements->End;
    }
    Type.Portable &= Result.Elements == &Type.shape() &&
                     hasSameBounds(Result, Type.in(Dialect::Standard));
  }
  if (Type.size() != 0)
    Type.Uniform = Uniform;
  if (Only && merelyWraps(Type.in(Dialect::MPICH), Only->in(Dialect::MPICH)))
    Type.Original = originalOf(Only);
  return &Types.emplace_back(Type);
}

const Typemap *Factory::Store::indexed(ArrayRef<Block> Blocks,
                                       Builder::Indexing Style,
                                       const Typemap *Old) {
  if (hasNegativeLength(Blocks))
    return Unknown;
  return make(Old->Uniform, Blocks.size() == 1 ? Old : nullptr,
              [&](Builder &In) { return In.indexed(Blocks, Style, Old); });
}

const Typemap *
Factory::Store::section(const std::optional<ArraySection> &Section,
                        const Typemap *Old) {
  if (!Section)
    return Unknown;
  // MPICH builds a struct for an axis that is cut short.
  bool MayWrap = llvm::none_of(*Section, std::mem_fn(&Axis::IsCutShort));
  return make(Old->Uniform, MayWrap ? Old : nullptr,
              [&](Builder &In) { return In.section(*Section, Old); });
}

/// The type of the one block that is no marker, if there is just one.
static const Typemap *onlyMember(ArrayRef<Block> Blocks) {
  return llvm::find_singleton<const Typemap>(Blocks, [](const Block &B, bool) {
    return isMarker(B.Type) ? nullptr : B.Type;
  });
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

const Typemap *Factory::unknown() { return Owned->Unknown; }

const Typemap *Factory::predefined(const mpi::Predefined &Type) {
  if (Type.Means == mpi::Meaning::Null)
    return unknown();
  const Typemap *&Known = Owned->Named[&Type];
  if (!Known) {
    Typemap *Result = Owned->make(&Type, nullptr, [&](Builder &In) {
      return In.predefined(Type, Owned->Machine);
    });
    Result->Named = &Type;
    Known = Result;
  }
  return Known;
}

const Typemap *Factory::scattered(const Typemap *Old) {
  return indexed(Block{std::nullopt, std::nullopt}, Old);
}

const Typemap *Factory::contiguous(Number Count, const Typemap *Old) {
  if (isNegative(Count))
    return unknown();
  return Owned->derive(Old,
                       [&](Builder &In) { return In.contiguous(Count, Old); });
}

const Typemap *Factory::vector(Number Count, Number Length, Number Stride,
                               const Typemap *Old) {
  if (isNegative(Count) || isNegative(Length))
    return unknown();
  return Owned->derive(Old, [&](Builder &In) {
    return In.hvector(Count, Length, multiply(Stride, In.extent(Old)), Old);
  });
}

const Typemap *Factory::hvector(Number Count, Number Length, Number ByteStride,
                                const Typemap *Old) {
  if (isNegative(Count) || isNegative(Length))
    return unknown();
  return Owned->derive(Old, [&](Builder &In) {
    return In.hvector(Count, Length, ByteStride, Old);
  });
}

const Typemap *Factory::indexed(ArrayRef<Block> Blocks, const Typemap *Old) {
  return Owned->indexed(Blocks, {}, Old);
}

const Typemap *Factory::hindexed(ArrayRef<Block> Blocks, const Typemap *Old) {
  return Owned->indexed(Blocks, {.InBytes = true}, Old);
}

const Typemap *Factory::indexedBlock(ArrayRef<Block> Blocks,
                                     const Typemap *Old) {
  return Owned->indexed(Blocks, {.OneLength = true}, Old);
}

const Typemap *Factory::hindexedBlock(ArrayRef<Block> Blocks,
                                      const Typemap *Old) {
  return Owned->indexed(Blocks, {.InBytes = true, .OneLength = true}, Old);
}

const Typemap *Factory::structure(ArrayRef<Block> Blocks) {
  if (hasNegativeLength(Blocks))
    return unknown();
  return Owned->make(uniformType(Blocks), onlyMember(Blocks),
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
  return Owned->derive(
      Old, [&](Builder &In) { return resize(In.read(Old), Lower, Extent); });
}

const Typemap *Factory::dup(const Typemap *Old) {
  Typemap &Copy = Owned->Types.emplace_back(*Old);
  Copy.Named = nullptr;
  Copy.Original = originalOf(Old);
  return &Copy;
}

bool sameStructure(const Typemap &A, const Typemap &B) {
  return A.Named == B.Named && A.Uniform == B.Uniform &&
         A.Readings == B.Readings;
}

} // namespace mpitc::typemap
