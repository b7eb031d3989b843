// What the parse of a Fortran file has skipped, and the calls that it has lost.

#ifndef MPITC_SCAN_FORTRANREADING_H
#define MPITC_SCAN_FORTRANREADING_H

#include "frontend/flang/read/Reader.h"
#include "support/Files.h"

namespace mpitc::scan {

/// \p Source has made \p Translated, and that has been lowered to \p Parsed.
void noteReading(const fortran::Reader &Source, const fortran::Tree &Translated,
                 FileStore &Files, ir::Unit &Parsed);

} // namespace mpitc::scan

#endif // MPITC_SCAN_FORTRANREADING_H
