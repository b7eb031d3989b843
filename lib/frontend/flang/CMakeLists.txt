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
  Definitions.cpp
  DerivedTypes.cpp
  Expressions.cpp
  Folding.cpp
  Includes.cpp
  Kinds.cpp
  LargeData.cpp
  Limits.cpp
  Macros.cpp
  ProgramUnits.cpp
  Reader.cpp
  Sources.cpp
  Statements.cpp
  USES fortran-lowering)
foreach(Part Semantics Evaluate Parser Support Decimal)
  target_link_libraries(mpitc-frontend-flang PUBLIC
    ${LLVM_LIBRARY_DIR}/libFortran${Part}.a)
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

# Flang offers no hook where it opens a file, expands a macro or works out
# values, so the linker sends those calls to File. The other arguments spell the
# function's symbol, which File knows as Macro.
function(mpitc_intercept File Macro)
  string(CONCAT Symbol ${ARGN})
  set_property(SOURCE ${File} APPEND PROPERTY
    COMPILE_DEFINITIONS ${Macro}="${Symbol}")
  target_link_options(mpitc-frontend-flang INTERFACE LINKER:--wrap=${Symbol})
endfunction()

mpitc_intercept(Includes.cpp MPITC_FLANG_OPEN
  _ZN7Fortran6parser10AllSources4OpenENSt7__cxx1112basic_stringIcSt11char_traits
  IcESaIcEEERN4llvm11raw_ostreamEOSt8optionalIS7_E)
set(Accumulate
  _ZN7Fortran9semantics29AccumulateDataInitializationsERSt3mapIPKNS0_6SymbolENS0_
  24SymbolDataInitializationESt4lessIS4_ESaISt4pairIKS4_S5_EEERNS_8evaluate
  18ExpressionAnalyzerE)
mpitc_intercept(LargeData.cpp MPITC_FLANG_DATA_SET ${Accumulate}
  RKNS_6parser11DataStmtSetE)
mpitc_intercept(LargeData.cpp MPITC_FLANG_DATA_VALUES ${Accumulate}
  RS3_RKNSt7__cxx114listINS_6common11IndirectionINS_6parser13DataStmtValueELb0EEE
  SaISO_EEE)
mpitc_intercept(LargeData.cpp MPITC_FLANG_INITIALIZE
  _ZN7Fortran8evaluate28NonPointerInitializationExprERKNS_9semantics6SymbolEONS0_
  4ExprINS0_8SomeTypeEEERNS0_14FoldingContextEPKNS1_5ScopeE)
mpitc_intercept(Macros.cpp MPITC_FLANG_MACRO_CALL
  _ZN7Fortran6parser10AllSources12AddMacroCallENS_6common8IntervalINS0_
  10ProvenanceEEES5_RKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE)
mpitc_intercept(Folding.cpp MPITC_FLANG_ADVANCE
  _ZNK7Fortran8evaluate14ConstantBounds19IncrementSubscriptsERSt6vectorIlSaIlEE
  PKS2_IiSaIiEE)

# Constant<T>::Reshape has a symbol for each type. Category is the number of a
# TypeCategory, and the other arguments are its kinds; a derived type has 0.
function(mpitc_intercept_reshape Category)
  foreach(Kind ${ARGN})
    set(Type 4TypeILNS_6common12TypeCategoryE${Category}ELi${Kind})
    if(Kind EQUAL 0)
      set(Type 8SomeKindILNS_6common12TypeCategoryE${Category})
    endif()
    set(Symbol
      _ZNK7Fortran8evaluate8ConstantINS0_${Type}EEEE7ReshapeEOSt6vectorIlSaIlEE)
    string(APPEND Reshapes "MPITC_RESHAPE(${Category},${Kind},${Symbol})")
    target_link_options(mpitc-frontend-flang INTERFACE LINKER:--wrap=${Symbol})
  endforeach()
  set(Reshapes ${Reshapes} PARENT_SCOPE)
endfunction()

mpitc_intercept_reshape(0 1 2 4 8 16)
mpitc_intercept_reshape(1 1 2 4 8 16)
mpitc_intercept_reshape(2 2 3 4 8 10 16)
mpitc_intercept_reshape(3 2 3 4 8 10 16)
mpitc_intercept_reshape(4 1 2 4)
mpitc_intercept_reshape(5 1 2 4 8)
mpitc_intercept_reshape(6 0)
set_property(SOURCE Folding.cpp APPEND PROPERTY
  COMPILE_DEFINITIONS MPITC_FLANG_RESHAPES=${Reshapes})
