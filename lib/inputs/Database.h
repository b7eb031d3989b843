// Finds and reads compile_commands.json.

#ifndef MPITC_INPUTS_DATABASE_H
#define MPITC_INPUTS_DATABASE_H

#include "llvm/Support/Error.h"
#include <vector>

namespace mpitc::inputs {

struct DatabaseEntry {
  /// Both are resolved.
  std::string File, Directory;
  /// Never empty; response files are expanded.
  std::vector<std::string> Command;
  /// For the user: the database, and whose entry it is if not the file's own.
  std::string Origin;
};

/// \p Path is the file, or the folder that holds it.
llvm::Expected<std::vector<DatabaseEntry>> readDatabase(llvm::StringRef Path);

/// The databases in the usual places for the resolved \p Path, nearest first:
/// in it and in each folder above it, and in their build folders.
std::vector<std::string> findDatabases(llvm::StringRef Path);

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_DATABASE_H
