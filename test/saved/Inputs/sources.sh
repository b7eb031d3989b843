# shellcheck shell=bash
# Usage: sources.sh COMMAND 'WAY...' GLOB...
# Plants faults in the chosen sources, and prints their findings. Saved in each
# way, they must give the same in every format, and the fixes must give back
# the sources as they would be saved in that way.
set -euo pipefail
command=$1 ways=$2
shift 2
here=$(dirname "$0")
trap 'echo "${way-plain}: failed at line $LINENO" >&2' ERR

scan() { bash "$here/../../command/Inputs/exits.sh" 1 "$command" "$@"; }
# Columns differ, as they count what comes before the call.
reports() {
  scan | LC_ALL=C sed -nE 's/:[0-9]+: (warning|note): /: \1: /p'
  for format in json sarif gitlab; do scan --format=$format; done |
    iconv -f utf-8 -t utf-8 | grep -Evi '"(\w*column|offset|text)":|file://'
  scan --format=github | iconv -f utf-8 -t utf-8 | sed -E 's/,col=[0-9]+//'
}

mkdir correct
# shellcheck disable=SC2086 # The globs are to be expanded here.
for glob; do cp "$here"/sources/$glob correct; done
cp -r correct faulty
sed -i '/_commit/d; s/MPI_Get_address/MPI_Address/' faulty/*
(cd faulty && reports) >reports.txt

for way in $ways; do
  rm -rf expected fixed patched
  cp -r correct expected
  cp -r faulty fixed
  python3 "$here/save.py" "$way" expected/* fixed/*
  cp -r fixed patched
  (cd fixed && reports) | diff reports.txt - >&2
  (cd fixed && scan --fix >/dev/null)
  diff -r expected fixed >&2
  (cd patched && scan --diff | patch --quiet --binary --fuzz=0 -p1)
  diff -r expected patched >&2
done
grep ': warning: ' reports.txt
