#include "rules/buffers/Geometry.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Int;
using mpi::Action;
using mpi::Role;

/// Types within each other that are looked into; a halo's have a few.
static constexpr unsigned Depth = 6;

static Int numberOf(const flow::Value &V, flow::Algebra &Numbers) {
  return V.Kind == flow::Value::Form::Integer ? V.Number : Numbers.unknown();
}

/// \p Count copies of \p Block, each \p Stride after the last.
static Geometry repeat(Geometry Block, Int Count, Int Stride,
                       flow::Algebra &Numbers) {
  const Int Last = Numbers.multiply(Numbers.subtract(Count, {1}), Stride);
  Block.End = Numbers.add(Block.End, Last);
  Block.Extent = Numbers.add(Block.Extent, Last);
  return Block;
}

static std::optional<Geometry> subarrayOf(Geometry Part, const CallFact &Built,
                                          flow::Algebra &Numbers) {
  const mpi::Library &Library = Built.In->Function->Owner->Library;
  const std::optional<int64_t> Order = Built.known(Role::Order),
                               Rank = Built.known(Role::Dimensions);
  if (!Order || !Rank ||
      (Order != Library.OrderC && Order != Library.OrderFortran) ||
      llvm::any_of(std::array{Role::Sizes, Role::Subsizes, Role::Starts},
                   [&](Role Array) {
                     return std::ssize(Built.find(Array)->Items) != *Rank;
                   }))
    return std::nullopt;
  for (int64_t Step = 0; Step < *Rank; ++Step) {
    auto Item = [&](Role Array) {
      return numberOf(
          Built.find(Array)
              ->Items[Order == Library.OrderC ? *Rank - 1 - Step : Step],
          Numbers);
    };
    const Int Pitch = Part.Extent,
              Skipped = Numbers.multiply(Item(Role::Starts), Pitch);
    if (Step > 0 && (Item(Role::Subsizes) != Int{1} || Skipped != Int{}))
      Part.Strides.push_back({Pitch, /*IsOfSubarray=*/true});
    Part = repeat(Part, Item(Role::Subsizes), Pitch, Numbers);
    Part.Begin = Numbers.add(Part.Begin, Skipped);
    Part.End = Numbers.add(Part.End, Skipped);
    Part.Extent = Numbers.multiply(Pitch, Item(Role::Sizes));
  }
  return Part;
}

static std::optional<Geometry> builtOn(Geometry Old, const CallFact &Built,
                                       flow::Algebra &Numbers) {
  auto Given = [&](Role Plays) {
    return numberOf(*Built.find(Plays), Numbers);
  };
  switch (const Action Kind = Built.routine().Kind) {
  case Action::Contiguous:
    return repeat(Old, Given(Role::Count), Old.Extent, Numbers);
  case Action::Vector:
  case Action::HVector: {
    const Int Stride = Numbers.multiply(
        Given(Role::Stride), Kind == Action::Vector ? Old.Extent : Int{1});
    Geometry Block = repeat(Old, Given(Role::BlockLength), Old.Extent, Numbers);
    if (Given(Role::Count) != Int{1} && Stride != Block.Extent)
      Block.Strides.push_back({Stride});
    return repeat(Block, Given(Role::Count), Stride, Numbers);
  }
  case Action::Subarray:
    return subarrayOf(Old, Built, Numbers);
  case Action::Resized:
    Old.Extent = Given(Role::Extent);
    return Old;
  case Action::Dup:
    return Old;
  default:
    return std::nullopt;
  }
}

static std::optional<Geometry> measure(const flow::Datatype &Type,
                                       typemap::Dialect In, unsigned Left,
                                       flow::Algebra &Numbers) {
  if (Type.IsSummary || Type.Map->size() == 0)
    return std::nullopt;
  const flow::Argument *Old =
      Type.Built && Type.Built->routine().isConstructor()
          ? Type.Built->find(Role::OldType)
          : nullptr;
  if (Old && Old->datatype() && Left > 0)
    if (const std::optional<Geometry> Part =
            measure(*Old->datatype(), In, Left - 1, Numbers))
      if (std::optional<Geometry> Whole = builtOn(*Part, *Type.Built, Numbers))
        return Whole;
  const typemap::Shape &Data = Type.Map->shape(In);
  const typemap::Number Extent = Type.Map->bounds(In).extent();
  if (!Data.Begin || !Data.End || !(Extent >= 0))
    return std::nullopt;
  return Geometry{{*Data.Begin}, {*Data.End}, {*Extent}};
}

std::optional<Geometry> rules::geometryOf(const flow::Datatype &Type,
                                          typemap::Dialect In,
                                          flow::Algebra &Numbers) {
  return measure(Type, In, Depth, Numbers);
}

const flow::Term *rules::leadingTerm(Int Sum) {
  const flow::Term *Leading = nullptr;
  size_t Most = 0;
  for (const flow::Term &Each : Sum.terms()) {
    if (factorsOf(Each).size() >= Most)
      Leading = factorsOf(Each).size() > Most ? &Each : nullptr;
    Most = std::max(Most, factorsOf(Each).size());
  }
  return Leading;
}
