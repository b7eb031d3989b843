#include "Generator.h"
#include "Model.h"
#include "llvm/ADT/STLExtras.h"
#include <random>

namespace mpitc::oracle {

using enum mpi::Action;
using typemap::Distribution;

static constexpr int MaxDepth = 5;

namespace {

class Generator {
public:
  explicit Generator(uint64_t Seed) : Random(Seed) {}

  Recipe run() && {
    derived(between(1, MaxDepth));
    return pruned(std::move(Steps));
  }

private:
  /// The standard library's distributions differ between its versions.
  int between(int Low, int High) {
    return Low + static_cast<int>(Random() % (High - Low + 1));
  }
  bool oneIn(int Times) { return between(1, Times) == 1; }
  int count() { return oneIn(12) ? 0 : oneIn(3) ? 1 : between(1, 4); }
  int extentOf(unsigned Type) const {
    return Built[Type].bounds(subject::dialect()).extent().value_or(0);
  }

  int distance(int Unit, int Touching);
  void addMembers(Step &S, int Depth);
  void addDimensions(Step &S);
  Step step(int Depth);

  std::optional<unsigned> append(const Step &S);
  unsigned named(const mpi::Predefined &Type);
  unsigned derived(int Depth);
  unsigned operand(int Depth);

  std::mt19937_64 Random;
  Recipe Steps;
  Model Built;
};

} // namespace

std::vector<const mpi::Predefined *> offered(bool Markers) {
  std::vector<const mpi::Predefined *> Types;
  for (const mpi::Predefined &Type : mpi::allPredefined())
    if (Type.Means != mpi::Meaning::Null && subject::offers(Type) &&
        Step{.Named = &Type}.isMarker() == Markers)
      Types.push_back(&Type);
  return Types;
}

/// A stride, displacement or extent, for a type that is \p Unit long.
int Generator::distance(int Unit, int Touching) {
  switch (between(0, 5)) {
  case 0:
  case 1:
    return Touching;
  case 2:
    return Unit * between(-4, 8);
  case 3:
    return Touching + between(-3, 9);
  case 4:
    return between(-2, 2);
  default:
    return between(-40, 80);
  }
}

void Generator::addMembers(Step &S, int Depth) {
  static const auto Markers = offered(/*Markers=*/true);
  int End = 0;
  for (int Left = count() + oneIn(3); Left > 0; --Left) {
    Member Next{.Length = S.hasOneLength() ? S.Length : count(), .Type = S.Old};
    if (S.By == Struct && oneIn(12))
      Next.Type = named(*Markers[Random() % Markers.size()]);
    else if (S.By == Struct && !oneIn(3))
      Next.Type = operand(between(0, Depth - 1));
    const int Unit = S.countsInExtents() ? 1 : extentOf(Next.Type);
    Next.Displacement = distance(Unit, End);
    End = Next.Displacement + Next.Length * Unit;
    S.Members.push_back(Next);
  }
}

void Generator::addDimensions(Step &S) {
  S.Storage = oneIn(2) ? typemap::Order::C : typemap::Order::Fortran;
  S.Dimensions.resize(oneIn(10) ? 4 : between(1, 3));
  int Ranks = 1;
  for (Dimension &D : S.Dimensions) {
    D.Size = between(1, oneIn(4) ? 12 : 4);
    if (S.By == Subarray) {
      D.Subsize = between(1, D.Size);
      D.Start = between(0, D.Size - D.Subsize);
    } else if (!oneIn(4)) {
      D.Distributed = oneIn(2) ? Distribution::Block : Distribution::Cyclic;
      D.Processes = between(1, 3);
      const int Least = D.Distributed == Distribution::Block
                            ? (D.Size - 1) / D.Processes + 1
                            : 1;
      D.Argument = oneIn(3) ? 0 : Least + between(0, 2);
      Ranks *= D.Processes;
    }
  }
  S.Rank = oneIn(3) ? 0 : between(0, Ranks - 1);
}

Step Generator::step(int Depth) {
  // Structs and resized types have the most special cases.
  static constexpr mpi::Action Choices[] = {
      Contiguous,   Vector,        HVector,  Indexed, HIndexed,
      IndexedBlock, HIndexedBlock, Subarray, Darray,  Dup,
      Resized,      Resized,       Struct,   Struct,  Struct};
  Step S{.By = Choices[Random() % std::size(Choices)],
         .Old = operand(Depth - 1),
         .Count = count(),
         .Length = count()};
  const int Unit = extentOf(S.Old);
  if (S.By == Vector) {
    S.Stride = distance(1, S.Length);
  } else if (S.By == HVector) {
    S.Stride = distance(Unit, S.Length * Unit);
  } else if (S.By == Resized) {
    S.Lower = distance(Unit, 0);
    S.Extent = distance(Unit, Unit);
  } else if (S.By == Subarray || S.By == Darray) {
    addDimensions(S);
  } else if (S.By != Contiguous && S.By != Dup) {
    addMembers(S, Depth);
  }
  return S;
}

std::optional<unsigned> Generator::append(const Step &S) {
  if (!Built.add(S))
    return std::nullopt;
  Steps.push_back(S);
  return Steps.size() - 1;
}

unsigned Generator::named(const mpi::Predefined &Type) {
  return *append({.Named = &Type});
}

unsigned Generator::derived(int Depth) {
  // Only a type that is too large is drawn again.
  for (;;)
    if (std::optional<unsigned> Result = append(step(Depth)))
      return *Result;
}

unsigned Generator::operand(int Depth) {
  static const auto Types = offered(/*Markers=*/false);
  static constexpr const char *Common[] = {"MPI_CHAR", "MPI_SHORT", "MPI_INT",
                                           "MPI_DOUBLE"};
  if (!Steps.empty() && oneIn(6))
    if (unsigned Earlier = Random() % Steps.size(); !Steps[Earlier].isMarker())
      return Earlier;
  if (Depth > 0)
    return derived(Depth);
  if (oneIn(2))
    return named(*mpi::findPredefined(Common[Random() % std::size(Common)]));
  return named(*Types[Random() % Types.size()]);
}

Recipe generate(uint64_t Seed) { return Generator(Seed).run(); }

} // namespace mpitc::oracle
