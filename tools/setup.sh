# shellcheck shell=bash
# Gets LLVM and builds the project; sourced by the scripts
# beside it. It writes only to stderr, and a failure is exit status 2.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

say() { echo "mpi-typecheck: $*" >&2; }

fail() {
  say "$@"
  exit 2
}

# The LLVM to build against. The compiler and the linters are always the newest.
llvm=${MPITC_LLVM_VERSION:-22}
newest=22

build_packages=(cmake ninja-build g++ "clang-$newest" "lld-$newest" "clang-$llvm"
  "clang-tidy-$llvm" "clangd-$llvm" "libclang-$llvm-dev" "libclang-cpp$llvm-dev"
  "llvm-$llvm-dev" zlib1g-dev)
case $llvm in
22)
  preset=default build=$root/build
  build_packages+=("libomp-$llvm-dev" "libflang-$llvm-dev")
  ;;
# No libomp-19-dev, as installing it would remove libomp-22-dev.
19) preset=llvm19 build=$root/build-19 ;;
*) fail "MPITC_LLVM_VERSION is '$llvm', but must be 19 or 22" ;;
esac
# cpack needs dpkg-dev and file to find the libraries that a .deb depends on.
test_packages=("${build_packages[@]}" libopenmpi-dev openmpi-bin libmpich-dev
  mpich gfortran libgtest-dev python3 git make dpkg-dev file chromium chromium-driver
  groff-base "libclang-rt-$newest-dev" "llvm-$llvm-tools" "clang-format-$newest")

have() { command -v "$1" >/dev/null; }

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  tail -n 60 <<<"$output" >&2
  return 1
}

has_apt() { have dpkg-query && have apt-get; }

# list_missing PACKAGE... prints those that are not installed.
list_missing() {
  local package
  for package; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *' installed'* ]] ||
      echo "$package"
  done | sort -u
}

# install_packages PACKAGE... fails if it cannot become root, or if this
# release of the system lacks one. It asks for a password only where there is
# a terminal and no conda.
install_packages() {
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
  mapfile -t missing < <(list_missing "$@")
  ((${#missing[@]})) || return 0
  if [[ $(id -u) != 0 ]]; then
    have sudo || return 1
    sudo -n true 2>/dev/null || { [[ -t 2 && -z ${conda:-} ]] && sudo -v; } || return 1
    apt=(sudo "${apt[@]}")
  fi
  # One unreachable source fails the update, yet the others may be enough.
  "${apt[@]}" update &>/dev/null </dev/null || true
  apt-get install --simulate "${missing[@]}" &>/dev/null </dev/null || return 1
  say "installing ${missing[*]}"
  quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
    fail "could not install ${missing[*]}"
}

# Prints the first program that can make a conda environment, if there is one.
find_conda() {
  local program
  # Some are only functions of the user's shell, which names the real program.
  for program in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}" pixi; do
    [[ -n $program ]] && have "$program" && echo "$program" && return
  done
  return 0
}

# create_environment FOLDER needs a $conda other than pixi.
create_environment() {
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
    quietly "$conda" env create --prefix "$1" --file "$root/environment.yml"
}

# It is a copy of the file that the environment was last made from.
environment_stamp=$build/environment.yml

make_environment() {
  say "setting up LLVM from conda-forge in $build/conda; that takes about 3 GB"
  rm -rf "$build/conda" "$build/pixi" "$build/CMakeCache.txt" "$build/build.ninja"
  if [[ $conda == pixi ]]; then
    quietly pixi init --import "$root/environment.yml" "$build/pixi" &&
      quietly pixi install --manifest-path "$build/pixi/pixi.toml" &&
      ln -s pixi/.pixi/envs/default "$build/conda"
  else
    create_environment "$build/conda"
  fi && cp "$root/environment.yml" "$environment_stamp"
}

use_conda() {
  if ! cmp -s "$root/environment.yml" "$environment_stamp"; then
    [[ -n $conda && $llvm == "$newest" ]] ||
      fail "LLVM $llvm is missing: get micromamba, mamba, conda or pixi, which need no root; or have root install Debian's ${build_packages[*]}"
    make_environment || fail "could not set up the environment with $conda"
  fi
  preset=conda
  export CONDA_PREFIX=$build/conda PATH=$build/conda/bin:$PATH
}

# Takes LLVM from the system, or else from conda-forge. A build folder that
# has an environment keeps to it.
provide_llvm() {
  local conda
  conda=$(find_conda)
  if [[ ! -e $environment_stamp ]]; then
    has_apt && install_packages "${build_packages[@]}" && return
    # Package names differ elsewhere; CMake will name any missing library.
    ! has_apt && [[ -z $conda || -f $build/build.ninja ]] &&
      have cmake && have ninja && have "clang++-$newest" && return
  fi
  use_conda
}

# Neither Ninja nor conda guards against a second run in the same folder.
lock_build_folder() {
  mkdir -p "$build" || fail "cannot create $build"
  if have flock; then
    exec 9<"$build"
    flock 9
  fi
}

# build_project ON|OFF TARGET... builds the targets. ON turns the tests on; OFF
# leaves them out of a new build folder, and an existing one as it is.
build_project() {
  local tests=$1
  shift
  if [[ ! -f $build/build.ninja ]] ||
    { [[ $tests == ON ]] && ! grep -qx 'MPITC_TESTS:BOOL=ON' "$build/CMakeCache.txt"; }; then
    say "configuring $build"
    quietly cmake -S "$root" --preset "$preset" "-DMPITC_TESTS=$tests" ||
      fail "could not configure the build"
  fi

  [[ $(ninja -C "$build" -n "$@" 2>&1) == *'no work to do'* ]] && return
  say "building; the first time takes a few minutes"
  quietly ninja -C "$build" --quiet -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "$@" ||
    fail "the build failed"
}

# Makes all that `cmake --install` needs. These two run in subshells, so that
# neither the lock nor conda's PATH reaches the command.
set_up_to_run() (
  lock_build_folder
  provide_llvm
  build_project OFF mpi-typecheck-man mpi-typecheck-plugin mpi-typecheck-clangd
)

set_up_to_test() (
  lock_build_folder
  [[ ! -e $environment_stamp ]] || fail "the tests need Debian's LLVM; delete $build first"
  { has_apt && install_packages "${test_packages[@]}"; } ||
    { ! has_apt && have "clang++-$newest"; } ||
    fail "the tests need these Debian packages, or your system's equivalents: ${test_packages[*]}"
  build_project ON all
)
