// What a fix must know about the code around a call. Each member's default is
// the answer that allows the least, and a front end raises only what it can
// show.

#ifndef MPITC_IR_SURROUNDINGS_H
#define MPITC_IR_SURROUNDINGS_H

#include "ir/Source.h"
#include "llvm/ADT/STLExtras.h"
#include <optional>
#include <vector>

namespace mpitc::ir {

/// The names that fixes bring in, besides a removed routine's successor. Each
/// language asks about those that it has.
namespace fixnames {
constexpr llvm::StringLiteral Commit = "MPI_Type_commit",
                              Resize = "MPI_Type_create_resized",
                              GetExtent = "MPI_Type_get_extent",
                              Free = "MPI_Type_free", Success = "MPI_SUCCESS",
                              NullType = "MPI_DATATYPE_NULL",
                              Datatype = "MPI_Datatype", Address = "MPI_Aint",
                              AddressKind = "MPI_ADDRESS_KIND", Convert = "int";
// These are new variables.
constexpr llvm::StringLiteral Unresized = "unresized", Extent = "extent",
                              LowerBound = "lower_bound",
                              FortranExtent = "unused_extent",
                              FortranLowerBound = "type_lower_bound";
} // namespace fixnames

struct Surroundings {
  /// The innermost statement of a block that holds the call, with its semicolon
  /// and its comment.
  Span Statement;
  /// The line end and the indentation that come before the statement.
  std::string LineBreak;
  /// The call is all that the statement does, checks of its result aside.
  bool IsAlone = false;
  /// It is a call of MPI itself that no macro produces or takes, no conditional
  /// selects, and whose arguments would suit an explicit interface.
  bool IsPlain = false;
  /// In no configuration does a pragma, or half of another statement, apply to
  /// the statement. So others can stand before and after it.
  bool IsFreeStanding = false;
  /// In C, a declaration may come right before the statement, with no braces
  /// around the two. In Fortran, the standard has BLOCK.
  bool MayDeclare = false;

  /// The variable that receives the call's status; empty if none simply does.
  std::string Status;
  bool IsStatusRead = true;

  /// Those of the fixnames, and the successor, that mean here what a fix needs:
  /// what MPI declares, or for a new variable nothing at all.
  std::vector<std::string> UsableNames;
  /// It makes the name of any new variable free.
  std::string Suffix;

  // Of a struct type in C or C++.
  /// Includes the header of offsetof, if the file does not.
  std::optional<Edit> OffsetofInclude;
  /// The expressions that fill the array of types, if the count is a number, no
  /// condition has a say in the three arrays, and only this call reads that
  /// one.
  std::vector<Span> OwnTypes;

  bool canUse(llvm::StringRef Name) const {
    return llvm::is_contained(UsableNames, Name);
  }
};

} // namespace mpitc::ir

#endif // MPITC_IR_SURROUNDINGS_H
