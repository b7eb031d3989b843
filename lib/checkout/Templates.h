// Turns a template such as config.h.in into a header. That leaves each macro
// which the build decides to the flags, so it serves every configuration.

#ifndef MPITC_CHECKOUT_TEMPLATES_H
#define MPITC_CHECKOUT_TEMPLATES_H

#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>
#include <vector>

namespace mpitc::checkout {

using BuildVariables = llvm::StringMap<std::string>;

/// The name of the header that a file of this name generates; or empty.
std::string outputOfTemplate(llvm::StringRef Path);

struct TemplateMacro {
  llvm::StringRef Name;
  /// Nothing if it is not known.
  std::optional<std::string> Value;
  bool IsOn = false;
};

std::vector<TemplateMacro> macrosOfTemplate(llvm::StringRef Template,
                                            const BuildVariables &Known);
std::string headerOfTemplate(llvm::StringRef Template,
                             const BuildVariables &Known);

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_TEMPLATES_H
