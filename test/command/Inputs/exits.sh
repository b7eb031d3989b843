# Usage: exits.sh STATUS COMMAND...
# Runs COMMAND, and fails unless it ends with STATUS.
expected=$1
shift
"$@"
status=$?
if ((status != expected)); then
  echo "exit status $status, but $expected was expected" >&2
  exit 1
fi
