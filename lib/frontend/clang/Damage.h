// What a function with errors has lost: the tokens that its AST does not
// account for. Lowering forgets what they name, and keeps the rest.

#ifndef MPITC_FRONTEND_CLANG_DAMAGE_H
#define MPITC_FRONTEND_CLANG_DAMAGE_H

#include "frontend/clang/TokenLog.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SetVector.h"

namespace mpitc::frontend {

class Damage {
public:
  struct Loss {
    llvm::SmallSetVector<const clang::IdentifierInfo *, 8> Names;
    /// Those that are assigned, or whose address is taken.
    llvm::SmallPtrSet<const clang::IdentifierInfo *, 4> Written;
    /// A statement is missing, which may have called anything.
    bool HasStatement = false;
    /// It may also have left its block.
    bool HasJump = false;
  };

  /// Nothing is lost.
  Damage() = default;
  /// Nothing if the \p Log lacks the body of \p F.
  static std::optional<Damage> of(const clang::FunctionDecl &F,
                                  const TokenLog &Log);

  bool isEmpty() const { return Lost.empty(); }
  /// Both ends count.
  Loss between(clang::SourceLocation Begin, clang::SourceLocation End) const;
  /// Whether \p V may have had an initializer that is gone.
  bool lacksInitializer(const clang::VarDecl &V) const;
  /// Whether \p E is a name that Clang has given a type of its own invention,
  /// or has taken for an outer one as the inner declaration is lost.
  bool misreads(const clang::Expr &E) const;
  /// The positions in the log of the names that are lost.
  std::vector<size_t> names() const;

private:
  enum class Fate : uint8_t { Dropped, InBrokenExpression, Kept };
  class Marker;

  const TokenLog *Log = nullptr;
  /// Its class may have lost a base, whose members hide globals.
  bool MayLackBase = false;
  /// By position in the log.
  std::vector<std::pair<size_t, Fate>> Lost;
  llvm::DenseMap<const clang::IdentifierInfo *, size_t> Declared;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DAMAGE_H
