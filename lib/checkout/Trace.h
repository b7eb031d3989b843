// Follows the directives of a unit under some macros, in a fraction of the time
// that Clang would take. It reads no system header, so it only serves to choose
// flags: what they compile is for the parse to say.

#ifndef MPITC_CHECKOUT_TRACE_H
#define MPITC_CHECKOUT_TRACE_H

#include "checkout/Checkout.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mpitc::checkout {

/// By name: the value, or nothing if it is undefined. Two other choices of a
/// Fortran build count as macros: a flag for kinds, whose name begins with a
/// dash, and the file that defines a module, under the name `module NAME`.
using Macros = std::map<std::string, std::optional<std::string>, std::less<>>;

/// What the -D and -U among \p Flags leave.
Macros macrosAmong(llvm::ArrayRef<std::string> Flags);
/// One word for each, which for a module is its file.
std::vector<std::string> flagsOf(const Macros &Changes);

constexpr llvm::StringLiteral ModulePrefix = "module ";

/// Whether a key of Macros is neither a flag for kinds nor a module.
inline bool isMacro(llvm::StringRef Name) {
  return !Name.starts_with("-") && !Name.starts_with(ModulePrefix);
}

class Trace {
public:
  Trace(const Checkout &Project, llvm::StringRef Source, Macros Flags);
  Trace(const Trace &) = delete;

  bool takes(const Branch *Wanted) const {
    return !Wanted || Taken.contains(Wanted);
  }
  /// At the end of the unit; null if it is not defined.
  const Tokens *valueOf(llvm::StringRef Name) const;
  /// The directive that has last set or removed it; null if none has.
  const Directive *setterOf(llvm::StringRef Name) const {
    return Defined.lookup(Name).Setter;
  }

  const std::string Source;
  const Macros Flags;
  /// With those of the Fortran modules that it uses.
  llvm::SetVector<const SourceText *> Files;
  bool IncludesMpi = false;
  /// The `#error`s that it meets.
  std::vector<const Directive *> Errors;

private:
  struct Macro {
    const Tokens *Value = nullptr;
    const Directive *Setter = nullptr;
  };
  void define(llvm::StringRef Name, llvm::StringRef Value);
  void read(const SourceText &File, unsigned Depth);
  /// A module is compiled on its own, with the same flags.
  void use(const SourceText &Module, unsigned Depth);
  void include(const Directive &Include, const SourceText &In, unsigned Depth);

  const Checkout &Project;
  llvm::DenseMap<llvm::StringRef, Macro> Initial, Defined;
  /// How often each file has been entered, in the current compilation.
  llvm::DenseMap<const SourceText *, unsigned> Passes;
  llvm::DenseSet<const Branch *> Taken;
  std::deque<Tokens> Values;
};

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_TRACE_H
