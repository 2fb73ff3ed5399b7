#!/usr/bin/env bash
# same_bytes.sh NATIVE WASM JOBS: the two builds of the command line must print the same terms and the same
# trace, and refuse the same inputs, for every program in tests/programs at every width.
set -euo pipefail
export native=$1 wasm=$2

# Prints a line for each comparison, which starts with "same" or "refused" if the builds agree.
compare() {
  local width command expected actual
  for width in 64 32 js; do
    for command in show 'trace --json'; do
      # shellcheck disable=SC2086
      expected=$("$native" $command "$1" --width $width 2>&1; echo "status $?")
      # shellcheck disable=SC2086
      actual=$(node "$wasm" $command "$1" --width $width 2>&1; echo "status $?")
      if [[ $actual != "$expected" ]]; then
        echo "DIFFERENT: $command $1 --width $width"
        diff <(echo "$expected") <(echo "$actual") | head -n 6 | cut -c 1-300 >&2
      elif [[ $expected == *'status 0' ]]; then
        echo same
      elif [[ $expected == *'status 1' && $width != 64 ]]; then
        echo refused # A literal can be too wide for the target.
      else
        echo "FAILED in both builds: $command $1 --width $width"
      fi
    done
  done
}
export -f compare

# shellcheck disable=SC2016
printf '%s\n' tests/programs/*.ml | xargs -d '\n' -n 1 -P "$3" bash -c 'compare "$1"' compare | awk '
  /^(same|refused)$/ { ++passed; next }
  { ++failed; print }
  END { printf "parity: %d passed, %d failed\n", passed, failed; exit failed > 0 || passed == 0 }'
