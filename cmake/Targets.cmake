# Compiler settings, and the function that declares each library of the project.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The libraries also go into the plugin, which should export nothing.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_compile_options(-Wall -Wextra -Wno-unused-parameter
  -Wno-missing-field-initializers -fno-exceptions
  $<$<BOOL:${MPITC_WERROR}>:-Werror>)
include_directories(${PROJECT_SOURCE_DIR}/lib)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

# mpitc_library(NAME SOURCES... [USES LIBRARIES...]) declares mpitc-NAME. It
# links no LLVM library, because the plugin must take those from clang-tidy.
function(mpitc_library Name)
  cmake_parse_arguments(PARSE_ARGV 1 Arg "" "" USES)
  add_library(mpitc-${Name} STATIC ${Arg_UNPARSED_ARGUMENTS})
  list(TRANSFORM Arg_USES PREPEND mpitc-)
  target_link_libraries(mpitc-${Name} PUBLIC ${Arg_USES})
endfunction()

# What nearly every file includes, for precompiled headers.
set(MPITC_CORE_HEADERS <functional> <map> <string> <vector>
  <llvm/ADT/BitVector.h> <llvm/ADT/DenseMap.h> <llvm/ADT/DenseSet.h>
  <llvm/ADT/STLExtras.h> <llvm/ADT/SmallVector.h> <llvm/ADT/StringRef.h>
  <llvm/Support/Allocator.h> <llvm/Support/FormatVariadic.h>)
