// The program's memory as the compiler lays it out for the target: scalars,
// arrays and records, with no tie to a language or to an AST. Pointers do not
// name what they point to, so types never form a cycle.

#ifndef MPITC_LAYOUT_TYPE_H
#define MPITC_LAYOUT_TYPE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mpitc::layout {

enum class Kind : uint8_t {
  /// Incomplete, invalid or not modelled: anything may lie on it.
  Opaque,
  Signed,
  Unsigned,
  /// Plain char, whose signedness belongs to the target.
  Char,
  WideChar,
  Enum,
  Bool,
  Real,
  /// Two of Element.
  Complex,
  /// Also a reference and the pointer to a virtual table.
  Pointer,
  /// An MPI_Datatype handle.
  Datatype,
  /// The bytes that adjacent bit-fields share.
  BitFields,
  /// What owns other memory: a std::vector, an allocatable component.
  Owner,
  Array,
  Record,
  Union,
};

/// Whose datatypes describe it. Fortran's interoperable types take either.
enum class Language : uint8_t { C, Fortran, Both };

struct Type;

struct Field {
  enum class Role : uint8_t { Member, Base, VirtualTable };

  std::string Name;
  int64_t Offset = 0;
  const layout::Type *Type = nullptr;
  Role Plays = Role::Member;
};

/// Ends the name of the descriptor of a Fortran allocatable.
constexpr const char *AllocatableSuffix = ", allocatable";

/// The size of an incomplete type, or of an array of run-time length.
constexpr int64_t UnknownSize = -1;

struct Type {
  layout::Kind Kind = Kind::Opaque;
  int64_t Size = UnknownSize;
  /// As the program spells it: "size_t".
  std::string Name;
  /// With typedefs and qualifiers removed: "unsigned long". It identifies the
  /// type across translation units.
  std::string Canonical;
  /// Of an array or a complex number.
  const Type *Element = nullptr;
  /// Sorted by offset. Empty members and bases are left out.
  std::vector<Field> Fields;
  layout::Language Language = Language::C;
  /// It stands in for a record that lacks the type of some part. Its offsets
  /// only tell the members apart, and must not reach a rule.
  bool IsPartial = false;

  bool hasSize() const { return Size > 0; }
  bool isInteger() const { return Kind >= Kind::Signed && Kind <= Kind::Bool; }
  bool isRecord() const { return Kind == Kind::Record; }
  /// Whether an array of this is the usual way to hold raw storage.
  bool isByte() const {
    return isInteger() && Kind != Kind::Bool && Size == 1 &&
           (Kind != Kind::Enum || Canonical == "std::byte");
  }
  bool isFortran() const { return Language != Language::C; }
  /// Where its first descriptor lies, if it is a Fortran type with one. What
  /// follows is laid out differently by each compiler.
  std::optional<int64_t> descriptorOffset() const;
  /// The type itself, or the innermost element if it is an array.
  const Type &withoutArrays() const;
};

bool sameType(const Type &A, const Type &B);

/// What lies at some offset of a type. Offsets here count from its start.
struct Leaf {
  /// Neither an array nor a record; null in padding.
  const layout::Type *Type = nullptr;
  /// Of the leaf, or of the padding.
  int64_t Begin = 0, End = 0;
  /// The whole member: the array that the leaf is an element of, or the leaf.
  int64_t MemberBegin = 0, MemberEnd = 0;
  bool InArray = false;
  /// The innermost record that holds the member, if any, and its field.
  const layout::Type *Record = nullptr;
  const Field *Member = nullptr;
};

/// \p Offset must not be negative. Past the end of \p Whole is padding, unless
/// it ends in an open array, which goes on for ever.
Leaf leafAt(const Type &Whole, int64_t Offset);

/// The member at \p Offset as an expression without its object: "pos[1].x".
std::string memberName(const Type &Whole, int64_t Offset);

/// Whether an object of type \p Part begins at \p Offset of \p Whole.
bool hasSubobject(const Type &Whole, int64_t Offset, const Type &Part);

/// The offset of the array that ends \p Whole, if it may be allocated longer
/// than declared: a flexible array member, or one of length 0 or 1.
std::optional<int64_t> openArrayOffset(const Type &Whole);

/// The lowest offset of a leaf that satisfies \p Wanted. Of an array only the
/// first element is searched, and unions are leaves.
std::optional<int64_t> findLeaf(const Type &Whole,
                                llvm::function_ref<bool(const Type &)> Wanted);

/// The one scalar type that fills \p Whole without padding, or null.
const Type *uniformScalar(const Type &Whole);

} // namespace mpitc::layout

#endif // MPITC_LAYOUT_TYPE_H
