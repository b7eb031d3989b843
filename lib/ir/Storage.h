// Writes a unit as bytes and reads it back, for the cache. The bytes suit only
// the build that wrote them; whoever keeps them must also guard against damage.

#ifndef MPITC_IR_STORAGE_H
#define MPITC_IR_STORAGE_H

#include "ir/Unit.h"
#include "llvm/Support/raw_ostream.h"

namespace mpitc::ir {

/// What Program has linked is left out.
void writeUnit(const Unit &Written, llvm::raw_ostream &Out);
/// Null if the bytes end early or name something that is not there.
std::unique_ptr<Unit> readUnit(llvm::StringRef Bytes);

} // namespace mpitc::ir

#endif // MPITC_IR_STORAGE_H
