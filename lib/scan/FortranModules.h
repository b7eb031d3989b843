// Finds the files that define Fortran modules, and keeps their outlines (see
// frontend/flang/read/Reader.h).

#ifndef MPITC_SCAN_FORTRANMODULES_H
#define MPITC_SCAN_FORTRANMODULES_H

#include "scan/Cache.h"
#include "scan/FortranFiles.h"
#include "scan/FortranOutlines.h"
#include "support/Workers.h"

namespace mpitc::scan {

class FortranModules {
public:
  /// Modules come from the \p Jobs, or else from the \p Neighbours.
  FortranModules(llvm::ArrayRef<inputs::Job> Jobs,
                 llvm::ArrayRef<inputs::Job> Neighbours, FortranFiles &Sources);

  /// Changes when a module moves to another file, or gets other flags.
  const std::string &fingerprint() const { return Fingerprint; }
  /// Outlines the modules that the text of the \p Users leads to. A worker
  /// outlines any other, such as one that an include file uses, by itself.
  void outlineAhead(llvm::ArrayRef<const inputs::Job *> Users,
                    const Workers &Pool, Cache *Stored);
  /// Gives \p Source all that it uses. Returns the files behind that.
  std::vector<std::string> addTo(fortran::Reader &Source, const inputs::Job &J,
                                 ir::Reading &Read);

private:
  /// What a file defines, in one configuration.
  struct Outlines {
    bool IsIncomplete = true;
    /// By the name of each module.
    llvm::StringMap<ModuleOutline> Texts;
    std::vector<std::string> Consulted, Absent, LostNames;
    /// The first, if there is any.
    std::vector<fortran::Problem> Problems;

    auto members() {
      return std::tie(IsIncomplete, Texts, Consulted, Absent, LostNames,
                      Problems);
    }
  };
  using Key = std::pair<const inputs::Job *, checkout::Macros>;
  struct Candidate {
    const inputs::Job *Job = nullptr;
    /// Equal for those that only a build can choose between.
    std::tuple<bool, int, bool, int, int, bool> Rank;
  };

  void index(const inputs::Job &J);
  /// The files that may define a module for \p User in the unit of \p Main, the
  /// likeliest first.
  llvm::SmallVector<Candidate, 1> providersOf(llvm::StringRef Module,
                                              const inputs::Job &Main,
                                              const inputs::Job &User);
  /// With those of the changes of \p Main that the text of a module depends on.
  Key keyOf(const inputs::Job &Provider, const inputs::Job &Main);
  bool mayDependOn(const inputs::Job &Provider, llvm::StringRef Macro);
  Outlines outline(const Key &Name);
  /// Of the files that \p Made rests on, as they are now.
  uint64_t digestOf(const Outlines &Made);
  static std::string cacheKey(const Key &Name);
  /// Returns whether \p Stored has the outlines, and they still hold.
  bool load(const Key &Name, Cache &Stored);
  const Outlines &outlinesOf(const inputs::Job &Provider,
                             const inputs::Job &Main);
  /// Null if no file defines it.
  const inputs::Job *choose(llvm::StringRef Module, const inputs::Job &Main,
                            const inputs::Job &User, ir::Reading &Read);

  FortranFiles &Sources;
  llvm::StringMap<llvm::SmallVector<const inputs::Job *, 1>> ByModule;
  /// For each of those files, whether it mentions MPI.
  llvm::StringMap<bool> Providers;
  /// By file, the modules that its text seems to use.
  llvm::StringMap<std::vector<std::string>> Uses;
  std::map<Key, Outlines> Outlined;
  std::map<std::pair<const inputs::Job *, std::string>, bool> Dependences;
  std::string Fingerprint;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_FORTRANMODULES_H
