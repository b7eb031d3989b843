#include "typemap/ArraySection.h"
#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace mpitc::typemap {

/// False unless both are known.
static bool isBelow(Number A, Number B) { return A && B && *A < *B; }

std::optional<ArraySection>
subarraySection(ArrayRef<SubarrayDimension> Dimensions, Order Storage) {
  if (Dimensions.empty())
    return std::nullopt;
  ArraySection Section;
  for (auto [Size, Subsize, Start] : Dimensions) {
    if (isBelow(Size, 1) || isBelow(Subsize, 1) || isBelow(Start, 0) ||
        isBelow(subtract(Size, Subsize.value_or(1)), Start.value_or(0)))
      return std::nullopt;
    Section.push_back({.Size = Size, .Start = Start, .Length = Subsize});
  }
  if (Storage == Order::C)
    std::reverse(Section.begin(), Section.end());
  return Section;
}

static bool isValid(const DarrayDimension &Dimension) {
  auto [Size, Distributed, DefaultArgument, Argument, Processes] = Dimension;
  if (isBelow(Size, 1) || isBelow(Processes, 1))
    return false;
  if (Distributed == Distribution::None)
    return !isBelow(1, Processes);
  if (DefaultArgument)
    return true;
  return !isBelow(Argument, 1) &&
         (Distributed == Distribution::Cyclic ||
          !isBelow(multiply(Argument, Processes), Size));
}

/// How many consecutive indices go to one process.
static Number runLength(const DarrayDimension &Dimension) {
  if (!Dimension.DefaultArgument)
    return Dimension.Argument;
  if (Dimension.Distributed == Distribution::Cyclic)
    return 1;
  if (!Dimension.Size || !Dimension.Processes)
    return std::nullopt;
  return (*Dimension.Size - 1) / *Dimension.Processes + 1;
}

static bool isDivided(const DarrayDimension &Dimension) {
  return Dimension.Distributed != Distribution::None &&
         Dimension.Processes != 1;
}

/// The share of the process at \p Coordinate. A block distribution is a cyclic
/// one that ends within its first round.
static Axis shareOf(const DarrayDimension &Dimension, Number Coordinate) {
  Number Size = Dimension.Size;
  if (!isDivided(Dimension))
    return {.Size = Size, .Start = 0, .Length = Size};
  Number Length = runLength(Dimension);
  Number Start = multiply(Coordinate, Length);
  Number Period = multiply(Dimension.Processes, Length);
  if (!Size || !Start || !Period) {
    if (Dimension.Distributed == Distribution::Cyclic)
      return {.Size = Size,
              .Start = Start,
              .Length = Length == 1 ? Length : std::nullopt,
              .Runs = std::nullopt,
              .Period = Period};
    // An even split gives every process the same length, wherever it stands.
    bool Even = Size && Size == Period;
    return {
        .Size = Size, .Start = Start, .Length = Even ? Length : std::nullopt};
  }

  int64_t Remaining = std::max<int64_t>(*Size - *Start, 0);
  int64_t Runs = Remaining / *Period;
  int64_t Tail = std::min(Remaining % *Period, *Length);
  if (Runs == 0)
    return {.Size = Size, .Start = Start, .Length = Tail};
  if (Tail == *Length)
    return {Size, Start, Length, Runs + 1, Period, 0};
  return {Size, Start, Length, Runs, Period, Tail};
}

std::optional<ArraySection> darraySection(Number Rank,
                                          ArrayRef<DarrayDimension> Dimensions,
                                          Order Storage) {
  if (Dimensions.empty() || isBelow(Rank, 0) ||
      !llvm::all_of(Dimensions, isValid))
    return std::nullopt;
  // The process grid is in C order, whatever the order of the array.
  ArraySection Section;
  for (const DarrayDimension &Dimension : llvm::reverse(Dimensions)) {
    Number Processes = isDivided(Dimension) ? Dimension.Processes : 1;
    Number Coordinate;
    if (Rank && Processes) {
      Coordinate = *Rank % *Processes;
      Rank = *Rank / *Processes;
    } else if (Rank == 0) {
      Coordinate = 0;
    } else {
      Rank = std::nullopt;
    }
    Axis &Share = Section.emplace_back(shareOf(Dimension, Coordinate));
    Share.IsCyclic = Dimension.Distributed == Distribution::Cyclic;
    Share.IsCutShort =
        Share.IsCyclic && isBelow(Share.Length, runLength(Dimension));
  }
  // What remains of the rank lies outside the grid.
  if (isBelow(0, Rank))
    return std::nullopt;
  if (Storage == Order::Fortran)
    std::reverse(Section.begin(), Section.end());
  return Section;
}

} // namespace mpitc::typemap
