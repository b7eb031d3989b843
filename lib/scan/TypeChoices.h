// The other ways in which macros could make a unit declare its scalar types and
// its names for datatypes.

#ifndef MPITC_SCAN_TYPECHOICES_H
#define MPITC_SCAN_TYPECHOICES_H

#include "checkout/Solver.h"

namespace mpitc::scan {

struct TypeChoice {
  /// One typedef, macro or variable that it changes.
  llvm::StringRef Name;
  bool ChangesDatatype = false;
  /// The branch that declares it otherwise; null if a macro's value does.
  const checkout::Branch *Other = nullptr;
  const checkout::SourceText *File = nullptr;
};

/// Those of \p File that the unit does not make, but whose conditions it meets.
std::vector<TypeChoice> findTypeChoices(const checkout::SourceText &File,
                                        const checkout::Trace &Unit);

/// The macros that decide any type in the \p Project, or stand for one.
llvm::StringSet<> findDecidingMacros(const checkout::Checkout &Project);

/// Whether a value is a scalar type or a predefined datatype.
bool isTypeValue(llvm::StringRef Value);
/// Whether it may be a kind of Fortran.
bool isKindValue(llvm::StringRef Value);

/// The names that two files give different types or values.
std::vector<llvm::StringRef> findDifferences(const checkout::SourceText &A,
                                             const checkout::SourceText &B);

} // namespace mpitc::scan

#endif // MPITC_SCAN_TYPECHOICES_H
