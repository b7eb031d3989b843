// Questions about how the elements of a typemap lie relative to each other.
// An answer is always proven: where numbers are unknown, or the search is cut
// short, there is none.

#ifndef MPITC_TYPEMAP_OVERLAP_H
#define MPITC_TYPEMAP_OVERLAP_H

#include "typemap/Typemap.h"

namespace mpitc::typemap {

/// Overlap is as hard as subset sum, so one search compares at most this many
/// pairs of pieces, which takes some tens of milliseconds. A regular pattern
/// needs a few steps whatever its size.
constexpr unsigned MaxOverlapSteps = 50'000;

/// The offset of a byte that two elements share, among \p Count copies of
/// \p Type. Copies that interleave without sharing a byte do not overlap.
/// \p CutShort, if given, tells whether MaxOverlapSteps prevented an answer.
Number findOverlap(const Typemap &Type, int64_t Count, Dialect D,
                   bool *CutShort = nullptr);

struct Descent {
  int64_t From = 0, To = 0;
};

/// Two consecutive elements of one copy whose displacements decrease.
std::optional<Descent> findDescent(const Typemap &Type, Dialect D);

} // namespace mpitc::typemap

#endif // MPITC_TYPEMAP_OVERLAP_H
