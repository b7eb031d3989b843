// Recognises what belongs to the C and C++ standard libraries. Their code is
// never followed: the few parts that hold buffers are modelled instead, so that
// the analysis is the same for every implementation of them.

#ifndef MPITC_FRONTEND_CLANG_STANDARDLIBRARY_H
#define MPITC_FRONTEND_CLANG_STANDARDLIBRARY_H

#include "clang/AST/DeclTemplate.h"

namespace mpitc::frontend {

/// In namespace std or in one that the implementation reserves, and not a
/// specialization that the program has put there.
bool isStandard(const clang::Decl &D);

/// A function of the C or C++ library, which touches no global of the program.
bool isSystemFunction(const clang::FunctionDecl &F);

enum class StandardClass : uint8_t {
  None,
  Vector,
  String,
  Array,
  /// std::span and std::initializer_list.
  Span,
  UniquePointer,
  SharedPointer,
  /// Of a vector, a string or a span.
  Iterator,
  Pair,
  Tuple,
  Complex,
};

struct StandardType {
  StandardClass Kind = StandardClass::None;
  /// What it holds or points to, without an array bound; the first of a pair.
  clang::QualType Element;
  /// Of an array, or of a span whose type says so.
  std::optional<int64_t> Length;
};

StandardType classify(clang::QualType Type);
/// As classify(), but a plain array counts as a std::array.
StandardType classifySequence(clang::QualType Type);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_STANDARDLIBRARY_H
