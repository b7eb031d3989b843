// Reads one Fortran file with Flang's parser and semantics.
//
// Flang writes no module file after an error, and keeps no trace of one in it.
// So a file is resolved together with an outline of each module that it uses:
// the module's source without its executable parts. Files then need no order,
// and what an error has damaged is known wherever it is used.

#ifndef MPITC_FRONTEND_FLANG_READ_READER_H
#define MPITC_FRONTEND_FLANG_READ_READER_H

#include "frontend/flang/lower/Tree.h"
#include "frontend/flang/read/Imports.h"
#include "frontend/flang/translate/DerivedTypes.h"
#include "frontend/flang/translate/Dialect.h"
#include "frontend/flang/translate/Environment.h"
#include "models/Models.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace mpitc::fortran {

struct Problem {
  /// Empty if it lies in a module, and so is the same wherever that is used.
  std::string Path;
  int Line = 0, Column = 0;
  std::string Text;
  /// The include file that was not found, if that is the problem.
  std::string Absent;

  auto members() { return std::tie(Path, Line, Column, Text, Absent); }
};

struct Outline {
  /// Of a module or a submodule.
  std::string Name;
  /// Each statement is on one line.
  std::string Text;
  /// By name, the procedures that belong before its last line.
  std::map<std::string, std::string> Procedures;
};

/// Which executable parts a reader leaves out.
struct Skipping {
  /// Then it only serves for outlines.
  bool All = false;
  /// Unless it is null, the long ones that name neither these nor MPI.
  const llvm::StringSet<> *UnlessCalling = nullptr;
};

/// Flang keeps all symbols in one static table, and may take any time and any
/// memory. So a reader belongs in a worker process.
class Reader {
public:
  /// Parses the file.
  Reader(llvm::StringRef Path, const Dialect &Speaks, const Environment &Around,
         Skipping Skips = {});
  ~Reader();

  std::vector<std::string> definedModules() const;
  /// In lower case, with one statement to a line.
  llvm::StringRef cookedText() const;
  /// The program's files that were read; and the same, with copies as such.
  std::vector<std::string> files() const;
  std::vector<std::string> openedFiles() const;
  /// The paths at which a new file might be included in place of another.
  std::vector<std::string> shadowingPaths() const;
  /// By file, the numbers of the lines that the preprocessor has kept.
  std::map<std::string, std::set<int>> keptLines() const;
  /// Whether the parser has come to the end of the file.
  bool isWhole() const;
  bool isFixedForm() const;
  bool hasSkippedIdleBodies() const;
  /// Leaves the reader of no further use.
  std::vector<Outline> takeOutlines();

  /// Adds the outline \p Text of a module that \p Origin defines.
  /// Returns what that imports.
  Imports addModule(llvm::StringRef Name, llvm::StringRef Text,
                    llvm::StringRef Origin);
  /// \p Declared, unless it is null, gets the types of the file's modules.
  void resolve(const models::Models &UserModels, Tree &Translated,
               ir::Unit &Output, DerivedTypes *Declared);

  /// What kept the file from being fully understood.
  std::vector<Problem> Problems;
  /// Some text is missing: of the file, of an include file or of a module.
  bool IsIncomplete = false;
  /// Some of the file's own is, and no LostText shows where.
  bool HasUnmarkedLoss = false;
  /// A limit was met, so that no part of the file counts as read.
  bool HasFailed = false;
  /// The include files that were not found; and the modules, as `module NAME`.
  std::vector<std::string> Absent;
  /// The names in declarations that have been left out.
  llvm::StringSet<> LostNames;

private:
  struct State;
  std::unique_ptr<State> Own;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_READER_H
