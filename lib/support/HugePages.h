// A fork copies an entry for each page of its parent, and its end frees them
// again. With hundreds of megabytes of units in memory, that costs more than
// the parse of a small file.

#ifndef MPITC_SUPPORT_HUGEPAGES_H
#define MPITC_SUPPORT_HUGEPAGES_H

namespace mpitc {

/// Asks Linux to move the heap into huge pages, which makes forks cheap. It may
/// refuse, as it does before version 6.1.
void collapseHeap();

} // namespace mpitc

#endif // MPITC_SUPPORT_HUGEPAGES_H
