// Users should meet a buffer or a type under the name that they wrote, and in
// the same words from every check. These are the phrases that messages share.

#ifndef MPITC_RULES_COMMON_WORDING_H
#define MPITC_RULES_COMMON_WORDING_H

#include "rules/common/Transfer.h"
#include "rules/common/Vocabulary.h"
#include "llvm/Support/FormatVariadic.h"

namespace mpitc::rules {

using llvm::formatv;

/// \p Position as the language of \p Call counts the elements of an array.
int64_t ordinal(const flow::CallFact &Call, int64_t Position);
/// An argument as the blamed call writes it, or by the standard's name for it.
std::string nameOfArgument(const Blame &At, int Position);
std::string nameOfBuffer(const Transfer &T, const Blame &At);
inline std::string nameOfBuffer(const Transfer &T) {
  return nameOfBuffer(T, T.blameForTypes());
}
/// "MPI_INT", or the handle as the call writes it.
std::string nameOfType(const Transfer &T);
/// The same, but as the call writes it even if it is a predefined type.
std::string nameOfHandle(const Transfer &T);
/// "5 x MPI_DOUBLE", "a struct of 3 blocks".
std::string describe(const flow::Datatype &Type);
/// "'int'", or "'size_t' (unsigned long)".
std::string describe(const layout::Type &Type);
std::string describeRemoval(llvm::StringRef Name, llvm::StringRef Successor);

/// Adds a note at the constructor of \p Type, or at \p SourceLiteral if a
/// predefined type is named away from the finding.
void noteOrigin(Finding &Found, const Blame &At, const flow::Datatype &Type,
                const ir::Literal *SourceLiteral);
void noteObject(Finding &Found, const flow::Value &Pointer);

// Parts of a Finding::Cause.
std::string keyOf(ir::Span Place);
/// The same for all types that one chain of calls builds.
std::string keyOf(const flow::Datatype &Type);
} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_WORDING_H
