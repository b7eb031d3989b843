# Usage: ends.sh COMMAND...
# Runs COMMAND, and fails unless it ends by itself with status 0, 1 or 2.
timeout -s KILL 30 "$@"
status=$?
if ((status > 2)); then
  echo "exit status $status: the command hung or crashed" >&2
  exit 1
fi
