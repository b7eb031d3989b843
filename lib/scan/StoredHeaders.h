// A file that is being edited is parsed again and again, and most of that time
// goes to its headers. So the cache keeps those precompiled.

#ifndef MPITC_SCAN_STOREDHEADERS_H
#define MPITC_SCAN_STOREDHEADERS_H

#include "frontend/clang/driver/SharedHeaders.h"
#include "scan/Cache.h"

namespace mpitc::scan {

std::unique_ptr<frontend::HeaderStore> storeHeadersIn(Cache &Stored,
                                                      FileStore &Files);

} // namespace mpitc::scan

#endif // MPITC_SCAN_STOREDHEADERS_H
