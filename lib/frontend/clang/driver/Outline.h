// A quick run of the preprocessor alone, which tells the shortcuts what a unit
// includes. Of system headers only the directives are read.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_OUTLINE_H
#define MPITC_FRONTEND_CLANG_DRIVER_OUTLINE_H

#include "frontend/clang/driver/Compiler.h"
#include "clang/Lex/DependencyDirectivesScanner.h"

namespace mpitc::frontend {

/// What the files that lead to a prefix do before it. Each item must be without
/// effect on the prefix, and unaffected by it, for the prefix to be moved
/// first.
struct Precondition {
  enum class Form : uint8_t {
    /// The macro is defined or undefined.
    Sets,
    /// The same, as one with parameters, which leaves other uses of its name
    /// alone.
    SetsFunctionLike,
    /// The macro is tested or expanded while its definition is at Definition.
    Reads,
    /// The file is being included.
    IsOpen,
    /// A pragma changes the layout of what follows.
    Packs,
  };

  Form Kind = Form::Sets;
  std::string Name, Definition;

  auto members() { return std::tie(Kind, Name, Definition); }
};

/// Headers that a unit reads whole before any other code.
struct Prefix {
  /// Directives that include them.
  std::string Text;
  uint64_t Bytes = 0;
  std::vector<Precondition> Needs;
  /// How many of the outline's Libraries and Events lie in it or before.
  size_t Libraries = 0, Events = 0;

  auto members() { return std::tie(Text, Bytes, Needs, Libraries, Events); }
};

/// mpi.h or a standard header, as a C++ unit includes it outside of all braces.
/// These mean the same in any order, so they can be read earlier.
struct LibraryHeader {
  std::string Directive;
  /// Of the files that it is the first to include.
  uint64_t Bytes = 0;
  /// How many of the outline's Events come before.
  size_t Events = 0;

  auto members() { return std::tie(Directive, Bytes, Events); }
};

/// What comes before the code of the main file.
struct Opening {
  std::vector<Prefix> Prefixes;
  std::vector<LibraryHeader> Libraries;
  /// What the program's files do meanwhile.
  std::vector<Precondition> Events;

  auto members() { return std::tie(Prefixes, Libraries, Events); }
};

struct Outline {
  Opening Begins;
  /// Absolute. The main file and the headers of MPI itself are in neither.
  std::vector<std::string> OwnHeaders, SystemHeaders;
  /// The identifiers in the code that none of the program's files spells in one
  /// piece: they are pasted, cross a line end, or come from a flag or a system
  /// header.
  std::vector<std::string> UnwrittenNames;
  std::vector<std::string> AbsentHeaders;
  /// An error has left text unread.
  bool IsIncomplete = false;
  bool IsCxx = false;

  auto members() {
    return std::tie(Begins, OwnHeaders, SystemHeaders, UnwrittenNames,
                    AbsentHeaders, IsIncomplete, IsCxx);
  }
};

/// Where the macro is defined, as text that another run would also give; empty
/// if it is not defined.
std::string definitionOf(const clang::Preprocessor &PP,
                         const clang::IdentifierInfo &Macro);

class Outliner {
public:
  explicit Outliner(FileStore &Files) : Files(Files) {}

  /// Unless \p IsWhole, it stops where the file's own code begins, which leaves
  /// only the opening complete.
  Outline outline(const Configuration &Config, llvm::StringRef File,
                  bool IsWhole);

  using Directive = clang::dependency_directives_scan::Directive;
  std::optional<llvm::ArrayRef<Directive>> directivesOf(llvm::StringRef Path);

private:
  struct Scanned {
    llvm::SmallVector<clang::dependency_directives_scan::Token, 0> Tokens;
    llvm::SmallVector<Directive, 0> Directives;
    bool Failed = false;
  };

  FileStore &Files;
  llvm::StringMap<Scanned> ByPath;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_OUTLINE_H
