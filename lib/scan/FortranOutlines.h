// Cuts the outline of a module down to what one file can see of it. Flang must
// parse it anew for each user, and most of it declares names that they do not
// mention.

#ifndef MPITC_SCAN_FORTRANOUTLINES_H
#define MPITC_SCAN_FORTRANOUTLINES_H

#include "frontend/flang/read/Reader.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitc::scan {

class ModuleOutline {
public:
  ModuleOutline() = default;
  explicit ModuleOutline(const fortran::Outline &Whole);

  /// What a file comes to need through its modules.
  struct Needs {
    /// \p Cooked must outlive this.
    void addNamesIn(llvm::StringRef Cooked, bool IsFixedForm);
    bool contains(llvm::StringRef Name) const;

    llvm::DenseSet<llvm::StringRef> Names;
    /// The parts that have been added.
    llvm::DenseSet<const void *> Parts;
  };
  /// Adds the parts that the \p Known names lead to, and gives \p Uses the
  /// modules of those. Returns whether there were any. The names point into
  /// this.
  bool extend(Needs &Known,
              llvm::function_ref<void(llvm::StringRef)> Uses) const;
  /// Its USE, PUBLIC and PRIVATE statements list only names that are needed.
  std::string textFor(const Needs &Known) const;

  auto members() { return std::tie(Parts); }

private:
  /// A statement, a type, an interface or a procedure.
  struct Part {
    std::string Text;
    /// It is needed if one of these is, or if there are none.
    std::vector<std::string> Declares;
    std::vector<std::string> Names, Modules;
    auto members() { return std::tie(Text, Declares, Names, Modules); }
  };
  void add(std::string Text, llvm::ArrayRef<llvm::StringRef> Declares);
  void addInterface(llvm::ArrayRef<llvm::StringRef> Lines);

  std::vector<Part> Parts;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_FORTRANOUTLINES_H
