# Usage: as-built.sh TOOL FILE COMMAND...
# Scans FILE with a database in which COMMAND compiles it. Prints stdout and stderr.
tool=$1 file=$2
shift 2
printf '[{"directory": "%s", "file": "%s", "command": "%s -c %s"}]\n' \
  "$PWD" "$file" "$*" "$file" >compile_commands.json
exec "$tool" -p . "$file" 2>&1
