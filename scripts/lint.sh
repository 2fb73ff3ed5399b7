# Formatting and static checks. Sourced by ./dev.

project_files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    [[ ! -e $file ]] || echo "$file"
  done
}

clang_format() {
  need clang-format-19=clang-format-19
  project_files '*.cpp' '*.h' '*.c' | xargs -d '\n' -P "$jobs" -n 40 clang-format-19 "$@"
}

format() { clang_format -i; }

# Reads Make rules and prints, for each translation unit, its name and then the files of ours that it includes.
our_dependencies() {
  sed -e ':join' -e '/\\$/{N;s/\\\n//;bjoin}' -e 's/\\ /\x01/g' | awk -v root="${PWD// /$'\x01'}/" '
    {
      for (i = 2; i <= NF; i++) if (index($i, root) == 1) printf "%s ", substr($i, length(root) + 1)
      print ""
    }'
}

# tidy_one TREE UNIT FILE...: a pass is remembered under a hash of everything that decides it.
tidy_one() {
  local tree=$1 pass report
  shift
  pass=$cache/tidy/$(cat .clang-tidy cmake/compiler.cmake cmake/dependencies.cmake "${@:2}" | sha256sum | cut -c 1-40)
  [[ -e $pass ]] && return
  echo "clang-tidy $1"
  report=$(clang-tidy-19 --quiet -p "build/$tree/tidy" "$1" 2>&1) || { echo "$report" && return 1; }
  touch "$pass"
}

# tidy_tree TREE PATTERN [FLAG...]: the translation units that hold a source whose name matches.
tidy_tree() {
  local tree=$1 pattern=$2
  shift 2
  "configure_$tree"
  ninja -C "build/$tree" --quiet build.ninja >/dev/null
  mkdir -p "$cache/tidy" "build/$tree/tidy"
  jq --arg root "$PWD/" --arg flags "$*" '
    map(select(.file | startswith($root) and test("/Unity/"))
        | .command |= sub("^[^ ]+"; "clang++-19") + " -Wno-everything " + $flags)
    | unique_by(.file)' "build/$tree/compile_commands.json" >"build/$tree/tidy/compile_commands.json"
  export -f tidy_one
  clang-scan-deps-19 -compilation-database "build/$tree/tidy/compile_commands.json" | our_dependencies |
    grep -E " ($pattern)" | sed 's/ $//' | cache=$cache xargs -r -L 1 -P "$jobs" bash -c 'tidy_one "$@"' tidy_one "$tree"
}

# The table in docs/architecture.md gives the order of the core's folders.
check_layers() {
  local folder allowed=
  # shellcheck disable=SC2016 # The backquotes are Markdown's.
  while read -r folder; do
    allowed+=${allowed:+|}$folder
    if git grep -n '^#include "' -- "core/$folder" | grep -Ev "#include \"($allowed)/"; then
      die "core/$folder includes from a folder that docs/architecture.md does not list above it"
    fi
  done < <(sed -n 's/^| `core\/\([a-z]*\)` .*/\1/p' docs/architecture.md)
}

lint() {
  need clang-tidy-19=clang-tidy-19 clang-tools-19=clang-scan-deps-19 jq=jq
  if (($#)); then
    tidy_tree native "$(IFS='|' && echo "$*")"
    return
  fi
  say "Checking the format of the C++ (./dev format mends it)"
  clang_format --dry-run --Werror
  check_layers

  say "Checking the scripts"
  need shellcheck=shellcheck
  project_files dev .ci/run 'tests/*.sh' 'core/*.sh' scripts/build_ocaml.sh scripts/screenshots.sh |
    xargs shellcheck --external-sources --check-sourced
  need_node_modules
  npx eslint .
  npx tsc --project .

  say "Running clang-tidy on what it has not passed before"
  tidy_tree native .
  need_emscripten
  tidy_tree wasm 'web/[^ ]*\.cpp|[^ ]*_wasm\.cpp' --target=wasm32-emscripten "--sysroot=$(sysroot)" \
    -iwithsysroot/include/compat
  say "Lint passed"
}

sysroot() { echo "$("$emscripten/em-config" CACHE)/sysroot"; }
