#include "frontend/clang/driver/HostCode.h"
#include "support/Files.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::frontend;

StringRef mpitc::frontend::gpuRuntimeText() {
  return R"(
#ifndef MPITC_GPU_RUNTIME
#define MPITC_GPU_RUNTIME
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __shared__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

#define MPITC_GPU_VECTORS(name, type)                                          \
  typedef struct __align__(2 * sizeof(type)) name##2 { type x, y; } name##2;   \
  typedef struct name##3 { type x, y, z; } name##3;                            \
  typedef struct __align__(16) name##4 { type x, y, z, w; } name##4;
MPITC_GPU_VECTORS(int, int)
MPITC_GPU_VECTORS(uint, unsigned)
MPITC_GPU_VECTORS(float, float)
MPITC_GPU_VECTORS(double, double)

#define MPITC_GPU_ROUTINES(gpu)                                                \
  typedef enum gpu##Error { gpu##Success } gpu##Error_t;                       \
  typedef struct gpu##Stream *gpu##Stream_t;                                   \
  typedef struct gpu##Event *gpu##Event_t;                                     \
  typedef enum gpu##MemcpyKind {                                               \
    gpu##MemcpyHostToHost, gpu##MemcpyHostToDevice, gpu##MemcpyDeviceToHost,   \
    gpu##MemcpyDeviceToDevice, gpu##MemcpyDefault                              \
  } gpu##MemcpyKind;                                                           \
  gpu##Error_t gpu##Malloc(void *, size_t);                                    \
  gpu##Error_t gpu##Free(void *);                                              \
  gpu##Error_t gpu##Memcpy(void *, const void *, size_t, gpu##MemcpyKind);     \
  gpu##Error_t gpu##Memset(void *, int, size_t);                               \
  gpu##Error_t gpu##DeviceSynchronize(void);                                   \
  gpu##Error_t gpu##StreamSynchronize(gpu##Stream_t);                          \
  gpu##Error_t gpu##GetLastError(void);                                        \
  const char *gpu##GetErrorString(gpu##Error_t);
MPITC_GPU_ROUTINES(cuda)
MPITC_GPU_ROUTINES(hip)

#ifdef __cplusplus
struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1);
};
extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;
void __syncthreads();
#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...)            \
  kernel(__VA_ARGS__)
#endif
#endif
)";
}

/// Every header passes here. Unlike a search, this loop is vectorised.
static bool mayHaveLaunch(StringRef Text) {
  uint8_t Any = 0;
  for (size_t At = 2; At < Text.size(); ++At)
    Any |= uint8_t(Text[At - 2] == '<') & uint8_t(Text[At - 1] == '<') &
           uint8_t(Text[At] == '<');
  return Any;
}

/// Returns whether there was any.
static bool blankLaunches(std::string &Text) {
  constexpr size_t LongestLaunch = 1000;
  bool Any = false;
  for (size_t At = 0; (At = Text.find("<<<", At)) != std::string::npos; ++At) {
    const StringRef Before = StringRef(Text).take_front(At).rtrim();
    const StringRef Rest = StringRef(Text).substr(At, LongestLaunch);
    size_t End = Rest.find(">>>");
    if (End == StringRef::npos || Before.ends_with("operator") ||
        Before.ends_with("<") || Rest.take_front(End).contains(';'))
      continue;
    End = Rest.find_first_not_of('>', End);
    if (!Rest.substr(End).ltrim(" \t\r\n\\").starts_with("("))
      continue;
    std::replace_if(
        &Text[At], &Text[At + End],
        [](char C) { return !StringRef("\r\n\\").contains(C); }, ' ');
    Any = true;
  }
  return Any;
}

ErrorOr<std::unique_ptr<vfs::File>>
HostView::openFileForRead(const Twine &Path) {
  ErrorOr<std::unique_ptr<vfs::File>> File =
      ProxyFileSystem::openFileForRead(Path);
  if (!File)
    return File;
  const auto Buffer = (*File)->getBuffer(Path);
  if (!Buffer || !mayHaveLaunch((*Buffer)->getBuffer()))
    return File;
  std::string Text = (*Buffer)->getBuffer().str();
  if (!blankLaunches(Text))
    return File;
  return fileOf(*(*File)->status(), StringSaver(Memory).save(Text));
}
