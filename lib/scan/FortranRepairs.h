// Edits a copy of a Fortran file so that Flang can parse the rest of it. All
// lines, and the columns of what stays, are kept.

#ifndef MPITC_SCAN_FORTRANREPAIRS_H
#define MPITC_SCAN_FORTRANREPAIRS_H

#include "frontend/flang/read/Reader.h"

namespace mpitc::scan {

/// By path.
using EditedTexts = llvm::StringMap<std::string>;

/// Those of a parse that do not merely follow from an earlier one.
std::vector<fortran::Problem>
problemsToRepair(llvm::ArrayRef<fortran::Problem> All);

/// Turns `Check(mpi_x(...))` on \p Line into `call mpi_x(...)`, and moves
/// nothing. False if no such statement is there.
bool unwrapCall(std::string &Text, bool IsFixedForm, int Line);

/// Puts a mark in the place of the statement or the include \p At. The end of a
/// construct goes only if that problem \p IsFirst. \p LostNames gets the names
/// that it gave a shape. Returns whether the \p Text has changed.
bool leaveOutStatement(std::string &Text, const fortran::Problem &At,
                       bool IsFixedForm, bool IsFirst,
                       llvm::StringSet<> &LostNames);

bool isFyppTemplate(llvm::StringRef Path, llvm::StringRef Text);
/// What every expansion of such a template has. \p Problems gets the first
/// place at which that may not be all.
std::string plainFortranOf(llvm::StringRef Path, llvm::StringRef Template,
                           std::vector<fortran::Problem> &Problems);

} // namespace mpitc::scan

#endif // MPITC_SCAN_FORTRANREPAIRS_H
