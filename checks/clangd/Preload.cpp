// Undoes what the launcher did to get this module loaded, so that the programs
// that clangd runs neither load it nor inherit its descriptor.

#include "Preload.h"
#include "llvm/ADT/StringRef.h"
#include <cstdlib>
#include <unistd.h>

using namespace mpitc::editor;

[[gnu::constructor]] static void forgetPreload() {
  auto [Own, Others] = llvm::StringRef(getenv(PreloadVariable)).split(':');
  int Descriptor = 0;
  if (!Own.consume_front(DescriptorFolder) || Own.getAsInteger(10, Descriptor))
    return;
  close(Descriptor);
  if (Others.empty())
    unsetenv(PreloadVariable);
  else
    setenv(PreloadVariable, Others.str().c_str(), /*replace=*/1);
}
