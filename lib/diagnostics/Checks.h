// The public names of the checks. One table registers them with clang-tidy and
// names them in the command's output.

#ifndef MPITC_DIAGNOSTICS_CHECKS_H
#define MPITC_DIAGNOSTICS_CHECKS_H

#include <cstdint>
#include <string>
#include <vector>

namespace mpitc::diagnostics {

enum class Check : uint8_t {
  AbsoluteAddress,
  AddressNarrowing,
  BufferOverrun,
  BufferType,
  ByteCount,
  CountOverflow,
  DeprecatedApi,
  ExtentMismatch,
  FileView,
  ForeignType,
  InvalidArgument,
  InvalidHandle,
  LayoutMismatch,
  Leak,
  LibraryDefect,
  Overlap,
  Packing,
  PendingBuffer,
  PointerMember,
  ReductionOp,
  RemovedApi,
  SignatureMismatch,
  StatusType,
  TemporaryBuffer,
  Uncommitted,
  UserOperation,
  WindowType,
};

enum class Level : uint8_t {
  /// `mpi-datatype-*`: wrong on this target, or known to fail.
  Default,
  /// `mpi-strict-*`: works here, or is often deliberate.
  Strict,
};

std::string checkName(Check Which, Level Severity);
std::vector<std::string> allCheckNames();

} // namespace mpitc::diagnostics

#endif // MPITC_DIAGNOSTICS_CHECKS_H
