// Runs the preprocessor up to a unit's own code, to learn how its headers
// depend on each other: by macros (MacroUses.h) and by declarations
// (DeclaredNames.h). System headers are taken to mean the same in any order.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_OPENING_H
#define MPITC_FRONTEND_CLANG_DRIVER_OPENING_H

#include "frontend/clang/driver/HeaderTexts.h"
#include "frontend/clang/driver/Inclusions.h"
#include "frontend/clang/driver/Source.h"

namespace mpitc::frontend {

struct Opening {
  /// In an order in which they can be read.
  std::vector<MovableHeader> Headers;
  /// See LoweringOptions. Nothing if mpi.h comes later.
  std::optional<bool> MpiHasAlternative;
  /// In the order in which they are missed.
  std::vector<std::string> AbsentHeaders;
  /// See MacroUses.
  std::vector<std::string> LateMacros;
  /// The offset of the unit's first own token.
  uint32_t End = 0;

  auto members() {
    return std::tie(Headers, MpiHasAlternative, AbsentHeaders, LateMacros, End);
  }
};

/// Neighbours in one family share an instance of Clang, which has found and
/// opened their headers.
class OpeningReader {
public:
  explicit OpeningReader(FileStore &Files) : Texts(Files) {}

  /// See dropOwnFlags() for \p CommonMacros.
  Opening read(const Source &Unit, size_t CommonMacros);

private:
  HeaderTexts Texts;
  std::optional<Compiler> Clang;
  /// The one that it was made for.
  const Source *First = nullptr;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_OPENING_H
