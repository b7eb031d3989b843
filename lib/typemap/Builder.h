// Applies a constructor in one dialect. The standard, Open MPI 4.1 and
// MPICH 4.0 differ mainly in this:
//
//            markers                padding to the alignment
//  Standard  override all data      once, from the end of the data
//  Open MPI  override all data      after every block
//  MPICH     are ordinary bounds    only in a struct of several types
//
// They also differ on blocks that hold no data. test/oracle holds each dialect
// against the real thing.

#ifndef MPITC_TYPEMAP_BUILDER_H
#define MPITC_TYPEMAP_BUILDER_H

#include "typemap/ArraySection.h"
#include "typemap/Reading.h"
#include "typemap/ShapePool.h"

namespace mpitc::typemap {

/// No count or length may be negative. The true bounds of the results are
/// MPICH's; in the other dialects the caller takes them from the shapes.
class Builder {
public:
  Builder(ShapePool &Shapes, Dialect D) : Shapes(Shapes), D(D) {}

  const Reading &read(const Typemap *Type) const { return Type->in(D); }
  Number extent(const Typemap *Type) const { return Type->bounds(D).extent(); }

  /// Which of the four indexed constructors is meant.
  struct Indexing {
    bool InBytes = false, OneLength = false;
  };

  Reading unknown();
  Reading predefined(const mpi::Predefined &Type, const mpi::Target &Machine);
  Reading contiguous(Number Count, const Typemap *Old);
  Reading hvector(Number Count, Number Length, Number Stride,
                  const Typemap *Old);
  Reading indexed(llvm::ArrayRef<Block> Blocks, Indexing Style,
                  const Typemap *Old);
  Reading structure(llvm::ArrayRef<Block> Blocks);
  Reading section(const ArraySection &Section, const Typemap *Old);

private:
  Reading empty();
  Reading repeated(const Reading &Old, Number Count, Number Stride);
  Reading row(Number Length, const Typemap *Old);
  Reading joined(llvm::ArrayRef<Block> Blocks, bool KeepsEmptyRows = false);
  Reading along(const Axis &Line, const Reading &Slice, Number Step);
  void include(Reading &Whole, const Reading &Piece) const;
  void pad(Reading &Type) const;

  // In BuilderMPICH.cpp.
  Reading emptyRowInMPICH(const Typemap *Old);
  Reading structureInMPICH(llvm::ArrayRef<Block> Blocks);

  ShapePool &Shapes;
  Dialect D;
};

} // namespace mpitc::typemap

#endif // MPITC_TYPEMAP_BUILDER_H
