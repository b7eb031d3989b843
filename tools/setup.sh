# shellcheck shell=bash
# Installs missing packages and builds the project; sourced by the scripts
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
openmpi_packages=(libopenmpi-dev openmpi-bin)
# cpack needs dpkg-dev and file to find the libraries that a .deb depends on.
test_packages=("${build_packages[@]}" "${openmpi_packages[@]}" libmpich-dev
  mpich gfortran libgtest-dev python3 git make dpkg-dev file
  groff-base "libclang-rt-$newest-dev" "llvm-$llvm-tools" "clang-format-$newest")

have() { command -v "$1" >/dev/null; }

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  tail -n 60 <<<"$output" >&2
  return 1
}

# install_packages PACKAGE... installs those that are missing.
install_packages() {
  if ! have dpkg-query || ! have apt-get; then
    # Package names differ elsewhere; CMake will name any missing library.
    have cmake && have ninja && have "clang++-$newest" && return
    fail "install your system's equivalents of these Debian packages: $*"
  fi

  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *' installed'* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  mapfile -t missing < <(printf '%s\n' "${missing[@]}" | sort -u)

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
  if ((EUID != 0)); then
    have sudo || fail "as root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "installing ${missing[*]}"
  # One unreachable source fails the update, yet the others may be enough.
  quietly "${apt[@]}" update || true
  quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
    fail "could not install ${missing[*]}"
}

# build_project ON|OFF TARGET... builds the targets. ON turns the tests on; OFF
# leaves them out of a new build folder, and an existing one as it is.
build_project() (
  local tests=$1
  shift
  mkdir -p "$build" || fail "cannot create $build"
  # Ninja does not guard against a second run in the same folder.
  if have flock; then
    exec 9<"$build"
    flock 9
  fi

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
)

# Makes the command, the plugin and the editor's launcher ready, with any MPI.
set_up_to_run() {
  local packages=("${build_packages[@]}")
  [[ -n ${MPICC:-}${MPICXX:-} ]] || have mpicc || have mpicxx ||
    packages+=("${openmpi_packages[@]}")
  install_packages "${packages[@]}"
  build_project OFF mpi-typecheck mpi-typecheck-plugin mpi-typecheck-clangd || exit 2
}

set_up_to_test() {
  install_packages "${test_packages[@]}"
  build_project ON all || exit 2
}
