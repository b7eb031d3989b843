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

/// Which sources a line of a build file is for.
enum class Language : uint8_t { Any, C, Fortran };

/// A definition that a build may make, or a flag of Fortran that it may give.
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
  Language For = Language::Any;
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

  /// Whether a build file has \p Number on or above a line with the macro \p
  /// Name, or with the variable that gives it its value.
  bool mentionsValue(llvm::StringRef Name, llvm::StringRef Number) const;

  /// By the name of the macro, or by the flag as gfortran spells it.
  llvm::StringMap<std::vector<Offer>> Offers;
  /// For each word, the small numbers beside it; for a macro, also its
  /// variables.
  llvm::StringMap<std::set<std::string, std::less<>>> Beside;
  std::vector<GeneratedHeader> Headers;
  /// The defaults of the variables that templates may name.
  llvm::StringMap<std::string> Variables;
  llvm::StringMap<std::string> Words;
  /// For each word in CMake's commands, whether only conditions name it. The
  /// build then leaves such a variable to its user.
  llvm::StringMap<bool> IsOnlyTested;
  /// The standard of C++ that is asked for, if it is 20 or 23; or zero.
  unsigned CxxStandard = 0;
  std::string StandardOrigin;
};

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_BUILDHINTS_H
