#include "support/HugePages.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include <fstream>
#include <sys/syscall.h>
#include <unistd.h>

using namespace llvm;

/// MADV_COLLAPSE, which the headers of glibc 2.36 lack.
static constexpr int Collapse = 25;

void mpitc::collapseHeap() {
  const auto OwnStack = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  std::ifstream Regions("/proc/self/maps");
  for (std::string Line; std::getline(Regions, Line);) {
    // A region has a sixth field if it has a name.
    SmallVector<StringRef, 6> Fields;
    SplitString(Line, Fields);
    const auto [First, Last] = Fields.front().split('-');
    uintptr_t Begin = 0, End = 0;
    if (Fields.size() == 5 && Fields[1] == "rw-p" &&
        to_integer(First, Begin, 16) && to_integer(Last, End, 16) &&
        (OwnStack < Begin || OwnStack >= End))
      syscall(SYS_madvise, Begin, End - Begin, Collapse);
  }
}
