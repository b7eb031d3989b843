// The roots of a program must be taken in order, as each learns from those
// before it. Workers run them ahead, and the command then takes each record
// that holds in place of a run. So no result depends on the number of workers.

#ifndef MPITC_SCAN_PARALLELROOTS_H
#define MPITC_SCAN_PARALLELROOTS_H

#include "rules/RootMemo.h"
#include "scan/UnitPacking.h"
#include "support/Workers.h"

namespace mpitc::scan {

/// Offers their records to \p Memo.
void runRootsInWorkers(flow::Lookahead &Roots, rules::RootMemo &Memo,
                       UnitTable &Units, const Workers &Pool);

} // namespace mpitc::scan

#endif // MPITC_SCAN_PARALLELROOTS_H
