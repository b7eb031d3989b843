// Writes the code that builds the MPI datatype of a record.

#ifndef MPITC_GENERATE_GENERATE_H
#define MPITC_GENERATE_GENERATE_H

#include "project/Files.h"
#include "project/Job.h"
#include "llvm/Support/Error.h"

namespace mpitc::generate {

/// The source text, in the language of \p In, which must define \p Record.
/// Fortran modules are looked for among the \p Neighbours. An error may have
/// several lines, and has no prefix and no final newline.
llvm::Expected<std::string>
generateBuilder(llvm::StringRef Record, const project::Job &In,
                llvm::ArrayRef<project::Job> Neighbours,
                project::FileStore &Files);

} // namespace mpitc::generate

#endif // MPITC_GENERATE_GENERATE_H
