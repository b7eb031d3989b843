// Messages quote code, and paths may hold any byte. These keep both as text in
// each format.

#ifndef MPITC_REPORT_ESCAPES_H
#define MPITC_REPORT_ESCAPES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace mpitc::report {

/// Without the characters that could steer a terminal.
std::string forTerminal(llvm::StringRef Text);

/// Valid UTF-8, with U+FFFD for each byte that is not.
std::string asUnicode(llvm::StringRef Text);

/// With `%XX` for each byte that \p IsEscaped picks, and for `%` itself.
std::string percentEncoded(llvm::StringRef Text, bool (*IsEscaped)(char));

} // namespace mpitc::report

#endif // MPITC_REPORT_ESCAPES_H
