// Finds which inclusions of a unit must stay in order because of a macro.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_MACROUSES_H
#define MPITC_FRONTEND_CLANG_DRIVER_MACROUSES_H

#include "frontend/clang/driver/HeaderTexts.h"
#include "frontend/clang/driver/Inclusions.h"
#include "clang/Lex/Preprocessor.h"
#include <deque>

namespace mpitc::frontend {

/// Each \p By is the number of an inclusion in \p All, which gets the result.
class MacroUses {
public:
  MacroUses(const clang::Preprocessor &PP, std::vector<Inclusion> &All)
      : PP(PP), All(All) {}

  // What the program's files do.
  void mention(const clang::IdentifierInfo &Name, unsigned By);
  void expand(const clang::IdentifierInfo &Name, unsigned By);
  /// False if it may lead to any macro, as it pastes names together.
  bool test(const clang::IdentifierInfo &Name, unsigned By);
  /// \p IsDefault tells that it directly follows an `#ifndef` of the name, so
  /// that a second pass changes nothing.
  void set(const clang::Token &Name, bool IsDefault, unsigned By);

  // What system headers do. Only their directives are read, so each counts as a
  // use of all names in its text.
  void setInSystem(const clang::IdentifierInfo &Name, unsigned By);
  void enterSystem(unsigned Indexed, unsigned By) {
    SystemFiles.try_emplace(Indexed, By);
  }
  void includeSystem(unsigned By) {
    SystemInclusions.push_back(By);
    SystemIncluders.insert(All[By].Includer);
  }

  bool hasSet(unsigned By) const {
    return llvm::is_contained(
        llvm::map_range(OwnSettings, std::mem_fn(&Setting::By)), By);
  }
  void finish(const HeaderTexts &Texts);

  /// The names that code has used before a system header made them macros.
  std::vector<std::string> LateMacros;

private:
  struct Macro {
    std::optional<unsigned> Setter;
    /// The text of that file; null if it is a system header.
    const char *SetIn = nullptr;
    /// Since it was last set.
    llvm::SmallVector<unsigned, 2> Users;
  };
  struct Setting {
    const clang::IdentifierInfo *Name = nullptr;
    unsigned By = 0;
    /// The number of the next inclusion to begin.
    unsigned Next = 0;
  };

  Macro &macroOf(const clang::IdentifierInfo &Name);
  bool isExempt(const clang::IdentifierInfo &Name) const;
  bool test(const clang::IdentifierInfo &Name, unsigned By,
            llvm::SmallPtrSetImpl<const clang::IdentifierInfo *> &Seen);

  const clang::Preprocessor &PP;
  std::vector<Inclusion> &All;
  /// Each name points to its own, in the field that it has for a parser.
  std::deque<Macro> Macros;
  std::vector<Setting> OwnSettings;
  /// Where their names stand in the text.
  llvm::DenseSet<const char *> Places;
  /// By its number in the index of names, the inclusion that first read a file.
  llvm::DenseMap<unsigned, unsigned> SystemFiles;
  std::vector<unsigned> SystemInclusions;
  llvm::DenseSet<unsigned> SystemIncluders;
  /// For an inclusion of the program's, the first of the system's that sets a
  /// macro which it has used.
  llvm::DenseMap<unsigned, unsigned> FirstWriters;
  std::optional<unsigned> LastCounter;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_MACROUSES_H
