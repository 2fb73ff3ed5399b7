#!/usr/bin/env bash
# build.sh TREE LIBRARY: builds the driver with the built OCaml source in TREE, lowers the Stdlib with it, and
# leaves both in LIBRARY. The result is kept beside TREE under a digest of this folder, for other checkouts.
set -euo pipefail
unset "${!OCAML@}" "${!CAML@}"

here=$(cd "$(dirname "$0")" && pwd)
tree=$(cd "$1" && pwd)
library=$2
shared=(wire source physical_table type_shape facts refine spelling writer interfaces immediate64 translate)
others=(reports driver archive list_archive lower_stdlib)

ocamlc() {
  "$tree/boot/ocamlrun" "$tree/boot/ocamlc" -nostdlib -use-prims "$tree/runtime/primitives" -I "$tree/boot" \
    -I "$tree/utils" -I "$tree/parsing" -I "$tree/typing" -I "$tree/lambda" -I "$tree/file_formats" \
    -I "$tree/bytecomp" -I "$tree/driver" "$@"
}

build() {
  cp "$here"/*.ml "$here"/*.mli .
  local files=()
  for module in "${shared[@]}" "${others[@]}"; do files+=("$module.mli" "$module.ml"); done
  ocamlc -c -strict-sequence -w +a-4-40-41-42-44-45 -warn-error +a "${files[@]}"

  # OCaml's own archive makes a program link, and initialise, all of it. From this one it takes what it uses.
  local whole=$tree/compilerlibs/ocamlcommon.cma
  ocamlc -without-runtime "$whole" archive.cmo list_archive.cmo -o list_archive.byte
  "$tree/boot/ocamlrun" list_archive.byte "$whole" >objects
  ocamlc -a -args objects -o front_end.cma

  mkdir -p result/stdlib
  local common=(-without-runtime front_end.cma "${shared[@]/%/.cmo}")
  ocamlc "${common[@]}" reports.cmo driver.cmo -o result/driver.byte
  ocamlc "${common[@]}" archive.cmo lower_stdlib.cmo -o lower_stdlib.byte
  "$tree/boot/ocamlrun" lower_stdlib.byte "$tree/stdlib" result/stdlib
  cp "$tree/boot/ocamlrun" result/
}

digest=$(cat "$here"/* | cmake -E sha256sum /dev/stdin | cut -c1-16)
cached=$tree-driver/$digest
if [[ ! -d $cached ]]; then
  mkdir -p "$tree-driver"
  work=$(mktemp -d "$cached.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  (cd "$work" && build)
  # Another build may have got there first.
  [[ -d $cached ]] || mv "$work/result" "$cached"
fi
mkdir -p "$library"
rm -rf "$library/stdlib"
cp -Rf "$cached/." "$library"
touch "$library/stdlib/units.txt"
