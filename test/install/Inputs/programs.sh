# Sourced by the tests of tools/run.sh. It copies the scripts into "checkout",
# and makes a PATH on which the programs that install and build only say how
# they were called.

mkdir -p checkout/tools programs
cp -r "$1"/{environment.yml,packaging} checkout
cp "$1"/tools/{run,setup}.sh checkout/tools
for name in bash cat cmp cp dirname env flock grep ln mkdir nproc readlink rm sort tail chmod; do
  ln -s "$(command -v "$name")" programs
done

# pretend NAME [SCRIPT] adds a program that logs its arguments.
pretend() {
  printf '#!/bin/bash\necho "%s $*" >>"%s/log"\n%s\n' "$1" "$PWD" "${2:-}" >"programs/$1"
  chmod +x "programs/$1"
}

pretend id 'echo 1000'
pretend cmake 'echo "in $CONDA_PREFIX" >>log; : >checkout/build/build.ninja'
pretend ninja 'mkdir -p checkout/build/bin; cp programs/built checkout/build/bin/mpi-typecheck'
pretend built

run() {
  : >log
  env -i "PATH=$PWD/programs" checkout/tools/run.sh "$@"
}
