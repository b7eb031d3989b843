// Reads one Fortran file with Flang's parser and semantics.
//
// Flang writes no module file after an error, and keeps no trace of one in it.
// So a file is resolved together with an outline of each module that it uses:
// the module's source without its executable parts. Files then need no order,
// and what an error has spoilt is known wherever it is used.

#ifndef MPITC_FRONTEND_FLANG_READER_H
#define MPITC_FRONTEND_FLANG_READER_H

#include "frontend/flang/DerivedTypes.h"
#include "frontend/flang/Dialect.h"
#include "frontend/flang/Tree.h"
#include "mpi/Wrappers.h"
#include <functional>
#include <map>

namespace mpitc::fortran {

struct Environment {
  /// The folder that holds mpif.h.
  std::string Generated;
  /// A folder whose files stand for those with the same path below the root.
  std::string Copies;
  /// The text of a file; empty if it cannot be read.
  std::function<llvm::StringRef(llvm::StringRef Path)> Read;

  llvm::StringRef original(llvm::StringRef Path) const {
    Path.consume_front(Copies);
    return Path;
  }
  /// Whether \p Path holds text of our own, and none of the program's.
  bool isGenerated(llvm::StringRef Path) const {
    return Path.starts_with(Generated) || Path.starts_with(MemoryFiles);
  }
  /// Where a file that exists only in memory can be opened.
  static constexpr llvm::StringLiteral MemoryFiles = "/proc/self/fd/";
};

struct Problem {
  /// Empty if it lies in a module, and so is the same wherever that is used.
  std::string Path;
  int Line = 0, Column = 0;
  std::string Text;
};

struct Outline {
  /// Of a module or a submodule.
  std::string Name;
  std::string Text;
};

/// What a text needs from modules. It may name too much, but never too little.
struct Imports {
  std::vector<std::string> Modules;
  /// The routines of MPI in its ONLY lists.
  std::vector<std::string> MpiRoutines;
};

/// Flang keeps all symbols in one static table, and may take any time and any
/// memory. So a reader belongs in a worker process.
class Reader {
public:
  /// Parses the file.
  Reader(llvm::StringRef Path, const Dialect &Speaks,
         const Environment &Around);
  ~Reader();

  std::vector<std::string> definedModules() const;
  Imports imports() const;
  /// The program's files that were read; and the same, with copies as such.
  std::vector<std::string> files() const;
  std::vector<std::string> openedFiles() const;
  /// The paths at which a new file might be included in place of another.
  std::vector<std::string> shadowingPaths() const;
  /// Leaves the reader of no further use.
  std::vector<Outline> takeOutlines();

  /// Adds the outline \p Text of a module that \p Origin defines.
  /// Returns what that imports.
  Imports addModule(llvm::StringRef Name, llvm::StringRef Text,
                    llvm::StringRef Origin);
  /// With \p SkipModuleChecks the outlines are spared most checks. If they have
  /// errors even so, that returns false, and a new reader must try without.
  /// \p Declared, unless it is null, gets the types of the file's modules.
  bool resolve(bool SkipModuleChecks, const mpi::Wrappers &Wrapped, Tree &Made,
               ir::Unit &Output, DerivedTypes *Declared);

  /// What kept the file from being fully understood.
  std::vector<Problem> Problems;
  /// Some text is missing: of the file, of an include file or of a module.
  bool IsIncomplete = false;

private:
  struct State;
  std::unique_ptr<State> Own;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READER_H
