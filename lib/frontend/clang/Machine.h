// The widths of C's types and of MPI's on the target of a compilation.

#ifndef MPITC_FRONTEND_CLANG_MACHINE_H
#define MPITC_FRONTEND_CLANG_MACHINE_H

#include "mpi/Target.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Token.h"

namespace mpitc::frontend {

mpi::Target machineOf(const clang::TargetInfo &Target);

/// An mpi.h that was configured for 64-bit Linux may define MPI_Aint,
/// MPI_Offset and MPI_Count as long, which is too narrow on other targets. This
/// takes each token as it is lexed, and widens such a typedef before its first
/// use.
class TypedefWidener {
public:
  explicit TypedefWidener(clang::ASTContext &Context) : Context(Context) {}
  bool isNeeded() const;
  void see(const clang::Token &Next);

private:
  clang::ASTContext &Context;
  /// The identifier before the last token, if that was a semicolon.
  const clang::IdentifierInfo *Declared = nullptr;
  const clang::IdentifierInfo *Last = nullptr;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_MACHINE_H
