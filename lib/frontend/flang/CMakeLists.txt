# find_package(Flang) would ask for MLIR, which the parser does not need.
find_path(MPITC_FLANG_MODULES __fortran_builtins.mod
  HINTS ${LLVM_INSTALL_PREFIX}/include/flang DOC "Flang's intrinsic modules")
if(NOT MPITC_FLANG_MODULES)
  message(FATAL_ERROR "Flang's libraries were not found: install "
    "libflang-${MPITC_LLVM_VERSION}-dev, or configure with -DMPITC_FORTRAN=OFF")
endif()

# mpitc_use_flang(TARGET) is for a library that includes Flang's headers.
function(mpitc_use_flang Target)
  target_compile_definitions(${Target} PRIVATE FLANG_LITTLE_ENDIAN=1
    MPITC_FLANG_MODULES="${MPITC_FLANG_MODULES}")
  # Flang's templates take minutes at -O2. At -O0 the linker would prefer their
  # slow copies from here to those in Flang's libraries.
  target_compile_options(${Target} PRIVATE -O1)
  # Its headers do not compile as C++20, where std::vector needs complete types.
  set_target_properties(${Target} PROPERTIES CXX_STANDARD 17)
  target_compile_options(${Target} PRIVATE -Wno-c++20-extensions)
endfunction()

add_subdirectory(lower)
add_subdirectory(translate)
add_subdirectory(read)
