// Each defect names the differences that it can cause and the step that sets it
// off. All else about a type that holds such a step is still compared.

#include "Defects.h"
#include "llvm/ADT/STLExtras.h"

namespace mpitc::oracle {

using enum mpi::Action;
using typemap::Dialect;
using typemap::Typemap;

namespace {

/// One step of a trial.
struct Site {
  const Trial &Tried;
  const Step &Call;
  const Typemap &Result;

  const Typemap &type(unsigned At) const { return Tried.Types[At]; }
  /// The blocks whose length is not 0.
  std::vector<Member> blocks() const {
    std::vector<Member> Blocks = Call.blocks();
    llvm::erase_if(Blocks, [](const Member &M) { return M.Length == 0; });
    return Blocks;
  }
};

struct Defect {
  Dialect Library;
  std::vector<Difference> Causes;
  bool (*Trigger)(const Site &);
  const char *Description;
};

} // namespace

static int64_t extentOf(const Typemap &Type) {
  return *Type.bounds(subject::dialect()).extent();
}

static bool isOneKindOfMarker(const Site &At) {
  const std::vector<Member> Blocks = At.blocks();
  return !Blocks.empty() && llvm::all_of(Blocks, [&](const Member &M) {
    const Step &Type = At.Tried.Steps[M.Type];
    return Type.isMarker() && Type.Named == At.type(Blocks[0].Type).Named;
  });
}

static bool isDarrayWithoutData(const Site &At) {
  return At.Call.By == Darray && At.type(At.Call.Old).size() == 0;
}

static bool reportsInitialTrueBounds(const Site &At) {
  return At.Tried.Seen.Size == 0 && At.Tried.Seen.Limits.TrueLower == INT64_MAX;
}

static bool isSolidButForEmptyMember(const Site &At) {
  const Typemap &Type = At.Result;
  return Type.size() > 0 && extentOf(Type) != Type.size() &&
         Type.bounds(Dialect::OpenMPI).trueExtent() == Type.size() &&
         llvm::any_of(At.blocks(), [&](const Member &M) {
           return !At.type(M.Type).Named && At.type(M.Type).size() == 0;
         });
}

static bool hasMemberOfEmptyRows(const Site &At) {
  static constexpr mpi::Action OfRows[] = {Vector, HVector, IndexedBlock,
                                           HIndexedBlock};
  const Recipe &Steps = At.Tried.Steps;
  return At.Result.size() > 0 && llvm::any_of(At.blocks(), [&](Member M) {
           while (Steps[M.Type].By == Resized || Steps[M.Type].By == Dup)
             M.Type = Steps[M.Type].Old;
           return llvm::is_contained(OfRows, Steps[M.Type].By) &&
                  Steps[M.Type].Length == 0;
         });
}

/// Whether MPICH stores the step, or a part of it, as a contiguous type of
/// several copies with a negative extent.
static bool isBackwardRow(const Site &At) {
  const Step &S = At.Call;
  if (S.Named)
    return false;
  auto Backward = [&](unsigned Type, int Copies) {
    return Copies > 1 && extentOf(At.type(Type)) < 0;
  };
  if (S.By == Contiguous)
    return Backward(S.Old, S.Count);
  if (S.By == Vector || S.By == HVector)
    return S.Count == 1 && Backward(S.Old, S.Length);
  if (S.By == Subarray || S.By == Darray)
    return At.Result.size() > At.type(S.Old).size() && Backward(S.Old, 2);
  std::vector<Member> Blocks = S.blocks();
  llvm::erase_if(Blocks, [&](const Member &M) {
    return At.Tried.Steps[M.Type].isMarker();
  });
  return Blocks.size() == 1 && Backward(Blocks[0].Type, Blocks[0].Length);
}

static llvm::ArrayRef<Defect> allDefects() {
  using enum Difference;
  static const Defect Defects[] = {
      {Dialect::OpenMPI,
       {Bounds, TrueBounds, Bytes, Crash},
       isOneKindOfMarker,
       "a struct of MPI_LB alone, or of MPI_UB, leaves the other bound unset"},
      {Dialect::OpenMPI,
       {TrueBounds},
       reportsInitialTrueBounds,
       "the true bounds of a type without data are left unset"},
      {Dialect::OpenMPI,
       {Refusal},
       isDarrayWithoutData,
       "a darray of a type without data is refused"},
      {Dialect::OpenMPI,
       {Bytes},
       isSolidButForEmptyMember,
       "packing ignores the gap that a member without data adds to a struct"},
      {Dialect::MPICH,
       {Bytes},
       isBackwardRow,
       "packing misplaces the copies of a contiguous type whose elements have "
       "a negative extent"},
      {Dialect::MPICH,
       {Crash},
       hasMemberOfEmptyRows,
       "packing a struct crashes on a vector or indexed_block member of block "
       "length 0"},
  };
  return Defects;
}

const char *explain(const Trial &Tried, Difference Found) {
  for (const Defect &Known : allDefects())
    if (Known.Library == subject::dialect() &&
        llvm::is_contained(Known.Causes, Found))
      for (auto [At, Call] : llvm::enumerate(Tried.Steps))
        if (Known.Trigger({Tried, Call, Tried.Types[At]}))
          return Known.Description;
  return nullptr;
}

} // namespace mpitc::oracle
