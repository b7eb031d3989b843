// The tokens of the program's own files, as the parser got them. Clang drops
// what it cannot read without a trace in the AST, so only these can tell.

#ifndef MPITC_FRONTEND_CLANG_TOKENLOG_H
#define MPITC_FRONTEND_CLANG_TOKENLOG_H

#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>
#include <vector>

namespace mpitc::frontend {

class TokenLog {
public:
  struct Entry {
    clang::SourceLocation Where;
    clang::tok::TokenKind Kind = clang::tok::unknown;
    /// Null unless it is an identifier.
    const clang::IdentifierInfo *Name = nullptr;
  };

  /// Only the pages in use cost anything, and no fork has to copy them to grow.
  TokenLog() { All.reserve(MostTokens / 4); }

  void add(const clang::Token &Next) {
    if (!Next.isAnnotation() && All.size() < MostTokens)
      All.push_back({Next.getLocation(), Next.getKind(),
                     Next.is(clang::tok::identifier) ? Next.getIdentifierInfo()
                                                     : nullptr});
  }
  llvm::ArrayRef<Entry> tokens() const { return All; }
  clang::tok::TokenKind kindAt(size_t Position) const {
    return Position < All.size() ? All[Position].Kind : clang::tok::eof;
  }
  const clang::IdentifierInfo *nameAt(size_t Position) const {
    return Position < All.size() ? All[Position].Name : nullptr;
  }
  /// Does ahead, for the tokens so far, most of the work of positionOf().
  void indexPositions() const;
  /// For use after the parse.
  std::optional<size_t> positionOf(clang::SourceLocation Where) const;
  /// Whether the token at \p Position is a name that is being called.
  bool isCallee(size_t Position) const;
  /// Whether it is a name that seems to be declared.
  bool isDeclarator(size_t Position) const;

  /// Where the arguments end, of the call whose callee is at \p Position. A
  /// comma between angle brackets counts too.
  llvm::SmallVector<size_t, 8> argumentEnds(size_t Position) const;
  /// Whether an initializer follows the token at \p Where.
  bool precedesInitializer(clang::SourceLocation Where) const;
  /// Whether the statement at \p Where follows a name or a call, with no
  /// semicolon between them.
  bool followsMacro(clang::SourceLocation Where) const;

private:
  /// Some 64 MB. A function beyond them is left out if it has an error.
  static constexpr size_t MostTokens = 4'000'000;

  bool followsType(size_t Position) const;

  std::vector<Entry> All;
  /// Made on demand, as most units have no error. Later tokens get a map of
  /// their own, so that a fork of the process writes to none that it shares.
  mutable std::vector<llvm::DenseMap<clang::SourceLocation, unsigned>>
      Positions;
  mutable size_t Indexed = 0;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_TOKENLOG_H
