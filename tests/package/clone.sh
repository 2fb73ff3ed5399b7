#!/usr/bin/env bash
# clone.sh CACHE: builds and installs the last commit from a clone, deletes the clone, and uses the install.
set -euo pipefail
cache=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

git clone --quiet "file://$PWD" "$folder/clone"
echo 'let x = 1' >"$folder/a.ml"
"$folder/clone/dev" build cli >/dev/null
if "$folder/clone/build/native/bin/flambdascope" export "$folder/a.ml" -o "$folder/a.html" 2>"$folder/errors"; then
  exit 1
fi
grep -q 'needs the page' "$folder/errors"
[[ $(ldd "$folder/clone/build/native/bin/flambdascope") != *SDL* ]]
echo "ok: the command line builds alone, and its export says that it needs the page"

"$folder/clone/dev" install "$folder/prefix" >/dev/null
rm -rf "$folder/clone"
"$(dirname "$0")/installed.sh" "$folder/prefix" "$PWD" "$cache"
