#!/usr/bin/env bash
# build.sh TREE LIBRARY PROGRAM: builds the driver with the built OCaml source in TREE, lowers the Stdlib with it,
# and leaves both in LIBRARY. PROGRAM is `driver` for native code or `driver.byte` for bytecode.
# The result is kept beside TREE under a digest of this folder, for other checkouts.
set -euo pipefail
unset "${!OCAML@}" "${!CAML@}"

here=$(cd "$(dirname "$0")" && pwd)
tree=$(cd "$1" && pwd)
library=$2
program=$3
shared=(wire source physical_table type_shape facts refine spelling writer interfaces immediate64 translate)
others=(reports driver archive list_archive lower_stdlib)

folders=(-I "$tree/utils" -I "$tree/parsing" -I "$tree/typing" -I "$tree/lambda" -I "$tree/file_formats"
  -I "$tree/bytecomp" -I "$tree/driver")

ocamlc() {
  "$tree/boot/ocamlrun" "$tree/boot/ocamlc" -nostdlib -use-prims "$tree/runtime/primitives" -I "$tree/boot" \
    "${folders[@]}" "$@"
}

ocamlopt() {
  "$tree/boot/ocamlrun" "$tree/ocamlopt" -nostdlib -I "$tree/stdlib" -I "$tree/runtime" "${folders[@]}" \
    -Oclassic -linscan "$@"
}

build() {
  cp "$here"/*.ml "$here"/*.mli .
  local files=()
  for module in "${shared[@]}" "${others[@]}"; do files+=("$module.mli" "$module.ml"); done
  ocamlc -c -strict-sequence -w +a-4-40-41-42-44-45 -warn-error +a "${files[@]}"
  ocamlopt -c -w -a "${shared[@]/%/.ml}" reports.ml driver.ml archive.ml lower_stdlib.ml

  # OCaml's own archive makes a program link, and initialise, all of it. From these it takes what it uses.
  local whole=$tree/compilerlibs/ocamlcommon.cma
  ocamlc -without-runtime "$whole" archive.cmo list_archive.cmo -o list_archive.byte
  "$tree/boot/ocamlrun" list_archive.byte "$whole" >objects
  sed 's/\.cmo$/.cmx/' objects >native_objects
  ocamlc -a -args objects -o front_end.cma
  ocamlopt -a -args native_objects -cclib -lcomprmarsh -o front_end.cmxa

  mkdir -p result/stdlib
  ocamlc -without-runtime front_end.cma "${shared[@]/%/.cmo}" reports.cmo driver.cmo -o result/driver.byte
  local common=(front_end.cmxa "${shared[@]/%/.cmx}")
  ocamlopt "${common[@]}" reports.cmx driver.cmx -o result/driver
  ocamlopt "${common[@]}" archive.cmx lower_stdlib.cmx -o lower_stdlib
  ./lower_stdlib "$tree/stdlib" result/stdlib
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
cp -Rf "$cached/stdlib" "$cached/$program" "$library"
touch "$library/stdlib/units.txt"
