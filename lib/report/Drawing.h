// Draws a record beside the blocks of a datatype:
//
//     offset  bytes  Cell            datatype
//          0      4  id: int         block 0: 1 x MPI_INT
//          4      4  (padding)       block 1: 1 x MPI_DOUBLE  <-- mismatch
//          8      4  mass: double    |
//         12      4  |
//     sizeof 16, extent 16

#ifndef MPITC_REPORT_DRAWING_H
#define MPITC_REPORT_DRAWING_H

#include "diagnostics/Picture.h"
#include "llvm/Support/raw_ostream.h"

namespace mpitc::report {

/// In colour, if \p Out has that enabled.
void draw(const diagnostics::Picture &Shown, llvm::raw_ostream &Out);

} // namespace mpitc::report

#endif // MPITC_REPORT_DRAWING_H
