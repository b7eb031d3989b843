// Messages quote code, and paths may hold any byte. These keep both as text in
// each format.

#ifndef MPITC_SUPPORT_ESCAPES_H
#define MPITC_SUPPORT_ESCAPES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace mpitc {

/// With `?` for each character that could steer a terminal or a log, but for
/// those among \p Kept. All text for people passes through here.
std::string forTerminal(llvm::StringRef Text, llvm::StringRef Kept = {});

/// Valid UTF-8, with U+FFFD for each byte that is not.
std::string asUnicode(llvm::StringRef Text);

/// With `%XX` for each byte that \p IsEscaped picks, and for `%` itself.
std::string percentEncoded(llvm::StringRef Text, bool (*IsEscaped)(char));

} // namespace mpitc

#endif // MPITC_SUPPORT_ESCAPES_H
