// A state forgets what a loop has stored at an unknown index, and what a
// function has left in a member. A log of such stores keeps them for later
// questions.

#ifndef MPITC_FLOW_DOMAIN_WRITE_H
#define MPITC_FLOW_DOMAIN_WRITE_H

#include "flow/domain/Value.h"

namespace mpitc::flow {

struct Write {
  Value To, Stored;
  int64_t Size = 0;
  bool IsPointer = false;
  /// The symbols with lower ids were made before.
  uint32_t Time = 0;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_DOMAIN_WRITE_H
