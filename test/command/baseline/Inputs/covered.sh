# Usage: covered.sh COMMAND...
# Scans with known.json and prints the output. Fails if there is a finding, or
# a stale entry.
output=$("$@" --baseline=known.json 2>&1)
status=$?
echo "$output"
if ((status != 0)) || [[ $output == *"stale entry"* ]]; then
  printf '%s\n' "$output" "known.json does not fit; exit status $status" >&2
  exit 1
fi
