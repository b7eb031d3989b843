// Keeps the precompiled headers of a file that is being edited in the cache.

#ifndef MPITC_SCAN_STOREDHEADERS_H
#define MPITC_SCAN_STOREDHEADERS_H

#include "frontend/clang/driver/PrecompiledHeader.h"
#include "scan/Cache.h"

namespace mpitc::scan {

std::unique_ptr<frontend::HeaderStore> storeHeadersIn(Cache &Stored,
                                                      FileStore &Files);

} // namespace mpitc::scan

#endif // MPITC_SCAN_STOREDHEADERS_H
