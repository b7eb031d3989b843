# rattler-build build --recipe packaging/conda --channel conda-forge
#
# It builds this checkout, or else the repository at MPITC_GIT_URL.

context:
  git_url: ${{ env.get("MPITC_GIT_URL", default="") }}
  llvm: "22.1"

package:
  name: mpi-typecheck
  version: "0.2.0"

source:
  - if: git_url
    then:
      git: ${{ git_url }}
      rev: ${{ env.get("MPITC_GIT_REV", default="HEAD") }}
    else:
      path: ../..

build:
  number: 0
  skip: not linux
  script:
    - CONDA_PREFIX="$PREFIX" PATH="$PREFIX/bin:$PATH" cmake --preset conda -B "$SRC_DIR/build-package"
    - cmake --build build-package --parallel "$CPU_COUNT"
    - cmake --install build-package --prefix "$PREFIX" --strip

requirements:
  build:
    - cmake >=3.25
    - ninja
  # The compiler is among these, as the tool reads its headers at run time.
  host:
    - clang-tools ${{ llvm }}.*
    - clangdev ${{ llvm }}.*
    - clangxx ${{ llvm }}.*
    - flang ${{ llvm }}.*
    - lld ${{ llvm }}.*
    - llvmdev ${{ llvm }}.*
    - zlib
  # Flang's libraries and clang-tidy's classes have no stable interface.
  run:
    - ${{ pin_compatible("clang-tools", lower_bound="x.x.x", upper_bound="x.x.x") }}
    - ${{ pin_compatible("flang", lower_bound="x.x.x", upper_bound="x.x.x") }}
    - ${{ pin_compatible("clangxx", lower_bound="x.x.x", upper_bound="x.x.x") }}
    - libclang-cpp${{ llvm }}
    - libllvm22
    - ${{ pin_compatible("libgcc", upper_bound=None) }}
    - ${{ pin_compatible("libstdcxx", upper_bound=None) }}
    - llvm-openmp

tests:
  - script: bash packaging/try-installed.sh "$PREFIX"
    files:
      source:
        - packaging/try-installed.sh

about:
  summary: Finds MPI datatypes that do not fit the memory they describe
  license: Apache-2.0
  license_file: LICENSE
