// What the build files of a tree say of macros, generated headers and the
// language. They are searched for a few usual phrases, and never run.

#ifndef MPITC_CHECKOUT_BUILDHINTS_H
#define MPITC_CHECKOUT_BUILDHINTS_H

#include "checkout/Tree.h"
#include "support/Files.h"

namespace mpitc::checkout {

/// When a line of a build file applies. The greater one wins where they nest.
enum class Applies : uint8_t {
  Always,
  /// With the default options.
  ByDefault,
  /// Always, but only to some targets or through some makefiles.
  ToSome,
  OnRequest,
  /// On machines of some kind.
  WhereProbed,
};

/// A definition that a build may make.
struct Offer {
  /// A template lists a macro, but does not say what goes with it.
  static constexpr unsigned NoGroup = 0;

  /// Nothing if only the build can compute it.
  std::optional<std::string> Value;
  Applies When = Applies::OnRequest;
  /// `file:line`.
  std::string Origin;
  /// The folder whose sources get it.
  std::string Scope;
  /// Equal for the definitions that are made together.
  unsigned Group = NoGroup;
  /// The name of the generated header that holds it; empty for a flag.
  std::string Header;
};

/// A header that the build writes.
struct GeneratedHeader {
  /// A glob for the name of its file.
  std::string Name;
  /// Empty if there is none.
  std::string Template;
  /// The template, or the file that names the header.
  std::string Near;
};

struct BuildHints {
  BuildHints(const Tree &Project, llvm::StringRef Root, FileStore &Files);

  /// Where a build file has \p Name as a word; empty if none has.
  std::string originOfWord(llvm::StringRef Name) const {
    return Words.lookup(Name);
  }

  llvm::StringMap<std::vector<Offer>> Offers;
  std::vector<GeneratedHeader> Headers;
  /// The defaults of the variables that templates may name.
  llvm::StringMap<std::string> Variables;
  llvm::StringMap<std::string> Words;
  /// The standard of C++ that is asked for, if it is 20 or 23; or zero.
  unsigned CxxStandard = 0;
  std::string StandardOrigin;
};

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_BUILDHINTS_H
