// What a front end makes of one source file.

#ifndef MPITC_IR_PARSEDFILE_H
#define MPITC_IR_PARSEDFILE_H

#include "ir/Unit.h"

namespace mpitc::ir {

struct ParsedFile {
  /// Null if the parse did not come to its end.
  std::unique_ptr<ir::Unit> Unit;
  /// Lines of text; if there are any, the file is not fully analysed.
  std::string Errors;
  /// The paths on which the result depends.
  std::vector<std::string> Consulted;
  /// A hash of the unit, once that has been read from its stored form.
  uint64_t Digest = 0;
};

} // namespace mpitc::ir

#endif // MPITC_IR_PARSEDFILE_H
