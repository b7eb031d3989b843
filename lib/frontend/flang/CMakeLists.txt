# find_package(Flang) would ask for MLIR, which the parser does not need.
find_path(MPITC_FLANG_MODULES __fortran_builtins.mod
  HINTS ${LLVM_INSTALL_PREFIX}/include/flang DOC "Flang's intrinsic modules")
if(NOT MPITC_FLANG_MODULES)
  message(FATAL_ERROR "Flang's libraries were not found: install "
    "libflang-${MPITC_LLVM_VERSION}-dev, or configure with -DMPITC_FORTRAN=OFF")
endif()

mpitc_library(fortran-lowering
  Bindings.cpp
  Calls.cpp
  Dialect.cpp
  Lowering.cpp
  Places.cpp
  Values.cpp
  USES ir)
target_precompile_headers(mpitc-fortran-lowering PRIVATE ${MPITC_CORE_HEADERS})

mpitc_library(frontend-flang
  CallStatements.cpp
  Chains.cpp
  Declarations.cpp
  DerivedTypes.cpp
  Expressions.cpp
  Kinds.cpp
  LargeData.cpp
  ProgramUnits.cpp
  Reader.cpp
  Sources.cpp
  Statements.cpp
  Surroundings.cpp
  USES fortran-lowering support)
foreach(Part Semantics Evaluate Parser Support Decimal)
  find_library(MPITC_FLANG_${Part} Fortran${Part} HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
  target_link_libraries(mpitc-frontend-flang PUBLIC ${MPITC_FLANG_${Part}})
endforeach()
target_link_libraries(mpitc-frontend-flang PUBLIC clang-cpp LLVM
  $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:quadmath>)
target_compile_definitions(mpitc-frontend-flang PRIVATE FLANG_LITTLE_ENDIAN=1
  MPITC_FLANG_MODULES="${MPITC_FLANG_MODULES}")
# Flang's templates take minutes at -O2. At -O0 the linker would prefer their
# slow copies from here to those in Flang's libraries.
target_compile_options(mpitc-frontend-flang PRIVATE -O1)
# Its headers do not compile as C++20, where std::vector needs complete types.
set_target_properties(mpitc-frontend-flang PROPERTIES CXX_STANDARD 17)
target_compile_options(mpitc-frontend-flang PRIVATE -Wno-c++20-extensions)
target_precompile_headers(mpitc-frontend-flang PRIVATE
  <flang/Evaluate/tools.h> <flang/Parser/parse-tree.h> <flang/Semantics/tools.h>)
