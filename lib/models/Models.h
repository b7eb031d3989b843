// The analysis needs to know what some functions do without seeing their
// bodies. A model says so, as YAML that the tool ships or the user writes:
//
//   - {function: calloc, effect: allocate-zeroed, arguments: [1, 2]}
//   - {function: my_bcast, effect: MPI_Bcast, arguments: [1, 2, 3]}

#ifndef MPITC_MODELS_MODELS_H
#define MPITC_MODELS_MODELS_H

#include "mpi/Routines.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace mpitc::models {

/// The comments name the arguments that each effect takes.
enum class Effect : uint8_t {
  /// The factors of the size, for both.
  Allocate,
  AllocateZeroed,
  /// Block, size.
  Reallocate,
  /// Block.
  Free,
  /// Destination, source, size.
  Copy,
  /// Destination, byte, size.
  Set,
  /// Destination, size.
  Zero,
  /// The value that is returned.
  Identity,
  Succeed,
  NeverReturn,
  /// It writes nothing, and equal arguments give equal results.
  SameResult,
  /// Those of the routine.
  Mpi,
};

struct Model {
  Effect Kind = Effect::Succeed;
  const mpi::Routine *Routine = nullptr;
  /// For each argument of the effect, the position of the function's argument
  /// that supplies it, from zero; or mpi::Absent.
  llvm::SmallVector<int, 8> Positions;
  /// The pointer through which the function stores its result, if it does.
  int Into = mpi::Absent;
};

/// By qualified name.
using Models = llvm::StringMap<Model>;

/// Of two models of one function, the later counts.
llvm::Expected<Models> parseModels(llvm::StringRef Yaml);

const Models &shippedModels();

/// One entry as it is written.
struct Entry {
  std::string Function, Effect;
  /// Positions from one, or `_`.
  std::vector<std::string> Arguments;
  std::string Into;
};

llvm::Expected<std::vector<Entry>> readEntries(llvm::StringRef Yaml);
std::string writeEntries(std::vector<Entry> Entries);
llvm::Expected<Model> toModel(const Entry &Written);

} // namespace mpitc::models

#endif // MPITC_MODELS_MODELS_H
