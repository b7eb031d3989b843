// The edits that several rules offer. Each gives nothing where the code cannot
// be edited: in the body of a macro, or in a template, which other uses share.

#ifndef MPITC_RULES_FIXES_FIXES_H
#define MPITC_RULES_FIXES_FIXES_H

#include "flow/domain/Facts.h"
#include "rules/common/Vocabulary.h"

namespace mpitc::rules {

/// The predefined type that describes \p Scalar, or null.
const mpi::Predefined *predefinedFor(const layout::Type &Scalar);

/// Where the one predefined type that \p Type is built from is written.
const ir::Literal *spellingOfElement(const flow::Datatype &Type);

/// An unsafe fix that replaces a constant which reaches \p Call.
std::optional<Fix> replace(const flow::CallFact &Call, const ir::Literal *Old,
                           const std::string &New);
std::optional<Fix> replaceType(const flow::CallFact &Call,
                               const ir::Literal *Old,
                               const layout::Type &Scalar);
/// The same for a whole argument of \p Call.
std::optional<Fix> replaceArgument(const flow::CallFact &Call, int Position,
                                   const std::string &New);

/// Commits the type that \p Built has just made.
std::optional<Fix> commitAfter(const flow::CallFact &Built);
/// Resizes it in place, in C or C++. It is safe as far as the place goes.
std::optional<Fix> resizeAfter(const flow::CallFact &Built,
                               llvm::StringRef Lower, llvm::StringRef Extent);
/// The same, but it keeps the lower bound, whatever that is.
std::optional<Fix> setUpperBoundAfter(const flow::CallFact &Built,
                                      llvm::StringRef Upper);
/// A name, after \p Wanted, that a new variable can have.
std::string freeName(llvm::StringRef Wanted, const ir::Surroundings &Around);

/// What the pointer expression \p Pointer points to, as an expression.
std::string dereference(llvm::StringRef Pointer);
/// \p Expression, in parentheses unless it is a single name or number.
std::string parenthesise(llvm::StringRef Expression);
/// Whether the name of \p Type can be written in C.
bool isNameable(const layout::Type &Type);

} // namespace mpitc::rules

#endif // MPITC_RULES_FIXES_FIXES_H
