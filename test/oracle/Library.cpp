// A real MPI library as a subject, in one process without a launcher.

#include "Handles.h"
#include "Subject.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FormatVariadic.h"
#include <cstdlib>

namespace mpitc::oracle {

using enum mpi::Action;

/// Packing reads around the middle of a buffer, with room for it to go astray.
static constexpr int64_t Middle = 16 * MaxBound;

/// Plane n holds byte n of each position, so packing from every plane spells
/// out where each byte was taken.
using Planes = std::array<std::vector<uint8_t>, 3>;

static Planes makePlanes() {
  Planes All;
  for (auto [Digit, Plane] : llvm::enumerate(All))
    for (int64_t Position = 0; Position < 2 * Middle; ++Position)
      Plane.push_back(Position >> 8 * Digit);
  return All;
}

static bool pack(MPI_Datatype Type, int Count, std::vector<int64_t> &Taken) {
  static const Planes Sources = makePlanes();
  for (auto [Digit, Plane] : llvm::enumerate(Sources)) {
    std::vector<uint8_t> Packed(MaxSize * Count);
    int End = 0;
    if (MPI_Pack(&Plane[Middle], Count, Type, Packed.data(), Packed.size(),
                 &End, MPI_COMM_SELF) != MPI_SUCCESS)
      return false;
    Taken.resize(End, -Middle);
    for (auto [Offset, Byte] : llvm::zip_first(Taken, Packed))
      Offset += int64_t(Byte) << 8 * Digit;
  }
  return true;
}

static int constructBlocks(const Step &S, llvm::ArrayRef<MPI_Datatype> Earlier,
                           MPI_Datatype *New) {
  // The libraries refuse null arrays, even of no elements.
  llvm::SmallVector<int> Lengths, Indices;
  llvm::SmallVector<MPI_Aint> Bytes;
  llvm::SmallVector<MPI_Datatype> Types;
  for (const Member &Next : S.blocks()) {
    Lengths.push_back(Next.Length);
    Indices.push_back(Next.Displacement);
    Bytes.push_back(Next.Displacement);
    Types.push_back(Earlier[Next.Type]);
  }
  const int Count = Lengths.size();
  switch (*S.By) {
  case Indexed:
    return MPI_Type_indexed(Count, Lengths.data(), Indices.data(),
                            Earlier[S.Old], New);
  case HIndexed:
    return MPI_Type_create_hindexed(Count, Lengths.data(), Bytes.data(),
                                    Earlier[S.Old], New);
  case IndexedBlock:
    return MPI_Type_create_indexed_block(Count, S.Length, Indices.data(),
                                         Earlier[S.Old], New);
  case HIndexedBlock:
    return MPI_Type_create_hindexed_block(Count, S.Length, Bytes.data(),
                                          Earlier[S.Old], New);
  default:
    return MPI_Type_create_struct(Count, Lengths.data(), Bytes.data(),
                                  Types.data(), New);
  }
}

static int constructSection(const Step &S, MPI_Datatype Old,
                            MPI_Datatype *New) {
  static constexpr int Kinds[] = {MPI_DISTRIBUTE_NONE, MPI_DISTRIBUTE_BLOCK,
                                  MPI_DISTRIBUTE_CYCLIC};
  std::vector<int> Sizes, Subsizes, Starts, Distributions, Arguments, Grid;
  int Ranks = 1;
  for (const Dimension &D : S.Dimensions) {
    Sizes.push_back(D.Size);
    Subsizes.push_back(D.Subsize);
    Starts.push_back(D.Start);
    Distributions.push_back(Kinds[llvm::to_underlying(D.Distributed)]);
    Arguments.push_back(D.Argument ? D.Argument : MPI_DISTRIBUTE_DFLT_DARG);
    Grid.push_back(D.Processes);
    Ranks *= D.Processes;
  }
  const int Order =
      S.Storage == typemap::Order::C ? MPI_ORDER_C : MPI_ORDER_FORTRAN;
  if (S.By == Subarray)
    return MPI_Type_create_subarray(Sizes.size(), Sizes.data(), Subsizes.data(),
                                    Starts.data(), Order, Old, New);
  return MPI_Type_create_darray(Ranks, S.Rank, Sizes.size(), Sizes.data(),
                                Distributions.data(), Arguments.data(),
                                Grid.data(), Order, Old, New);
}

static int construct(const Step &S, llvm::ArrayRef<MPI_Datatype> Earlier,
                     MPI_Datatype *New) {
  if (S.Named) {
    *New = handleOf(*S.Named);
    return MPI_SUCCESS;
  }
  switch (*S.By) {
  case Contiguous:
    return MPI_Type_contiguous(S.Count, Earlier[S.Old], New);
  case Vector:
    return MPI_Type_vector(S.Count, S.Length, S.Stride, Earlier[S.Old], New);
  case HVector:
    return MPI_Type_create_hvector(S.Count, S.Length, S.Stride, Earlier[S.Old],
                                   New);
  case Subarray:
  case Darray:
    return constructSection(S, Earlier[S.Old], New);
  case Resized:
    return MPI_Type_create_resized(Earlier[S.Old], S.Lower, S.Extent, New);
  case Dup:
    return MPI_Type_dup(Earlier[S.Old], New);
  default:
    return constructBlocks(S, Earlier, New);
  }
}

static bool measure(MPI_Datatype Type, Observation &Seen) {
  int Size = 0;
  MPI_Aint Lower = 0, Extent = 0, TrueLower = 0, TrueExtent = 0;
  if (MPI_Type_commit(&Type) != MPI_SUCCESS ||
      MPI_Type_size(Type, &Size) != MPI_SUCCESS ||
      MPI_Type_get_extent(Type, &Lower, &Extent) != MPI_SUCCESS ||
      MPI_Type_get_true_extent(Type, &TrueLower, &TrueExtent) != MPI_SUCCESS)
    return false;
  Seen.Size = Size;
  Seen.Limits = {Lower, typemap::add(Lower, Extent), TrueLower,
                 typemap::add(TrueLower, TrueExtent)};
  for (auto [Count, Taken] : llvm::zip_equal(PackCounts, Seen.Taken))
    if (!pack(Type, Count, Taken))
      return false;
  return true;
}

Observation subject::observe(const Recipe &Steps) {
  std::vector<MPI_Datatype> Types;
  Observation Seen{.Failed = Failure::Refusal};
  auto Attempt = [&] {
    for (const Step &Next : Steps) {
      MPI_Datatype New = MPI_DATATYPE_NULL;
      if (construct(Next, Types, &New) != MPI_SUCCESS)
        return;
      Types.push_back(New);
    }
    if (measure(Types.back(), Seen))
      Seen.Failed = Failure::None;
  };
  if (!llvm::CrashRecoveryContext().RunSafely(Attempt))
    Seen.Failed = Failure::Crash;
  // Also after a crash: with hundreds of live handles, MPICH 4.0.2 packs too
  // few bytes.
  for (auto [Type, Built] : llvm::zip_first(Types, Steps))
    if (!Built.Named)
      MPI_Type_free(&Type);
  return Seen;
}

void subject::start() {
  // One process needs no daemon and no network.
  for (auto [Name, Value] : {std::pair("OMPI_MCA_ess_singleton_isolated", "1"),
                             {"OMPI_MCA_pml", "ob1"},
                             {"OMPI_MCA_btl", "self"},
                             {"UCX_TLS", "self"}})
    setenv(Name, Value, /*overwrite=*/0);
  MPI_Init(nullptr, nullptr);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  llvm::CrashRecoveryContext::Enable();
}

void subject::finish() { MPI_Finalize(); }

#ifdef OPEN_MPI
typemap::Dialect subject::dialect() { return typemap::Dialect::OpenMPI; }
std::string subject::version() {
  return llvm::formatv("Open MPI {0}.{1}.{2}", OMPI_MAJOR_VERSION,
                       OMPI_MINOR_VERSION, OMPI_RELEASE_VERSION);
}
#else
typemap::Dialect subject::dialect() { return typemap::Dialect::MPICH; }
std::string subject::version() { return "MPICH " MPICH_VERSION; }
#endif

bool subject::offers(const mpi::Predefined &Type) {
  return handleOf(Type) != MPI_DATATYPE_NULL;
}

} // namespace mpitc::oracle
