// Lays the elements of a typemap over a layout and finds the first that does
// not belong there. The layout repeats, as in an array; where the memory ends
// is another rule's concern. Counts are never expanded beyond one period.

#ifndef MPITC_RULES_COMMON_OVERLAY_H
#define MPITC_RULES_COMMON_OVERLAY_H

#include "layout/Type.h"
#include "rules/common/Vocabulary.h"
#include "typemap/Typemap.h"

namespace mpitc::rules {

struct Clash {
  /// From the mildest to the gravest.
  enum class Form : uint8_t {
    /// The same representation under another name.
    Name,
    Signedness,
    /// Bytes, or an integer of its size, on a plain pointer.
    PointerValue,
    /// A type of the other language that fits the data.
    Foreign,
    /// Another kind or size of element.
    Element,
    /// An element that begins in padding, or in the middle of a member.
    Misplaced,
    /// Data on a pointer, or anything on a virtual table or an owner of memory.
    Pointer,
  };

  Form Kind = Form::Element;
  const mpi::Predefined *Element = nullptr;
  int64_t ElementSize = 0;
  /// From the start of the first record, and within its own record.
  int64_t Offset = 0, Within = 0;
  layout::Leaf On;
  /// The block of the outermost struct or indexed type, if there is one.
  std::optional<unsigned> Block;
  bool InFirstCopy = true;
  /// See Overlay::IsStorage.
  bool IsOnStorage = false;

  Level level() const {
    return Kind < Form::Foreign || IsOnStorage ? Level::Strict : Level::Default;
  }
};

struct Overlay {
  const layout::Type &Memory;
  const mpi::Target &Machine;
  /// Of the first copy.
  int64_t Offset = 0;
  /// If unknown, only the first is looked at.
  typemap::Number Copies = 1;
  /// False if the memory after the first record holds something else.
  bool Repeats = true;
  /// Characters that begin on text may run on over other members, as bytes.
  bool TextIsBytes = true;
  /// Characters on other data count as bytes at all.
  bool CharsAreBytes = true;
  /// The numbers in the memory are only copied, whatever their types.
  bool IsStorage = false;
};

/// The gravest clash, and of those the first.
std::optional<Clash> findClash(const typemap::Typemap &Type,
                               typemap::Dialect In, const Overlay &Over);

/// \p Gravest, which findClash() has given, and then the gravest clash on each
/// other member of the first record.
std::vector<Clash> clashesByMember(const Clash &Gravest,
                                   const typemap::Typemap &Type,
                                   typemap::Dialect In, const Overlay &Over);

/// Whether programs use \p Type for raw bytes: MPI_BYTE, MPI_CHAR and the like.
bool isRaw(const mpi::Predefined &Type);

/// The member that the element lies on, as an expression without its object;
/// empty if there is none.
std::string memberOf(const Clash &Found, const layout::Type &Memory);

/// See Finding::Mismatch.
std::string mismatchOf(const Clash &Found);

/// Where the element lies: "on the member 'id' of 'Cell', which is ...".
std::string explain(const Clash &Found, const layout::Type &Memory);

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_OVERLAY_H
