# What it takes to build mpi-typecheck without root. tools/run.sh sets this up
# by itself; packaging/conda/recipe.yaml asks for the same.
name: mpi-typecheck
channels:
  - conda-forge
dependencies:
  - clang-tools=22.1
  - clangdev=22.1
  - clangxx=22.1
  - flang=22.1
  - lld=22.1
  - llvmdev=22.1
  - cmake>=3.25
  - llvm-openmp
  - ninja
  - zlib
