// Brings the results of a scan up to date with a few units that were parsed
// again. The functions that an edit reaches in them are run anew; what the
// others found is kept, unless it stands on a changed line. So what an edit
// does to other files waits for the next whole scan.

#ifndef MPITC_SERVER_RECHECK_H
#define MPITC_SERVER_RECHECK_H

#include "scan/Variants.h"
#include "server/Changes.h"

namespace mpitc::server {

struct Rechecked {
  /// Only the findings and the handles.
  diagnostics::Results Checked;
  /// What those point into.
  std::vector<ir::Unit *> Units;
};

/// \p Fresh has a unit for each job of \p Base that was parsed again.
Rechecked recheck(const scan::Analysis &Base, const scan::Variation &Varied,
                  llvm::ArrayRef<scan::ScannedFile> Fresh,
                  const Changes &Edits);

} // namespace mpitc::server

#endif // MPITC_SERVER_RECHECK_H
