// Users give their models in the CheckOptions of .clang-tidy: as YAML, or for
// wrappers of MPI in a short form.
//
//   my_bcast=MPI_Bcast(1,2,3);comm::send=MPI_Send(2,3,4,1,_,_)

#ifndef MPITC_MODELS_OPTIONS_H
#define MPITC_MODELS_OPTIONS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace mpitc::models {

constexpr llvm::StringLiteral ModelsKey = "mpi-datatype.Models";
constexpr llvm::StringLiteral WrappersKey = "mpi-datatype.Wrappers";

/// The values of the two options as one text that parseModels() accepts. It is
/// empty if they hold no model.
llvm::Expected<std::string> combineOptions(llvm::StringRef Yaml,
                                           llvm::StringRef Wrappers);

/// Empty unless \p Key, of clang-tidy's CheckOptions, is meant for these checks
/// but is none of their options.
std::string findMistakeInOptionName(llvm::StringRef Key);

} // namespace mpitc::models

#endif // MPITC_MODELS_OPTIONS_H
