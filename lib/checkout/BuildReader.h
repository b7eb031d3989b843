// What the readers of the different build files share.

#ifndef MPITC_CHECKOUT_BUILDREADER_H
#define MPITC_CHECKOUT_BUILDREADER_H

#include "checkout/BuildHints.h"

namespace mpitc::checkout {

class BuildReader {
public:
  BuildReader(BuildHints &Hints, const Tree &Project, FileStore &Files)
      : Hints(Hints), Project(Project), Files(Files) {}

  void readCMake(llvm::StringRef Path, llvm::StringRef Scope);
  void readAutoconf(llvm::StringRef Path);
  void readMakefile(llvm::StringRef Path, bool IsMain);
  void readFpm(llvm::StringRef Path);
  /// Any other script, of which little but the `-D` words is understood.
  void readScript(llvm::StringRef Path);
  void readTemplate(const GeneratedHeader &Header, llvm::StringRef Root);

private:
  class CMake;
  class Autoconf;
  class Make;

  /// Makes \p Path the file that the pieces of text below point into.
  llvm::StringRef open(llvm::StringRef Path, llvm::StringRef ForFolder,
                       Applies When);
  std::string originOf(llvm::StringRef Piece) const;

  /// \p Holds with the default options, if that is known.
  void beginBlock(llvm::StringRef Condition, std::optional<bool> Holds);
  void nextBlock(llvm::StringRef Condition, std::optional<bool> Holds);
  void endBlock();
  Applies applies() const { return Blocks.back().When; }

  /// \p Definition is `NAME` or `NAME=VALUE`, and comes from \p Piece.
  void offer(llvm::StringRef Definition, llvm::StringRef Piece, Applies AtLeast,
             llvm::StringRef Header = {});
  /// The same for each `-D` in \p Words, and for the flags of Fortran there.
  void offerFlags(llvm::StringRef Words, llvm::StringRef Piece, Applies AtLeast,
                  Language For = Language::Any);
  Offer offerAt(llvm::StringRef Piece, Applies AtLeast) const;
  void offerFortranFlags(llvm::StringRef Words, llvm::StringRef Piece,
                         Applies AtLeast);
  void noteValues();
  /// The folder of a build file, or the first one above it that holds a source.
  llvm::StringRef scopeOf(llvm::StringRef Path) const;

  struct Block {
    Applies When = Applies::Always;
    unsigned Group = 0;
    /// Whether an earlier branch is the default; nothing if that is not known.
    std::optional<bool> IsDecided = false;
    bool IsProbed = false;
  };

  BuildHints &Hints;
  const Tree &Project;
  FileStore &Files;
  std::string File, Scope;
  llvm::StringRef Text;
  std::vector<Block> Blocks;
  unsigned Groups = 0;
  Language Current = Language::Any;
  /// By the name of a module of CMake, when it is included.
  llvm::StringMap<Applies> Inclusions;
};

/// Of a build's variable such as CFLAGS or CMAKE_Fortran_FLAGS.
Language languageOf(llvm::StringRef Variable);

/// Whether a build system takes \p Value for true.
bool isTruthy(llvm::StringRef Value);

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_BUILDREADER_H
