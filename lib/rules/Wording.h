// The phrases that messages share.

#ifndef MPITC_RULES_WORDING_H
#define MPITC_RULES_WORDING_H

#include "rules/Finding.h"
#include "rules/Transfer.h"
#include "llvm/Support/FormatVariadic.h"

namespace mpitc::rules {

using llvm::formatv;

/// In quotes, on one line, and cut short if it is long.
std::string quote(llvm::StringRef Code);
/// "1 byte", "2 bytes".
std::string counted(int64_t Number, llvm::StringRef Thing);
/// \p Position as the language of \p Call counts the elements of an array.
int64_t ordinal(const flow::CallFact &Call, int64_t Position);
/// An argument as the program writes it, or by the standard's name for it.
std::string nameOfArgument(const flow::CallFact &Call, int Position);
std::string nameOfBuffer(const Transfer &T);
/// "MPI_INT", or the handle as the call writes it.
std::string nameOfType(const Transfer &T);
/// The same, but as the call writes it even if it is a predefined type.
std::string nameOfHandle(const Transfer &T);
/// "5 x MPI_DOUBLE", "a struct of 3 blocks".
std::string describe(const flow::Datatype &Type);
/// "'int'", or "'size_t' (unsigned long)".
std::string describe(const layout::Type &Type);
std::string describeRemoval(llvm::StringRef Name, llvm::StringRef Successor);

/// Adds a note at the constructor of \p Type, or at \p Spelled if a predefined
/// type is named away from the finding.
void noteOrigin(Finding &Found, const flow::CallFact &At,
                const flow::Datatype &Type, const ir::Literal *Spelled);
void noteObject(Finding &Found, const flow::Value &Pointer);

// Parts of a Finding::Cause.
std::string keyOf(ir::Span Place);
/// The same for all types that one chain of calls builds.
std::string keyOf(const flow::Datatype &Type);
/// The constructor of a derived type. For a predefined one, the call and the
/// place that names the type.
std::string causeOf(const flow::CallFact &At, const flow::Datatype &Type,
                    const ir::Literal *Spelled);

} // namespace mpitc::rules

#endif // MPITC_RULES_WORDING_H
