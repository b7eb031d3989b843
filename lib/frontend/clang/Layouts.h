// Turns Clang's types into layouts, for the target that is being compiled.

#ifndef MPITC_FRONTEND_CLANG_LAYOUTS_H
#define MPITC_FRONTEND_CLANG_LAYOUTS_H

#include "frontend/clang/MpiHeader.h"
#include "clang/AST/TypeOrdering.h"

namespace mpitc::frontend {

class Layouts {
public:
  Layouts(clang::ASTContext &Context, const MpiHeader &Mpi, ir::Unit &Output);

  /// Never null. A reference is laid out as the pointer that it is.
  const layout::Type *of(clang::QualType Type);
  /// Whether the size and the members of \p Type can be asked for.
  static bool isLaidOut(clang::QualType Type);

  /// Where a member lies, or what stands in for that; see
  /// layout::Type::IsPartial.
  struct Position {
    const layout::Type *Record = nullptr;
    int64_t Offset = 0;
  };
  std::optional<Position> positionOf(const clang::FieldDecl &Member);

private:
  void layOutPartially(const clang::RecordDecl &Record);
  void layOut(clang::QualType Type, layout::Type &Layout);
  void layOutRecord(const clang::RecordDecl &Record, layout::Type &Layout);
  void addBases(const clang::CXXRecordDecl &Class, layout::Type &Layout);
  void addBitField(const clang::FieldDecl &Member, layout::Type &Layout);

  clang::ASTContext &Context;
  const MpiHeader &Mpi;
  ir::Unit &Output;
  clang::PrintingPolicy Policy;
  llvm::DenseMap<clang::QualType, const layout::Type *> Known;
  /// Of the members of the records that have been laid out partially.
  llvm::DenseMap<const clang::FieldDecl *, std::optional<Position>> Partial;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_LAYOUTS_H
