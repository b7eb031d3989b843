// What sorted edits make of a text: the new text, or a unified diff.

#ifndef MPITC_FIX_DIFF_H
#define MPITC_FIX_DIFF_H

#include "clang/Tooling/Core/Replacement.h"

namespace mpitc::fix {

/// The bytes from \p Begin to \p End of \p Text, with the \p Edits in them
/// made.
std::string edited(llvm::StringRef Text, size_t Begin, size_t End,
                   llvm::ArrayRef<clang::tooling::Replacement> Edits);

/// The part of a diff for the file that is shown as \p Name.
void printDiff(llvm::StringRef Name, llvm::StringRef Text,
               llvm::ArrayRef<clang::tooling::Replacement> Edits,
               llvm::raw_ostream &Out);

} // namespace mpitc::fix

#endif // MPITC_FIX_DIFF_H
