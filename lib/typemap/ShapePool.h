// Makes shapes and owns them. Equal shapes are one object, so they compare by
// address, and a walk that remembers addresses visits each only once.

#ifndef MPITC_TYPEMAP_SHAPEPOOL_H
#define MPITC_TYPEMAP_SHAPEPOOL_H

#include "typemap/Typemap.h"
#include <unordered_set>

namespace mpitc::typemap {

/// The lowest and the highest offset among \p Count copies, \p Stride apart.
/// An unknown count is at least one.
struct Spread {
  Number Low, High;

  Spread(Number Count, Number Stride);
};

class ShapePool {
public:
  const Shape *unknown();
  const Shape *empty();
  const Shape *element(const mpi::Predefined &Type, int64_t Size);
  /// \p Count must not be negative.
  const Shape *repeat(Number Count, Number Stride, const Shape *Child);
  /// Leaves out the parts that hold no data.
  const Shape *sequence(std::vector<Shape::Part> Parts);
  const Shape *shifted(const Shape *Child, Number Offset);

private:
  struct Hash {
    size_t operator()(const Shape &S) const;
  };
  struct Equal {
    bool operator()(const Shape &A, const Shape &B) const;
  };

  const Shape *intern(Shape S);

  std::unordered_set<Shape, Hash, Equal> Shapes;
};

} // namespace mpitc::typemap

#endif // MPITC_TYPEMAP_SHAPEPOOL_H
