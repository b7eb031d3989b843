// Collects the members of a record that cannot be sent, in any language.

#ifndef MPITC_GENERATE_REFUSALS_H
#define MPITC_GENERATE_REFUSALS_H

#include "llvm/Support/Error.h"
#include <climits>

namespace mpitc::generate {

class Refusals {
public:
  static constexpr llvm::StringRef
      Pointer = "is a pointer, and an address means nothing to another process",
      Handle = "is an MPI handle, which means nothing to another process",
      Private = "is not public, so a builder cannot name it",
      Empty = "holds no data";

  /// \p Part is the language's word for a member.
  explicit Refusals(llvm::StringRef Record, llvm::StringRef Part = "member")
      : Record(Record), Part(Part) {}

  /// An empty \p Path means the record itself. \p Role replaces the usual word.
  void add(llvm::StringRef Path, const llvm::Twine &Why,
           llvm::StringRef Role = {}) {
    const std::string Subject =
        Path.empty()
            ? "it"
            : ("its " + (Role.empty() ? Part : Role) + " '" + Path + "'").str();
    Lines +=
        ("cannot send '" + Record + "': " + Subject + " " + Why + "\n").str();
  }
  void addUntyped(llvm::StringRef Path, llvm::StringRef Type) {
    add(Path,
        "has the type '" + Type + "', for which MPI has no portable datatype");
  }
  void checkCount(llvm::StringRef Path, uint64_t Elements) {
    if (Elements > INT_MAX)
      add(Path, "has more elements than a block length can count");
  }

  /// Success if nothing has been refused.
  llvm::Error asError() const {
    return Lines.empty()
               ? llvm::Error::success()
               : llvm::createStringError(llvm::StringRef(Lines).rtrim());
  }

private:
  llvm::StringRef Record, Part;
  std::string Lines;
};

} // namespace mpitc::generate

#endif // MPITC_GENERATE_REFUSALS_H
