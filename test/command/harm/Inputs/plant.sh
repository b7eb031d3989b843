# Usage: plant.sh PATH...
# Makes each PATH a program that creates PATH.ran when it is run.
for path; do
  mkdir -p "$(dirname "$path")"
  printf '#!/bin/sh\n: >"%s.ran"\n' "$PWD/$path" >"$path"
  chmod +x "$path"
done
