#include "typemap/ShapePool.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"

namespace mpitc::typemap {

Spread::Spread(Number Count, Number Stride) {
  Number Last = multiply(subtract(Count, 1), Stride);
  Low = Stride && *Stride >= 0 ? 0 : minimum(Last, 0);
  High = Stride && *Stride <= 0 ? 0 : maximum(Last, 0);
}

size_t ShapePool::Hash::operator()(const Shape &S) const {
  llvm::hash_code Code =
      llvm::hash_combine(S.Kind, S.Element, S.Count, S.Stride, S.Child);
  for (const Shape::Part &Part : S.Parts)
    Code = llvm::hash_combine(Code, Part.Offset, Part.Child);
  return Code;
}

bool ShapePool::Equal::operator()(const Shape &A, const Shape &B) const {
  return A.Kind == B.Kind && A.Element == B.Element && A.Count == B.Count &&
         A.Stride == B.Stride && A.Child == B.Child && A.Parts == B.Parts;
}

const Shape *ShapePool::intern(Shape S) {
  return &*Shapes.insert(std::move(S)).first;
}

const Shape *ShapePool::unknown() { return intern({}); }

const Shape *ShapePool::empty() {
  return intern({.Kind = Shape::Form::Empty, .Size = 0, .Begin = 0, .End = 0});
}

const Shape *ShapePool::element(const mpi::Predefined &Type, int64_t Size) {
  return intern({.Kind = Shape::Form::Element,
                 .Element = &Type,
                 .Size = Size,
                 .Begin = 0,
                 .End = Size});
}

const Shape *ShapePool::repeat(Number Count, Number Stride,
                               const Shape *Child) {
  if (Count == 0 || Child->Kind == Shape::Form::Empty)
    return empty();
  if (Count == 1)
    return Child;
  Spread Copies(Count, Stride);
  return intern({.Kind = Shape::Form::Repeat,
                 .Count = Count,
                 .Stride = Stride,
                 .Child = Child,
                 .Size = multiply(Count, Child->Size),
                 .Begin = add(Child->Begin, Copies.Low),
                 .End = add(Child->End, Copies.High),
                 .Depth = Child->Depth + 1});
}

const Shape *ShapePool::sequence(std::vector<Shape::Part> Parts) {
  llvm::erase_if(Parts, [](const Shape::Part &Part) {
    return Part.Child->Kind == Shape::Form::Empty;
  });
  if (Parts.empty())
    return empty();
  Shape S{.Kind = Shape::Form::Sequence,
          .Parts = std::move(Parts),
          .Size = 0,
          .Begin = INT64_MAX,
          .End = INT64_MIN};
  for (const Shape::Part &Part : S.Parts) {
    S.Size = add(S.Size, Part.Child->Size);
    S.Begin = minimum(S.Begin, add(Part.Offset, Part.Child->Begin));
    S.End = maximum(S.End, add(Part.Offset, Part.Child->End));
    S.Depth = std::max(S.Depth, Part.Child->Depth + 1);
  }
  return intern(std::move(S));
}

const Shape *ShapePool::shifted(const Shape *Child, Number Offset) {
  return Offset == 0 ? Child : sequence({{Offset, Child}});
}

} // namespace mpitc::typemap
