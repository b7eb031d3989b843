# Usage: compare.sh COMMAND...
# Runs a scan in full, with shortcuts, and from the cache. Prints its findings,
# and fails unless each run has the same ones and ends with status 1.
scan() {
  "$@"
  echo "exit status $?"
}

set -e
full=$(scan "$1" --no-shortcuts --no-cache "${@:2}")
echo "$full"
[[ $full == *"exit status 1" ]]
for run in cold cached; do
  diff --label full --label $run -u <(echo "$full") - <<<"$(scan "$@")" >&2
done
