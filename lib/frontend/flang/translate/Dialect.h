// How the program's own compiler reads a Fortran file.

#ifndef MPITC_FRONTEND_FLANG_TRANSLATE_DIALECT_H
#define MPITC_FRONTEND_FLANG_TRANSLATE_DIALECT_H

#include <optional>
#include <string>
#include <vector>

namespace mpitc::fortran {

struct Dialect {
  bool IsFixedForm = false;
  /// Where a line ends for the program's own compiler.
  int Columns = 0;
  int IntegerKind = 4, RealKind = 4, DoubleKind = 8;
  /// The bytes of INTEGER(4), REAL(4) and REAL(8), which flags can change too.
  int Integer4 = 4, Real4 = 4, Real8 = 8;
  bool PacksTypes = false;
  bool HasOpenMP = false, HasCuda = false;
  bool HasDebugLines = false;
  bool HasBackslashes = false;
  bool SavesAll = false;
  /// The standard is Fortran 2008 or later.
  bool HasBlocks = true;
  /// MPI_SUBARRAYS_SUPPORTED of the library's mpi_f08.
  bool TakesSections = true;
  /// Names with their values; without one, the name is undefined.
  std::vector<std::pair<std::string, std::optional<std::string>>> Macros;
  /// Absolute.
  std::vector<std::string> IncludeFolders;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_TRANSLATE_DIALECT_H
