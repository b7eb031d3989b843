// The standard as a subject: each typemap is written out entry by entry, as
// section 5.1 of MPI 4.0 defines it, without any use of lib/typemap's algebra.

#include "Subject.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <set>

namespace mpitc::oracle {

using enum mpi::Action;

namespace {

struct Datum {
  int64_t Offset;
  mpi::Storage Stored;
};

struct Entries {
  std::vector<Datum> Data;
  std::set<int64_t> LowerMarkers, UpperMarkers;

  /// Appends \p Count copies of \p Old, one extent apart from \p At on.
  void append(const Entries &Old, int64_t At, int Count = 1);
  void resize(int64_t Lower, int64_t Extent) {
    LowerMarkers = {Lower};
    UpperMarkers = {Lower + Extent};
  }
  typemap::Bounds bounds() const;
  int64_t extent() const { return *bounds().extent(); }
};

} // namespace

void Entries::append(const Entries &Old, int64_t At, int Count) {
  for (; Count > 0; --Count, At += Count ? Old.extent() : 0) {
    for (const Datum &Next : Old.Data)
      Data.push_back({At + Next.Offset, Next.Stored});
    for (int64_t Marker : Old.LowerMarkers)
      LowerMarkers.insert(At + Marker);
    for (int64_t Marker : Old.UpperMarkers)
      UpperMarkers.insert(At + Marker);
  }
}

static int64_t lowest(const std::set<int64_t> &Offsets) {
  return Offsets.empty() ? 0 : *Offsets.begin();
}

static int64_t highest(const std::set<int64_t> &Offsets) {
  return Offsets.empty() ? 0 : *Offsets.rbegin();
}

typemap::Bounds Entries::bounds() const {
  std::set<int64_t> Edges;
  int64_t Align = 1;
  for (const Datum &Next : Data) {
    Edges.insert({Next.Offset, Next.Offset + Next.Stored.Size});
    Align = std::max(Align, Next.Stored.Align);
  }
  const int64_t TrueLower = lowest(Edges), TrueUpper = highest(Edges);
  Edges.insert(LowerMarkers.begin(), LowerMarkers.end());
  Edges.insert(UpperMarkers.begin(), UpperMarkers.end());
  const int64_t Lower = lowest(LowerMarkers.empty() ? Edges : LowerMarkers);
  int64_t Upper = highest(UpperMarkers.empty() ? Edges : UpperMarkers);
  while (UpperMarkers.empty() && (Upper - Lower) % Align != 0)
    ++Upper;
  return {Lower, Upper, TrueLower, TrueUpper};
}

static Entries predefined(const mpi::Predefined &Type) {
  const mpi::Target Machine;
  if (Type.Means == mpi::Meaning::LowerMarker)
    return {.LowerMarkers = {0}};
  if (Type.Means == mpi::Meaning::UpperMarker)
    return {.UpperMarkers = {0}};
  if (Type.Means != mpi::Meaning::Pair)
    return {{{0, Type.storage(Machine)}}};
  const mpi::Storage Value = Type.pairValue()->storage(Machine);
  const mpi::Storage Index = Type.pairIndex()->storage(Machine);
  const int64_t Second = llvm::alignTo(Value.Size, Index.Align);
  return {{{0, Value}, {Second, Index}}};
}

/// Whether the subarray or darray \p S holds \p Index along one dimension.
static bool selects(const Step &S, size_t Along, int Index) {
  const Dimension &D = S.Dimensions[Along];
  if (S.By == Subarray)
    return D.Start <= Index && Index < D.Start + D.Subsize;
  int Coordinate = S.Rank;
  for (const Dimension &Later : llvm::drop_begin(S.Dimensions, Along + 1))
    Coordinate /= Later.Processes;
  int Run = D.Argument;
  if (Run == 0 && D.Distributed == typemap::Distribution::Cyclic)
    Run = 1;
  else if (Run == 0)
    Run = (D.Size + D.Processes - 1) / D.Processes;
  return Index / Run % D.Processes == Coordinate % D.Processes;
}

static Entries section(const Step &S, Entries Slice) {
  const size_t Rank = S.Dimensions.size();
  for (size_t Done = 0; Done < Rank; ++Done) {
    const size_t Along =
        S.Storage == typemap::Order::C ? Rank - 1 - Done : Done;
    const int64_t Extent = Slice.extent();
    Entries Next;
    for (int Index = 0; Index < S.Dimensions[Along].Size; ++Index)
      if (selects(S, Along, Index))
        Next.append(Slice, Index * Extent);
    Next.resize(0, S.Dimensions[Along].Size * Extent);
    Slice = std::move(Next);
  }
  return Slice;
}

static Entries construct(const Step &S, llvm::ArrayRef<Entries> Earlier) {
  if (S.Named)
    return predefined(*S.Named);
  if (S.By == Subarray || S.By == Darray)
    return section(S, Earlier[S.Old]);
  const int64_t Unit = S.countsInExtents() ? Earlier[S.Old].extent() : 1;
  Entries New;
  if (S.By == Dup || S.By == Resized)
    New = Earlier[S.Old];
  if (S.By == Resized)
    New.resize(S.Lower, S.Extent);
  if (S.By == Contiguous)
    New.append(Earlier[S.Old], 0, S.Count);
  if (S.By == Vector || S.By == HVector)
    for (int64_t Row = 0; Row < S.Count; ++Row)
      New.append(Earlier[S.Old], Row * S.Stride * Unit, S.Length);
  for (const Member &Next : S.blocks())
    New.append(Earlier[Next.Type], Next.Displacement * Unit, Next.Length);
  return New;
}

void subject::start() {}
void subject::finish() {}

typemap::Dialect subject::dialect() { return typemap::Dialect::Standard; }
std::string subject::version() { return "The standard's definitions"; }
bool subject::offers(const mpi::Predefined &) { return true; }

Observation subject::observe(const Recipe &Steps) {
  std::vector<Entries> Types;
  for (const Step &Next : Steps)
    Types.push_back(construct(Next, Types));
  Observation Seen{.Limits = Types.back().bounds()};
  for (const Datum &Next : Types.back().Data)
    Seen.Size += Next.Stored.Size;
  for (auto [Count, Taken] : llvm::zip_equal(PackCounts, Seen.Taken)) {
    Entries Buffer;
    Buffer.append(Types.back(), 0, Count);
    for (const Datum &Next : Buffer.Data)
      for (int64_t Byte = 0; Byte < Next.Stored.Size; ++Byte)
        Taken.push_back(Next.Offset + Byte);
  }
  return Seen;
}

} // namespace mpitc::oracle
