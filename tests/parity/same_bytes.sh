#!/usr/bin/env bash
# same_bytes.sh NATIVE WASM JOBS: the two builds of the command line must print the same terms and the same
# trace, and refuse the same inputs, for every program in tests/programs at every width.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
export native=$1 wasm=$2 folder

# compare PROGRAM WIDTH COMMAND...: prints one line, which is "same" if the builds agree.
compare() {
  local program=$1 width=$2 output=$folder/$$ expected actual
  shift 2
  "$native" "$@" "$program" --width "$width" >"$output.native" 2>&1
  expected=$?
  # A run is too short for V8's optimising compiler to pay its way.
  node --liftoff-only "$wasm" "$@" "$program" --width "$width" >"$output.wasm" 2>&1
  actual=$?
  if ((actual != expected)) || ! cmp -s "$output.native" "$output.wasm"; then
    echo "DIFFERENT: $* $program --width $width (status $expected natively, $actual as WebAssembly)"
    diff "$output.native" "$output.wasm" | head -n 6 | cut -c 1-300 >&2
  elif ((expected == 0)) || [[ $expected == 1 && $width != 64 ]]; then # A literal can be too wide for the target.
    echo same
  else
    echo "FAILED in both builds: $* $program --width $width"
  fi
  rm "$output.native" "$output.wasm"
}
export -f compare

for program in tests/programs/*.ml; do
  for width in 64 32 js; do
    printf '%s\n' "$program $width show" "$program $width trace --json"
  done
  echo "$program 64 trace --json -Omax"
done | xargs -L 1 -P "$3" bash -c 'compare "$@"' compare | awk '
  $0 == "same" { ++passed; next }
  { ++failed; print }
  END { printf "parity: %d passed, %d failed\n", passed, failed; exit failed > 0 || passed == 0 }'
