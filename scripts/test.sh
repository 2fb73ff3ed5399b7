# The test suites and the benchmarks. Sourced by ./dev.

# run_googletest COMMAND...: one shard for each core, their reports in order.
run_googletest() {
  local shard logs status=0 shards=()
  logs=$(mktemp -d)
  say "Running $*"
  for ((shard = 0; shard < jobs; shard++)); do
    GTEST_TOTAL_SHARDS=$jobs GTEST_SHARD_INDEX=$shard "$@" --gtest_brief=1 >"$logs/$shard" 2>&1 &
    shards+=($!)
  done
  for shard in "${!shards[@]}"; do
    wait "${shards[shard]}" || status=1
    cat "$logs/$shard"
  done
  rm -r "$logs"
  ((status == 0)) || die "failed: $*"
}

test_native() {
  build_tree native core_tests cli_tests ui_tests flambdascope
  run_googletest build/native/bin/core_tests
  run_googletest build/native/bin/cli_tests
  run_googletest build/native/bin/ui_tests
}

test_wasm() {
  build_tree wasm core_tests
  need_node
  run_googletest node build/wasm/bin/core_tests.js
}

test_parity() {
  build_tree native flambdascope
  build_tree wasm flambdascope
  need_node
  say "Comparing the native command line with the WebAssembly one"
  tests/parity/same_bytes.sh build/native/bin/flambdascope build/wasm/bin/flambdascope.js "$jobs"
}

test_browser() {
  build_tree native flambdascope
  build_tree wasm page
  need_browser
  [[ -n ${FIREFOX-} ]] || need firefox-esr=firefox-esr
  say "Testing the page in Chromium and Firefox"
  node --test --test-timeout=1200000 --test-concurrency=1 --test-reporter=spec tests/browser/*.test.mjs
}

# with_display SIZE COMMAND...
with_display() {
  need xvfb=xvfb-run xauth=xauth xdotool=xdotool xclip=xclip imagemagick=import
  # -r: no key repeat, which a stall on a busy machine would set off.
  xvfb-run --auto-servernum --server-args="-screen 0 ${1}x24 -r -noreset" "${@:2}"
}

test_desktop() {
  build_tree native flambdascope-gui
  say "Testing the desktop app under Xvfb"
  with_display 1440x900 tests/desktop/smoke.sh build/native/bin/flambdascope-gui build/screenshots
}

screenshots() {
  build_tree native flambdascope-gui
  with_display 1280x720 scripts/screenshots.sh build/native/bin/flambdascope-gui
}

test_package() {
  package
  need desktop-file-utils=desktop-file-validate
  say "Testing the packages"
  with_display 1440x900 tests/package/packages.sh build/package "$cache"
}

# Slow, and of the last commit only, so it is not among the default suites.
test_clone() {
  say "Testing an install from a fresh clone"
  with_display 1440x900 tests/package/clone.sh "$cache"
}

test_fuzz() {
  build_tree native fuzz_tests
  run_googletest build/native/bin/fuzz_tests
}

test_sanitize() {
  build_tree sanitize core_tests
  UBSAN_OPTIONS=print_stacktrace=1 run_googletest build/sanitize/bin/core_tests
}

sweep() {
  build_tree native core_tests
  FLAMBDASCOPE_SWEEP=1 FLAMBDASCOPE_SWEEP_LIST=${1:+$(cd "${started_in:?}" && realpath "$1")} \
    run_googletest build/native/bin/core_tests --gtest_filter='*UnderSettings*'
}

compare_with_testsuite() {
  local tests=$PWD/tests flambdascope=$PWD/build/native/bin/flambdascope
  build cli
  (cd "${started_in:?}" && "$tests/testsuite/compare.sh" "$flambdascope" "$cache/ocaml-5.3.0-native" "$jobs" "$@")
}

fuzz() {
  build_tree native fuzz
  build_tree wasm ocamlrun32
  need_node
  build/native/bin/fuzz --jobs "$jobs" --runtime32 build/wasm/bin/ocamlrun32.js --failures "$cache/fuzz" "$@"
}

run_suites() {
  local suite
  (($#)) || set -- native fuzz wasm parity browser desktop package
  for suite; do
    declare -F "test_$suite" >/dev/null || die "there is no suite called $suite; see ./dev help"
  done
  for suite; do "test_$suite"; done
  say "Passed: $*"
}

# Every benchmark runs, even after one has missed its target.
bench() {
  local source missed=0
  build_tree native benchmarks flambdascope
  build_tree wasm page
  need_browser
  for source in tests/bench/*.cpp; do "build/native/bin/$(basename "$source" .cpp)" || missed=1; done
  node tests/bench/page.mjs || missed=1
  ((missed == 0)) || die "a speed target was missed"
}
