// Flang's intrinsic types in the terms of lib/layout.

#ifndef MPITC_FRONTEND_FLANG_TRANSLATE_CATEGORIES_H
#define MPITC_FRONTEND_FLANG_TRANSLATE_CATEGORIES_H

#include "flang/Support/Fortran.h"
#include "layout/Type.h"

namespace mpitc::fortran {

struct IntrinsicType {
  layout::Kind Kind = layout::Kind::Opaque;
  const char *Name = "unmodelled";
};

inline IntrinsicType intrinsicType(Fortran::common::TypeCategory Category) {
  using Fortran::common::TypeCategory;
  switch (Category) {
  case TypeCategory::Integer:
    return {layout::Kind::Signed, "integer"};
  case TypeCategory::Real:
    return {layout::Kind::Real, "real"};
  case TypeCategory::Complex:
    return {layout::Kind::Complex, "complex"};
  case TypeCategory::Logical:
    return {layout::Kind::Bool, "logical"};
  case TypeCategory::Character:
    return {layout::Kind::Char, "character"};
  default:
    return {};
  }
}

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_TRANSLATE_CATEGORIES_H
