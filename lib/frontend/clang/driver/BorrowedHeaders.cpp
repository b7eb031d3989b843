#include "frontend/clang/driver/BorrowedHeaders.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::frontend;

static constexpr Adapter Adapters[] = {
    // It only lists the functions that always fail.
    {"gnu/stubs.h", ""},

    {"bits/wordsize.h", R"(
#ifdef __LP64__
#define __WORDSIZE 64
#else
#define __WORDSIZE 32
#define __WORDSIZE32_SIZE_ULONG 0
#define __WORDSIZE32_PTRDIFF_LONG 0
#endif
#if defined _WIN64 && !defined __intptr_t_defined
#define __intptr_t_defined
typedef long long intptr_t;
#endif
)"},

    {"bits/typesizes.h", R"(
#include_next <bits/typesizes.h>
#ifdef __aarch64__
#define __NLINK_T_TYPE unsigned int
#define __BLKSIZE_T_TYPE int
#elif defined _WIN64
#define __TIME_T_TYPE long long
#define __SSIZE_T_TYPE long long
#define __DEV_T_TYPE unsigned int
#define __INO_T_TYPE unsigned short
#define __MODE_T_TYPE unsigned short
#endif
#ifdef __MINGW64__
#define __PID_T_TYPE long long
#endif
)"},

    // Without __x86_64__, glibc asks for a calling convention of i386.
    {"bits/pthreadtypes-arch.h", R"(
#include_next <bits/pthreadtypes-arch.h>
#define __cleanup_fct_attribute
)"},

    // glibc takes a pointer to be as wide as a long.
    {"stdint.h", R"(
#if defined _WIN64 && !defined _STDINT_H
#define uintptr_t __glibc_uintptr_t
#ifdef __MINGW32__
typedef short int_fast16_t;
typedef unsigned short uint_fast16_t;
#define int_fast16_t __glibc_int_fast16_t
#define uint_fast16_t __glibc_uint_fast16_t
#endif
#include_next <stdint.h>
#undef uintptr_t
#undef int_fast16_t
#undef uint_fast16_t
typedef unsigned long long uintptr_t;
#define INTPTR_MIN INT64_MIN
#define INTPTR_MAX INT64_MAX
#define UINTPTR_MAX UINT64_MAX
#define PTRDIFF_MIN INT64_MIN
#define PTRDIFF_MAX INT64_MAX
#define SIZE_MAX UINT64_MAX
#else
#include_next <stdint.h>
#endif
)"}};

ArrayRef<Adapter> mpitc::frontend::adapters() { return Adapters; }

static std::optional<sys::fs::UniqueID> findHeader(StringRef Header,
                                                   const SearchPath &In) {
  for (const std::string &Folder : In)
    if (sys::fs::UniqueID Found{};
        !sys::fs::getUniqueID(Folder + "/" + Header, Found))
      return Found;
  return std::nullopt;
}

bool mpitc::frontend::hasOwnLibrary(const SearchPath &Own,
                                    const SearchPath &Host, bool IsCxx) {
  auto IsOwn = [&](StringRef Header) {
    const std::optional<sys::fs::UniqueID> Found = findHeader(Header, Own);
    return Found && Found != findHeader(Header, Host);
  };
  // Debian's targets share most headers, and keep those in bits/ apart.
  return (IsOwn("stdio.h") || IsOwn("bits/wordsize.h")) &&
         (!IsCxx || IsOwn("vector") || IsOwn("bits/c++config.h"));
}

static bool isWindows64(const Triple &Target) {
  return Target.getArch() == Triple::x86_64 &&
         (Target.isWindowsMSVCEnvironment() ||
          Target.isWindowsGNUEnvironment());
}

static bool usesGlibc(const Triple &Target, Triple::ArchType Processor) {
  return Target.getArch() == Processor && Target.isOSLinux() &&
         is_contained({Triple::GNU, Triple::UnknownEnvironment},
                      Target.getEnvironment());
}

std::vector<std::string>
mpitc::frontend::borrowingFlags(const Triple &Target, const SearchPath &Host) {
  // The adapters are written for the glibc of x86-64.
  if (!findHeader("gnu/stubs-64.h", Host) || !findHeader("sys/io.h", Host) ||
      !(usesGlibc(Target, Triple::x86) || usesGlibc(Target, Triple::aarch64) ||
        isWindows64(Target)))
    return {};
  std::vector<std::string> Flags{"-nostdinc", "-isystem", AdapterFolder.str()};
  for (const std::string &Folder : Host)
    append_values(Flags, "-isystem", Folder);
  // The headers are in GNU's dialect. Layouts follow the target all the same.
  if (Target.isWindowsMSVCEnvironment())
    append_values(Flags, "-fno-ms-compatibility", "-fgnuc-version=4.2.1",
                  "-fno-delayed-template-parsing");
  return Flags;
}

std::string mpitc::frontend::adviceOnHeaders(const Triple &Target,
                                             bool Borrows) {
  const StringRef Way =
      Target.isWindowsMSVCEnvironment()
          ? "pass the folders of MSVC and the Windows SDK with -- -isystem "
            "FOLDER, or use --target=x86_64-w64-mingw32"
      : isWindows64(Target)
          ? "install Debian's g++-mingw-w64-x86-64, or pass -- --sysroot=FOLDER"
      : usesGlibc(Target, Triple::x86)
          ? "install Debian's g++-i686-linux-gnu, or pass -- --sysroot=FOLDER"
      : usesGlibc(Target, Triple::aarch64)
          ? "install Debian's g++-aarch64-linux-gnu, or pass -- "
            "--sysroot=FOLDER"
          : "install its cross compiler, or pass -- --sysroot=FOLDER";
  return "note: the system headers of " + Target.str() + " were not found" +
         (Borrows ? ", so this machine's stood in; for its own, " : "; ") +
         Way.str() + "\n";
}
