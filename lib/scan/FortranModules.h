// Finds the files that define Fortran modules, and keeps their outlines (see
// frontend/flang/Reader.h).

#ifndef MPITC_SCAN_FORTRANMODULES_H
#define MPITC_SCAN_FORTRANMODULES_H

#include "scan/FortranFiles.h"
#include "support/Workers.h"

namespace mpitc::scan {

class FortranModules {
public:
  /// Modules come from the \p Jobs, or else from the \p Neighbours.
  FortranModules(llvm::ArrayRef<inputs::Job> Jobs,
                 llvm::ArrayRef<inputs::Job> Neighbours, FortranFiles &Sources);

  /// Changes when a module moves to another file, or gets other flags.
  const std::string &fingerprint() const { return Fingerprint; }
  bool mayDefineModule(const inputs::Job &J) const;
  /// Outlines the modules that the text of the \p Users leads to. A worker
  /// outlines any other, such as one that an include file uses, by itself.
  void outlineAhead(llvm::ArrayRef<const inputs::Job *> Users,
                    const Workers &Pool);
  /// Gives \p Source all that it uses. Returns the files behind that.
  std::vector<std::string> addTo(fortran::Reader &Source, const inputs::Job &J);

private:
  /// A file that may define modules.
  struct Provider {
    const inputs::Job *Is = nullptr;
    bool IsOutlined = false, IsIncomplete = true;
    /// By the name of each module.
    llvm::StringMap<std::string> Outlines;
    std::vector<std::string> Consulted;
  };

  void index(const inputs::Job &J);
  /// Nothing if no file, or more than one, may be meant.
  std::optional<size_t> providerOf(llvm::StringRef Module,
                                   const inputs::Job &User) const;
  void outline(Provider &P);

  FortranFiles &Sources;
  std::vector<Provider> Providers;
  llvm::StringMap<llvm::SmallVector<size_t, 1>> ByModule;
  std::string Fingerprint;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_FORTRANMODULES_H
