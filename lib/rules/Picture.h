// A record and the blocks that a datatype lays on it, as plain data that
// outlives the analysis. report/Drawing.h draws it.

#ifndef MPITC_RULES_PICTURE_H
#define MPITC_RULES_PICTURE_H

#include "layout/Type.h"
#include "typemap/Typemap.h"

namespace mpitc::rules {

struct Picture {
  /// Bytes, counted from the start of the record.
  struct Stretch {
    int64_t Begin = 0, End = 0;
    std::string Text;
  };

  std::string RecordName;
  /// Unknown if it depends on the compiler.
  typemap::Number Size;
  typemap::Number Extent;
  /// With the padding, and the record that follows if a block reaches it.
  std::vector<Stretch> Members;
  std::vector<Stretch> Blocks;
  /// Blocks at an unknown distance from the record.
  std::vector<std::string> Unplaced;
  /// Where the blocks stop, if there are too many to list.
  typemap::Number CutAt;
  /// The first wrong byte; without one, what is wrong are the Unplaced.
  typemap::Number Fault;
};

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

#endif // MPITC_RULES_PICTURE_H
