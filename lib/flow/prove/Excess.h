// Proves that one symbolic length is above another, as `8 * n + 8` bytes of a
// message are above the `8 * n` of its block.

#ifndef MPITC_FLOW_PROVE_EXCESS_H
#define MPITC_FLOW_PROVE_EXCESS_H

#include "flow/domain/Facts.h"

namespace mpitc::flow {

/// The path of \p Call, on which the communicator has its assumed size.
Path withAssumedSize(const CallFact &Call, const Trace &Facts);

/// Whether \p Excess is above zero whenever the count \p Count is.
bool isPositive(Int Excess, Int Count, const CallFact &Call,
                const Trace &Facts);

/// Whether \p Size is made for \p Count elements, or for a part of them, and a
/// constant, while \p End takes more for each. The path must let the count
/// become large enough.
bool outgrows(Int End, Int Size, Int Count, const CallFact &Call,
              const Trace &Facts);

/// Whether \p End is a constant above \p Size, but for being read later.
/// Unknown code may have changed a length since, but no program relies on its
/// having shrunk by just a constant. A Fortran dummy cannot have changed at
/// all, so any multiple of one counts too.
bool exceedsAsReadAgain(Int End, Int Size, Algebra &Numbers);

/// Whether \p End is above \p Size for an array of any extents, which are the
/// factors of \p Size.
bool exceedsInEveryShape(Int End, Int Size, const CallFact &Call,
                         const Trace &Facts);

/// Whether \p End, which counts the whole chunks that \p Size holds, is past it
/// if they leave no rest. A program that sends the rest too allows for any
/// size, unless the path has asked for one.
bool exceedsWithoutRest(Int End, Int Size, const CallFact &Call,
                        const Trace &Facts);

/// Whether the path has made sure that \p End fits \p Size but for the constant
/// in \p Count, as `n <= capacity` does for a count of `n + 1`. Each of the
/// count has \p Element bytes.
bool exceedsAtBound(Int End, Int Size, Int Count, int64_t Element,
                    const CallFact &Call, const Trace &Facts);

/// Whether \p PathCondition has chosen by comparing a factor of \p Length with
/// another unknown. A test whose other way ends the program makes no room.
bool isWeighed(Int Length, Path PathCondition, Algebra &Numbers);

} // namespace mpitc::flow

#endif // MPITC_FLOW_PROVE_EXCESS_H
