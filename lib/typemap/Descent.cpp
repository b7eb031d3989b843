// Finds where the displacements of a typemap decrease, from the first and the
// last displacement of each shape.

#include "typemap/Overlap.h"
#include "llvm/ADT/DenseMap.h"

namespace mpitc::typemap {

namespace {

/// The displacements of a shape, in signature order.
struct Course {
  Number First, Last;
  std::optional<Descent> Falls;
};

class Courses {
public:
  Course of(const Shape &S);

private:
  Course ofRepeat(const Shape &S);
  Course ofSequence(const Shape &S);

  llvm::DenseMap<const Shape *, Course> Known;
};

} // namespace

static std::optional<Descent> descent(Number From, Number To) {
  if (From && To && *To < *From)
    return Descent{*From, *To};
  return std::nullopt;
}

static Course moved(const Course &Old, Number By) {
  Course New{add(Old.First, By), add(Old.Last, By)};
  if (Old.Falls)
    New.Falls = descent(add(Old.Falls->From, By), add(Old.Falls->To, By));
  return New;
}

Course Courses::ofRepeat(const Shape &S) {
  // A count that is not known may turn out to be zero.
  if (!S.Count)
    return {};
  Course All = of(*S.Child);
  if (!All.Falls)
    All.Falls = descent(All.Last, add(All.First, S.Stride));
  All.Last = add(All.Last, multiply(*S.Count - 1, S.Stride));
  return All;
}

Course Courses::ofSequence(const Shape &S) {
  const Shape::Part &Front = S.Parts.front();
  Course All = moved(of(*Front.Child), Front.Offset);
  for (const Shape::Part &Part : llvm::ArrayRef(S.Parts).drop_front()) {
    Course Next = moved(of(*Part.Child), Part.Offset);
    if (!All.Falls)
      All.Falls = descent(All.Last, Next.First);
    if (!All.Falls)
      All.Falls = Next.Falls;
    All.Last = Next.Last;
  }
  return All;
}

Course Courses::of(const Shape &S) {
  if (S.Kind == Shape::Form::Unknown || S.Kind == Shape::Form::Empty)
    return {};
  if (S.Kind == Shape::Form::Element)
    return {0, 0};
  if (auto Found = Known.find(&S); Found != Known.end())
    return Found->second;
  Course Result = S.Kind == Shape::Form::Repeat ? ofRepeat(S) : ofSequence(S);
  Known.try_emplace(&S, Result);
  return Result;
}

std::optional<Descent> findDescent(const Typemap &Type, Dialect D) {
  return Courses().of(Type.shape(D)).Falls;
}

} // namespace mpitc::typemap
