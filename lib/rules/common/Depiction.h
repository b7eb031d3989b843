// Offsets in a sentence are hard to follow. This makes the picture of a record
// beside the types that lie on it.

#ifndef MPITC_RULES_COMMON_DEPICTION_H
#define MPITC_RULES_COMMON_DEPICTION_H

#include "layout/Type.h"
#include "rules/common/Vocabulary.h"
#include "typemap/Typemap.h"

namespace mpitc::rules {

/// Copies of a type, end to end.
struct Laid {
  const typemap::Typemap *Type = nullptr;
  typemap::Number Offset, Copies = 1;
  /// Put before the text of each block: "block 2".
  std::string Label;
};

/// \p FirstBlock is the number that the language gives to the first block.
Picture depict(const layout::Type &Record, llvm::ArrayRef<Laid> Types,
               typemap::Number Extent, typemap::Number Fault,
               int64_t FirstBlock);

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_DEPICTION_H
