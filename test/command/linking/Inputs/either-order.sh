# Usage: either-order.sh COMMAND FILE
# Lists FILE twice in a database, with VARIANT as 1 and as 2. It has its fault
# where VARIANT equals FAULTY. Whichever variant that is, and whichever comes
# first, the findings must be the same. Prints them.
command=$1
file=$2

entry() {
  printf '{"directory": "%s", "file": "%s", "command": "cc -DVARIANT=%s -DFAULTY=%s -c %s"}' \
    "$PWD" "$file" "$1" "$2" "$file"
}

# Usage: scan FIRST SECOND FAULTY
scan() {
  echo "[$(entry "$1" "$3"), $(entry "$2" "$3")]" >compile_commands.json
  "$command" -p . | grep warning:
  echo "exit status ${PIPESTATUS[0]}"
}

diff -u <(echo "exit status 0") <(scan 1 2 0) >&2 || exit 1
first=$(scan 1 2 1)
echo "$first"
[[ $first == *"exit status 1" ]] || exit 1
for order in "2 1 1" "1 2 2" "2 1 2"; do
  diff --label "1 2 1" --label "$order" -u <(echo "$first") <(scan $order) >&2 || exit 1
done
