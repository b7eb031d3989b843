// Reads the call that begins at a finding's place from the text of its file.

#ifndef MPITC_REPORT_CALLTEXT_H
#define MPITC_REPORT_CALLTEXT_H

#include "ir/Source.h"
#include "support/Files.h"

namespace mpitc::report {

struct CallText {
  /// Without comments, white space and continuation marks; in Fortran, in lower
  /// case. Users store this in baselines, so how it is made must not change.
  std::string Code;
  /// The offset after its last character.
  size_t End = 0;
};

/// Where there is no call, the rest of the expression.
CallText readCall(ir::Span Where, FileStore &Files);

/// How many calls shortly before that at \p Where begin like it, up to the end
/// of the first argument. Moved lines keep this, and so do other datatypes.
size_t countEarlierLikes(ir::Span Where, FileStore &Files);

} // namespace mpitc::report

#endif // MPITC_REPORT_CALLTEXT_H
