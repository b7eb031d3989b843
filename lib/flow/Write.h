// A store as the interpreter logs it, to be read when the state has long lost
// it.

#ifndef MPITC_FLOW_WRITE_H
#define MPITC_FLOW_WRITE_H

#include "flow/Value.h"

namespace mpitc::flow {

struct Write {
  Value To, Stored;
  int64_t Size = 0;
  bool IsPointer = false;
  /// The symbols with lower ids were made before.
  uint32_t Time = 0;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_WRITE_H
