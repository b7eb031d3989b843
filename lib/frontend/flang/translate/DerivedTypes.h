// The derived types of modules as they are declared, which is what code that
// names their components must know.

#ifndef MPITC_FRONTEND_FLANG_TRANSLATE_DERIVEDTYPES_H
#define MPITC_FRONTEND_FLANG_TRANSLATE_DERIVEDTYPES_H

#include "layout/Type.h"
#include "llvm/ADT/ArrayRef.h"
#include <deque>

// NOLINTNEXTLINE(readability-identifier-naming): Flang's name
namespace Fortran::semantics {
class SemanticsContext;
} // namespace Fortran::semantics

namespace mpitc::fortran {

struct DerivedType;

struct Component {
  struct Dimension {
    int64_t Lower = 1, Extent = 0;
  };

  std::string Name;
  /// An intrinsic type, Record, Pointer, Owner if allocatable, or else Opaque.
  layout::Kind Category = layout::Kind::Opaque;
  /// The kind parameter of an intrinsic type.
  int Kind = 0;
  /// Of a string.
  int64_t Length = 1;
  std::vector<Dimension> Dimensions;
  const DerivedType *Record = nullptr;
  bool IsPrivate = false;
};

struct DerivedType {
  /// In lower case.
  std::string Name, Module;
  int64_t Size = 0;
  /// The inherited ones come first.
  std::vector<Component> Components;
  /// The file itself defines it.
  bool IsOwn = false;
  bool IsPrivate = false, IsAbstract = false, HasParameters = false;
  /// A generic of its name may take the place of its constructor.
  bool IsOverloaded = false;
};

/// A deque, as the types point to each other.
using DerivedTypes = std::deque<DerivedType>;

/// Adds the types of the \p Modules, and those of their components.
void describeTypes(Fortran::semantics::SemanticsContext &Context,
                   llvm::ArrayRef<std::string> Modules, DerivedTypes &Result);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_TRANSLATE_DERIVEDTYPES_H
