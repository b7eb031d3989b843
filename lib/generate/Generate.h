// Writes the code that builds the MPI datatype of a record.

#ifndef MPITC_GENERATE_GENERATE_H
#define MPITC_GENERATE_GENERATE_H

#include "inputs/Job.h"
#include "support/Files.h"
#include "support/Workers.h"
#include "llvm/Support/Error.h"

namespace mpitc::generate {

/// The source text, in the language of \p In, which must define \p Record.
/// Fortran modules are looked for among the \p Neighbours. An error may have
/// several lines, and has no prefix and no final newline.
llvm::Expected<std::string>
generateBuilder(llvm::StringRef Record, const inputs::Job &In,
                llvm::ArrayRef<inputs::Job> Neighbours, FileStore &Files,
                const Workers &Pool);

} // namespace mpitc::generate

#endif // MPITC_GENERATE_GENERATE_H
