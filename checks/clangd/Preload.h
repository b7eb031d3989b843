// How the launcher names the module to the dynamic loader. The list of preloads
// cannot hold a path with a space or a colon, so the launcher opens the module
// and puts the path of the descriptor first.

#ifndef MPITC_CHECKS_CLANGD_PRELOAD_H
#define MPITC_CHECKS_CLANGD_PRELOAD_H

namespace mpitc::editor {

inline constexpr const char *PreloadVariable = "LD_PRELOAD";
inline constexpr const char *DescriptorFolder = "/proc/self/fd/";

} // namespace mpitc::editor

#endif // MPITC_CHECKS_CLANGD_PRELOAD_H
