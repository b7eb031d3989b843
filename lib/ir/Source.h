// Places in source files, and edits to them. Lines and columns are left to
// whoever prints a place, which few places ever are.

#ifndef MPITC_IR_SOURCE_H
#define MPITC_IR_SOURCE_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <tuple>

namespace mpitc::ir {

struct SourceFile {
  /// Absolute and free of links, so that all units agree on it.
  std::string Path;
  bool IsSystem = false;
  /// Of Fortran: where a line must end.
  int Columns = 0;
  bool IsFixedForm = false;
  /// Of Fortran: other files may include it in another source form.
  bool IsIncluded = false;
};

/// Bytes of a file. Code that a macro produces lies at the macro's use.
struct Span {
  const SourceFile *File = nullptr;
  uint32_t Offset = 0;
  /// Zero unless the bytes are exactly the code, so that they may be replaced.
  uint32_t Length = 0;

  bool isEditable() const { return File && Length > 0 && !File->IsSystem; }
  Span begin() const { return {File, Offset, 0}; }
  Span end() const { return {File, Offset + Length, 0}; }

  /// Equal for the same place in two units, and ordered as findings are.
  std::tuple<llvm::StringRef, uint32_t> key() const {
    return {File ? llvm::StringRef(File->Path) : "", Offset};
  }
};

struct Edit {
  /// Of length zero in an insertion.
  Span Replaced;
  std::string Text;
};

} // namespace mpitc::ir

#endif // MPITC_IR_SOURCE_H
