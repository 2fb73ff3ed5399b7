#!/usr/bin/env bash
# Runs single-file programs of OCaml's testsuite, raw and simplified, and compares their output and exit status
# with those of OCaml's own bytecode runtime.
#
#   compare.sh FLAMBDASCOPE OCAML_TREE JOBS [LIST [OPTION...]]
#
# LIST names programs under testsuite/tests, one a line, and each must pass. Without it, or if it is "all", the
# programs are found by their headers, and one that needs what the evaluator lacks is skipped.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
flambdascope=$(realpath "$1")
tree=$2
jobs=$3
list=${4-all}
shift $(($# < 4 ? $# : 4))
options="$*"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Tests that need no other file or library, and are not about the toplevel, messages or native code.
find_programs() {
  local needs='expect|toplevel|modules|include|script|arguments|_files|exit_status|stdin|ocamllex|ocamlyacc'
  needs+='|native;|flambda;|frame_pointers|tsan|windows'
  local file
  while read -r file; do
    sed -n '/^(\* TEST/,$p' "$tree/testsuite/tests/$file" | sed '/\*)/q' | grep -Eq "$needs" || echo "$file"
  done < <(cd "$tree/testsuite/tests" && grep -rlE --include='*.ml' '^\(\* TEST' . | cut -c3- | sort) |
    grep -vf <(sed -E 's/ +#.*//; /^(#|$)/d; s/^/^/' "$here/excluded.txt")
}

# observe NAME COMMAND...: the command's output and exit status go to NAME, and its errors to NAME.err.
observe() {
  local name=$1 status=0
  shift
  timeout 120 "$@" </dev/null >"$name" 2>"$name.err" || status=$?
  echo "exit status $status" >>"$name"
}

compare() {
  local program=$1 file=${1##*/} folder stage
  folder=$(mktemp -d -p "$work")
  cd "$folder"
  cp "$tree/testsuite/tests/$program" .
  if ! "$tree/boot/ocamlrun" "$tree/boot/ocamlc" -w -a -nostdlib -I "$tree/boot" \
    -use-prims "$tree/runtime/primitives" "$file" -o program >/dev/null 2>&1; then
    echo "$unsuitable $program: OCaml does not compile it alone"
    return
  fi
  for stage in raw simplified; do
    # shellcheck disable=SC2086 # The options are words.
    observe $stage "$flambdascope" run --stage $stage $options "$file"
    if lack=$(grep -o 'The evaluator does not .*' $stage.err); then
      echo "$unsuitable $program: $lack"
      return
    fi
    # OCaml runs it only now, when it is known to touch no file or process.
    [[ -e ocaml ]] || observe ocaml "$tree/boot/ocamlrun" ./program
    if ! cmp -s ocaml $stage; then
      echo "FAIL $program, $stage: $({ grep -a -B1 '^Error' $stage.err || diff -a ocaml $stage; } | head -n 4 | cut -c1-200 | tr '\n' ' ')"
      return
    fi
  done
  echo "pass $program"
}

if [[ $list == all ]]; then
  unsuitable=skip
  find_programs >"$work/list"
else
  unsuitable=FAIL
  cp "$list" "$work/list"
fi
export -f observe compare
export flambdascope tree work options unsuitable
# shellcheck disable=SC2016 # The inner shell expands it.
xargs -P "$jobs" -n 1 bash -c 'compare "$1"' compare <"$work/list" | tee "$work/results" | grep --line-buffered -av '^pass' || true
count() { grep -ac "^$1" "$work/results" || true; }
echo "$(count pass) passed, $(count FAIL) failed, $(count skip) skipped"
(($(count pass) > 0 && $(count pass) + $(count skip) == $(wc -l <"$work/list")))
