// Turns Clang's types into layouts, for the target that is being compiled.

#ifndef MPITC_FRONTEND_CLANG_LAYOUTS_H
#define MPITC_FRONTEND_CLANG_LAYOUTS_H

#include "frontend/clang/MpiHeader.h"
#include "clang/AST/TypeOrdering.h"
#include <map>

namespace mpitc::frontend {

class Layouts {
public:
  Layouts(clang::ASTContext &Context, const MpiHeader &Mpi, ir::Unit &Output);

  /// Never null. A reference is laid out as the pointer that it is.
  const layout::Type *of(clang::QualType Type);
  /// Whether the size and the members of \p Type can be asked for.
  static bool isLaidOut(clang::QualType Type);

  /// Where a member or a base lies, or what stands in for that; see
  /// layout::Type::IsPartial.
  struct Position {
    const layout::Type *Record = nullptr;
    int64_t Offset = 0;
  };
  std::optional<Position> positionOf(const clang::FieldDecl &Member);
  /// \p Base is a direct one, and not virtual.
  std::optional<Position> positionOf(const clang::CXXRecordDecl &Base,
                                     const clang::CXXRecordDecl &Class);

private:
  struct Partial {
    /// Null for a union, or for a record that is not defined.
    const layout::Type *Layout = nullptr;
    llvm::DenseMap<const clang::Decl *, int64_t> Offsets;
  };
  const Partial &partialOf(const clang::RecordDecl &Record);
  std::optional<Position> positionIn(const clang::RecordDecl &Damaged,
                                     const clang::Decl &Part);

  void layOut(clang::QualType Type, layout::Type &Layout);
  void layOutRecord(const clang::RecordDecl &Record, layout::Type &Layout);
  void addBases(const clang::CXXRecordDecl &Class, layout::Type &Layout);
  void addBitField(const clang::FieldDecl &Member, layout::Type &Layout);

  clang::ASTContext &Context;
  const MpiHeader &Mpi;
  ir::Unit &Output;
  clang::PrintingPolicy Policy;
  llvm::DenseMap<clang::QualType, const layout::Type *> Known;
  std::map<const clang::RecordDecl *, Partial> Partials;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_LAYOUTS_H
