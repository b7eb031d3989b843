// MPI takes a buffer as `void *` and trusts the datatype. These rules hold that
// datatype against the type and the size of the memory.

#ifndef MPITC_RULES_BUFFERS_BUFFERS_H
#define MPITC_RULES_BUFFERS_BUFFERS_H

#include "rules/common/Placement.h"
#include "rules/common/Reporter.h"

namespace mpitc::rules {

/// Applies the rules below.
void checkBuffers(const flow::CallFact &Call, Transfers Sides, Reporter &Out);

// Rules about one call.
void checkRecordBlocks(const flow::CallFact &Call, Reporter &Out);
void checkTemporaryBuffers(const flow::CallFact &Call, Transfers Sides,
                           Reporter &Out);
void checkOverlapOfBlocks(const flow::CallFact &Call, Transfers Sides,
                          Reporter &Out);
void checkWindowFits(const flow::CallFact &Call, Transfers Sides,
                     Reporter &Out);

void checkWindowType(const flow::CallFact &Call, Transfers Sides,
                     Reporter &Out);
void checkPackedRoom(const flow::CallFact &Call, Reporter &Out);
void checkAddressDifference(const flow::CallFact &Call, Reporter &Out);
/// Of any call of MPI.
void checkSizeOfHandle(const flow::CallFact &Call, Reporter &Out);
void checkAttachedMemory(const flow::CallFact &Call, Reporter &Out);

// Rules about the whole trace.
void checkPendingBuffers(Reporter &Out);
void checkFollowedPointers(Reporter &Out);

// Rules about one side of a call, whose datatype is known.
void checkOverlap(const Transfer &T, Reporter &Out);
void checkPendingSlices(const Transfer &T, Reporter &Out);
void checkGenericBuffer(const Transfer &T, Reporter &Out);
void checkAddresses(const Transfer &T, Reporter &Out);

/// The datatype of \p T need not be known.
void checkMeasuredBlock(const Transfer &T, Reporter &Out);

/// Applies the rules below, which are about one piece of memory.
void checkPlacement(const Placement &P, Reporter &Out);
void checkPredefined(const Placement &P, Reporter &Out);
void checkDerived(const Placement &P, Reporter &Out);
void checkArrayStride(const Placement &P, Reporter &Out);
void checkOverrun(const Placement &P, Reporter &Out);
void checkNextMember(const Placement &P, Reporter &Out);
void checkByteCount(const Placement &P, Reporter &Out);

/// Whether the data of copies of the type fill their memory from its start.
bool hasNoGaps(const typemap::Typemap &Map);

/// Whether checkRecordBlocks() knows the member under each block of \p Call.
bool liesOnRecord(const flow::CallFact &Call);

/// The call that has made the window of \p Call, if all ranks make it alike; or
/// null. Only then is the target's window like the origin's.
const flow::CallFact *uniformWindowOf(const flow::CallFact &Call,
                                      const flow::Trace &Facts);
/// Or else that which makes the largest of those that the target may have, if
/// the rank alone chooses among them; or null.
const flow::CallFact *largestWindowOf(const flow::CallFact &Call,
                                      const flow::Trace &Facts);

} // namespace mpitc::rules

#endif // MPITC_RULES_BUFFERS_BUFFERS_H
