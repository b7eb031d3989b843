// A repository that nothing has been built in: its headers, the hints of its
// build files and the text of its sources. Each is read when it is first
// needed.

#ifndef MPITC_CHECKOUT_CHECKOUT_H
#define MPITC_CHECKOUT_CHECKOUT_H

#include "checkout/BuildHints.h"
#include "checkout/SourceText.h"
#include "support/ProjectHeaders.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitc::checkout {

class Checkout : public ProjectHeaders {
public:
  /// The \p Unsaved texts, by their paths, stand for those on disk.
  explicit Checkout(llvm::StringRef Root,
                    const std::map<std::string, std::string> &Unsaved = {});

  std::string find(llvm::StringRef Name, llvm::StringRef Source,
                   bool SystemHasIt) const override;
  llvm::StringRef textOf(llvm::StringRef Generated) const override;

  const BuildHints &hints() const;
  /// Of a resolved or generated path. It is empty if that cannot be read.
  const SourceText &source(llvm::StringRef Path) const;
  /// What \p Name leads to from \p Includer in the unit of \p Source; null if
  /// that is not the project's.
  const SourceText *included(llvm::StringRef Name, bool IsQuoted,
                             const SourceText &Includer,
                             llvm::StringRef Source) const;
  /// The Fortran files that define a module, by its name.
  const llvm::StringMap<std::vector<const SourceText *>> &modules() const;
  /// The nearest of those for \p User in the unit of \p Source; or null.
  const SourceText *module(llvm::StringRef Name, const SourceText &User,
                           llvm::StringRef Source) const;
  /// Reads \p Source and all that any of its branches includes. \p Visit gets
  /// each include, unless a source of the same folder has led to it before.
  void follow(llvm::StringRef Source,
              llvm::function_ref<void(const SourceText &Includer,
                                      const Directive &Include,
                                      const SourceText &Included)>
                  Visit) const;
  /// All that have been read, by path.
  std::vector<const SourceText *> sources() const;
  /// For messages: the template of a generated header, or else \p Path itself.
  std::string originOf(llvm::StringRef Path) const;
  /// Whether the tree holds a real header of the name that \p Generated has.
  bool hasReal(llvm::StringRef Generated) const;

private:
  const Tree &tree() const;
  std::string search(llvm::StringRef Name, llvm::StringRef Source) const;
  std::string searchInstalled(llvm::StringRef Name) const;
  bool declareAlike(llvm::StringRef A, llvm::StringRef B) const;
  /// Null if \p Path is not generated.
  const GeneratedHeader *headerAt(llvm::StringRef Path) const;

  const std::string Root;
  // All of these only remember answers.
  mutable std::recursive_mutex Guard;
  mutable FileStore Files;
  mutable std::optional<Tree> Project;
  mutable std::optional<BuildHints> Hints;
  mutable std::map<std::string, std::optional<SourceText>, std::less<>> Texts;
  mutable llvm::StringMap<std::string> Generated, Found, Beside;
  mutable llvm::StringSet<> QuotedNames;
  mutable std::optional<llvm::StringMap<std::vector<const SourceText *>>>
      Modules;
  mutable llvm::StringMap<llvm::DenseSet<const SourceText *>> Followed;
};

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_CHECKOUT_H
