#include "frontend/clang/driver/Source.h"
#include "support/Paths.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

static constexpr StringRef FlagFolder = "/mpi-typecheck-memory/prelude";

static constexpr StringRef StandardPrelude = R"(
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <complex>
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <vector>
#else
#include <stdbool.h>
#endif
)",
                           MpiPrelude = "#include <mpi.h>\n";

/// Equal texts get one path, whichever unit they are for.
static std::string provideHeader(Compiler &Clang, const Twine &Lines) {
  const StringRef Text = Clang.save("#pragma once\n" + Lines + "\n");
  std::string Path =
      llvm::formatv("{0}/{1:x}", FlagFolder, llvm::xxh3_64bits(Text));
  Clang.provide(Clang.save(Path), Text);
  return Path;
}

static void providePreludes(Compiler &Clang, const Preludes &Before,
                            std::vector<std::string> &Paths) {
  if (Before.Standard)
    Paths.push_back(provideHeader(Clang, StandardPrelude));
  if (Before.Mpi)
    Paths.push_back(provideHeader(Clang, MpiPrelude));
  for (const StringRef Line : llvm::split(Before.StandIns, '\n'))
    if (!Line.empty())
      Paths.push_back(provideHeader(Clang, Line));
}

void mpitc::frontend::includePreludes(Compiler &Clang, const Source &Unit) {
  providePreludes(Clang, Unit.Before,
                  Clang.instance().getPreprocessorOpts().Includes);
}

void mpitc::frontend::dropOwnFlags(Compiler &Clang, size_t Common) {
  PreprocessorOptions &Flags = Clang.instance().getPreprocessorOpts();
  Flags.Macros.resize(Common);
  Flags.Includes.clear();
}

std::vector<std::string> mpitc::frontend::provideOwnFlags(Compiler &Clang,
                                                          const Source &Unit,
                                                          size_t Common) {
  const PreprocessorOptions &Flags =
      Unit.Config->Invocation->getPreprocessorOpts();
  // The last flag for a name holds.
  llvm::MapVector<StringRef, std::string> Definitions;
  for (const auto &[Flag, Undefines] : llvm::drop_begin(Flags.Macros, Common)) {
    const auto [Head, Body] = StringRef(Flag).split('=');
    // As in Clang, a value ends with its first line, and no backslash joins it
    // to the next.
    Definitions[Head.split('(').first] =
        Undefines
            ? ""
            : llvm::formatv("#define {0} {1}{2}\n", Head,
                            Head == Flag
                                ? "1"
                                : Body.take_front(Body.find_first_of("\r\n")),
                            Body.rtrim().ends_with("\\") ? "\\\n" : "")
                  .str();
  }
  std::vector<std::string> Paths;
  for (const auto &[Name, Definition] : Definitions)
    Paths.push_back(provideHeader(Clang, "#undef " + Name + "\n" + Definition));
  for (const std::string &Name : Flags.Includes) {
    // A forced include is first looked for in the working directory.
    const std::string Here = absolute(Name, Unit.Config->Directory);
    Paths.push_back(provideHeader(
        Clang,
        llvm::formatv("#if __has_include(\"{0}\")\n{1}#else\n{2}#endif", Here,
                      includeDirective(Here), includeDirective(Name))));
  }
  providePreludes(Clang, Unit.Before, Paths);
  return Paths;
}

bool mpitc::frontend::isFlagHeader(StringRef Path) {
  return isWithin(Path, FlagFolder);
}
