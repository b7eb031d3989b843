// Cuts the outline of a module down to what one file can see of it. Flang must
// parse it anew for each user, and most of it is procedures that they do not
// call.

#ifndef MPITC_SCAN_FORTRANOUTLINES_H
#define MPITC_SCAN_FORTRANOUTLINES_H

#include "frontend/flang/read/Reader.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitc::scan {

class ModuleOutline {
public:
  ModuleOutline() = default;
  explicit ModuleOutline(fortran::Outline Whole);

  /// What a file comes to need through its modules.
  struct Needs {
    llvm::DenseSet<llvm::StringRef> Names;
    /// The parts that have been added.
    llvm::DenseSet<const void *> Parts;
  };
  /// Adds the parts that the \p Known names lead to, and gives \p Uses the
  /// modules of those. Returns whether there were any. The names point into
  /// this.
  bool extend(Needs &Known,
              llvm::function_ref<void(llvm::StringRef)> Uses) const;
  /// The other procedures keep only their names.
  std::string textFor(const Needs &Known) const;

  auto members() { return std::tie(Head, Parts); }

private:
  struct Part {
    /// Empty for a generic name.
    std::string Text;
    std::vector<std::string> Names, Modules;
    auto members() { return std::tie(Text, Names, Modules); }
  };
  void read(Part &Into);

  /// All but the procedures.
  Part Head;
  llvm::StringMap<Part> Parts;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_FORTRANOUTLINES_H
