// A record and the blocks that a datatype lays on it, as plain data that
// outlives the analysis. report/Drawing.h draws it.

#ifndef MPITC_DIAGNOSTICS_PICTURE_H
#define MPITC_DIAGNOSTICS_PICTURE_H

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace mpitc::diagnostics {

struct Picture {
  /// Bytes, counted from the start of the record.
  struct Stretch {
    int64_t Begin = 0, End = 0;
    std::string Text;

    auto members() { return std::tie(Begin, End, Text); }
  };

  std::string RecordName;
  /// Unknown if it depends on the compiler.
  std::optional<int64_t> Size;
  std::optional<int64_t> Extent;
  /// With the padding, and the record that follows if a block reaches it.
  std::vector<Stretch> Members;
  std::vector<Stretch> Blocks;
  /// Blocks at an unknown distance from the record.
  std::vector<std::string> Unplaced;
  /// Where the blocks stop, if there are too many to list.
  std::optional<int64_t> CutAt;
  /// The first wrong byte; without one, what is wrong are the Unplaced.
  std::optional<int64_t> Fault;

  auto members() {
    return std::tie(RecordName, Size, Extent, Members, Blocks, Unplaced, CutAt,
                    Fault);
  }
};

} // namespace mpitc::diagnostics

#endif // MPITC_DIAGNOSTICS_PICTURE_H
