// Applies a constructor in one dialect. All that the standard, Open MPI 4.1 and
// MPICH 4.0 do differently is here:
//
//            markers                padding to the alignment
//  Standard  override all data      once, from the end of the data
//  Open MPI  override all data      after every block
//  MPICH     are ordinary bounds    only in a struct of several types
//
// They also differ on blocks that hold no data. Two oddities are not modelled:
// both libraries give bounds to an indexed_block type without data, and MPICH
// takes a type that merely wraps one copy of another for that other type.

#ifndef MPITC_TYPEMAP_BUILDER_H
#define MPITC_TYPEMAP_BUILDER_H

#include "typemap/ShapePool.h"

namespace mpitc::typemap {

using Reading = Typemap::Reading;

/// No count or length may be negative. The results lack their true bounds,
/// which follow from their shapes.
class Builder {
public:
  Builder(ShapePool &Shapes, Dialect D) : Shapes(Shapes), D(D) {}

  const Reading &read(const Typemap *Type) const {
    return Type->Readings[static_cast<size_t>(D)];
  }
  Number extent(const Typemap *Type) const { return Type->bounds(D).extent(); }

  Reading unknown();
  Reading predefined(const mpi::Predefined &Type, const mpi::Target &Machine);
  Reading contiguous(Number Count, const Typemap *Old);
  Reading hvector(Number Count, Number Length, Number Stride,
                  const Typemap *Old);
  /// Displacements count in units of \p Unit bytes.
  Reading indexed(llvm::ArrayRef<Block> Blocks, Number Unit,
                  const Typemap *Old);
  Reading structure(llvm::ArrayRef<Block> Blocks);
  /// \p Elements, made of \p Old, between two new markers.
  Reading marked(const Shape *Elements, const Typemap *Old, Number Lower,
                 Number Extent);

private:
  Reading empty();
  Reading repeated(const Reading &Old, Number Count, Number Stride);
  Reading emptyVector(Number Count, Number Stride, const Typemap *Old);
  Reading joined(llvm::ArrayRef<Block> Blocks);
  Reading structureInMPICH(llvm::ArrayRef<Block> Blocks);
  bool isOneTypeInMPICH(const Typemap *A, const Typemap *B) const;
  void include(Reading &Whole, const Reading &Piece) const;
  void pad(Reading &Type) const;

  ShapePool &Shapes;
  Dialect D;
};

} // namespace mpitc::typemap

#endif // MPITC_TYPEMAP_BUILDER_H
