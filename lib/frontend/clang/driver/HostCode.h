// Reads CUDA and HIP as C++, with no toolkit. A header of ours declares the
// keywords and the commonest routines, and a launch becomes a plain call.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_HOSTCODE_H
#define MPITC_FRONTEND_CLANG_DRIVER_HOSTCODE_H

#include "llvm/Support/StringSaver.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace mpitc::frontend {

/// That header, under the names of the toolkits' own.
llvm::StringRef gpuRuntimeText();
constexpr llvm::StringLiteral GpuFolder = "/mpi-typecheck-memory/gpu";
constexpr llvm::StringLiteral GpuHeaders[] = {
    "cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "hip/hip_runtime.h",
    "hip/hip_runtime_api.h"};

/// Shows blanks in place of the `<<<...>>>` of each launch, so that all else
/// keeps its offset.
class HostView : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

private:
  llvm::BumpPtrAllocator Memory;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_HOSTCODE_H
