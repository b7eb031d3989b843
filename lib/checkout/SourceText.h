// The directives of a source file, and the types that it names, in all its
// branches.

#ifndef MPITC_CHECKOUT_SOURCETEXT_H
#define MPITC_CHECKOUT_SOURCETEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <deque>
#include <vector>

namespace mpitc::checkout {

class SourceText;
/// Spellings of tokens.
using Tokens = llvm::SmallVector<llvm::StringRef, 2>;

/// The text from one directive of a conditional to its next.
struct Branch {
  const SourceText *File = nullptr;
  uint32_t Begin = 0, End = 0;
  /// As `#if` would have it; empty for `#else`.
  Tokens Condition;
  const Branch *Outer = nullptr, *Previous = nullptr, *Next = nullptr;
  /// The position of the directive that ends it.
  size_t EndsAt = 0;

  const Branch &first() const {
    const Branch *Each = this;
    while (Each->Previous)
      Each = Each->Previous;
    return *Each;
  }
  /// The first names in its own condition and in the earlier ones, each once.
  Tokens macros() const;
};

struct Directive {
  enum class Form : uint8_t {
    Branch,
    Other,
    Define,
    Undefine,
    Include,
    Error,
    /// Of a Fortran module.
    Use
  };

  Form Kind = Form::Other;
  uint32_t Offset = 0;
  /// The one that it lies in or begins; null outside all.
  const Branch *In = nullptr;
  /// Of the macro, the header or the module.
  llvm::StringRef Name;
  Tokens Value;
  bool IsQuoted = false, HasParameters = false;

  /// Whether it is the `#define X` of an `#ifndef X`.
  bool definesDefault() const;
  /// Whether it includes or uses the interface of MPI.
  bool bringsMpi() const;
  /// Whether it is that of an include guard.
  bool definesGuard() const;
};

/// A typedef, a macro, a constant or a variable that stands for a scalar or a
/// datatype.
struct Alias {
  llvm::StringRef Name;
  Tokens Meaning;
  const Branch *In = nullptr;
  bool IsVariable = false, IsDatatype = false;
};

/// A member that only some configurations give to a record.
struct OptionalMember {
  /// The tag and the typedef's name; either may be empty.
  llvm::StringRef Tag, Typedef;
  const Branch *In = nullptr;
};

class SourceText {
public:
  /// A zero byte must follow \p Text, which must outlive this.
  SourceText(llvm::StringRef Path, llvm::StringRef Text);
  SourceText(const SourceText &) = delete;

  /// The innermost; null if there is none.
  const Branch *branchAt(uint32_t Offset) const;
  unsigned lineOf(uint32_t Offset) const {
    return Text.take_front(Offset).count('\n') + 1;
  }

  const std::string Path;
  const llvm::StringRef Text;
  const bool IsFortran;
  /// Of Fortran; see fortranCode().
  const std::string Code;
  std::vector<Directive> Directives;
  std::deque<Branch> Branches;
  std::vector<Alias> Aliases;
  std::vector<OptionalMember> OptionalMembers;
  bool IsReadOnce = false;

private:
  class Reader;
};

bool isIdentifier(llvm::StringRef Token);
/// Whether \p Word is a keyword for a scalar, or a name such as int64_t.
bool namesScalar(llvm::StringRef Word);
/// \p Text must be followed by a zero byte.
Tokens tokensOf(llvm::StringRef Text);

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_SOURCETEXT_H
