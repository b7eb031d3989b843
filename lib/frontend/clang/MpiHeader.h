// Tells the names of mpi.h from the program's own. Handles are recognised by
// the macros that spell them, as their values differ between libraries and
// sometimes coincide within one.

#ifndef MPITC_FRONTEND_CLANG_MPIHEADER_H
#define MPITC_FRONTEND_CLANG_MPIHEADER_H

#include "ir/Unit.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Preprocessor.h"

namespace mpitc::frontend {

/// At most one member is set.
struct MpiConstant {
  const mpi::Predefined *Datatype = nullptr;
  const mpi::Operation *Operation = nullptr;
  std::optional<ir::Special> Special;

  explicit operator bool() const { return Datatype || Operation || Special; }
};

/// Whether a directive on the way to \p File lies in a conditional that has
/// another branch.
bool isIncludedInBranch(clang::FileID File,
                        const clang::SourceManager &Sources);

class MpiHeader {
public:
  /// The whole translation unit must have been parsed.
  MpiHeader(clang::ASTContext &Context, clang::Preprocessor &PP,
            std::optional<bool> HasAlternative = {});

  bool isIncluded() const { return Header.isValid(); }
  clang::FileID file() const { return Header; }
  /// Whether another configuration has something else in its place.
  bool hasAlternative();
  /// A serial stand-in for MPI, which keeps whatever names it likes.
  bool isStub() const { return IsStub; }
  /// Whether \p Where lies in mpi.h or in a header of MPI that it includes.
  bool contains(clang::SourceLocation Where);
  /// Fills in the target, the library and the size of a handle.
  void describe(ir::Unit &Output) const;

  /// Whether MPI, and not the program, declares \p D.
  bool declares(const clang::NamedDecl &D);
  /// Whether the global \p Name is MPI's, with no macro or body of the
  /// program's.
  bool provides(llvm::StringRef Name);
  /// The row of an MPI routine; null for any other function.
  const mpi::Routine *routine(const clang::FunctionDecl &F);
  bool isDatatype(clang::QualType Type) const;
  /// Whether \p F has the parameters of an MPI_User_function.
  bool isOperation(const clang::FunctionDecl &F) const;
  /// The constant that \p E spells, parentheses and casts of the macro
  /// included.
  MpiConstant constant(const clang::Expr &E);
  /// The name of the macro of mpi.h that \p E spells, or an empty string.
  llvm::StringRef macroName(const clang::Expr &E);
  /// Whether \p E is MPI_Aint_diff, which is a macro in Open MPI.
  bool isAddressDifference(const clang::BinaryOperator &E) {
    return E.getOpcode() == clang::BO_Sub &&
           macroAt(E.getOperatorLoc()) == "MPI_Aint_diff";
  }

private:
  llvm::StringRef macroAt(clang::SourceLocation Where);
  const clang::NamedDecl *lookUp(llvm::StringRef Name) const;
  std::optional<int64_t> integer(llvm::StringRef Name,
                                 unsigned Depth = 0) const;

  clang::ASTContext &Context;
  clang::Preprocessor &PP;
  const clang::SourceManager &Sources;
  clang::FileID Header;
  bool IsStub = false;
  std::optional<bool> HasAlternative;
  const clang::TypedefNameDecl *Datatype = nullptr;
  llvm::DenseMap<clang::FileID, bool> Contained;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_MPIHEADER_H
