# Fuzzing the readers of users' files with libFuzzer. Sourced by ./dev.

configure_readers() {
  need clang-19=clang++-19 libclang-rt-19-dev=/usr/lib/llvm-19/lib/clang/19/include/fuzzer/FuzzedDataProvider.h
  # Clang reports a deprecated function inside GCC 12's std::stable_sort.
  configure readers -DFLAMBDASCOPE_GUI=OFF -DFLAMBDASCOPE_SANITIZE=ON -DCMAKE_C_COMPILER=clang-19 \
    -DCMAKE_CXX_COMPILER=clang++-19 '-DCMAKE_CXX_FLAGS=-fsanitize=fuzzer-no-link -Wno-deprecated-declarations'
}

# fuzz_readers [SECONDS [READER...]]: what it learns is kept in the cache, and a failing input is left there.
fuzz_readers() {
  local seconds=${1-600} reader kept seeds
  shift || true
  (($#)) || set -- lambda fexpr workspace link lesson
  build_tree readers fuzz_readers
  for reader; do
    kept=${cache:?}/readers/$reader
    seeds=(tests/readers/seeds/"$reader")
    [[ $reader != lesson ]] || seeds=(assets/lessons)
    [[ $reader != link ]] || seeds=(tests/ui/frozen)
    [[ $reader != workspace ]] || seeds+=(tests/ui/frozen)
    mkdir -p "$kept/corpus"
    say "Fuzzing the $reader reader for $seconds s"
    UBSAN_OPTIONS=print_stacktrace=1 build/readers/bin/fuzz_readers "--reader=$reader" -max_total_time="$seconds" \
      -timeout=25 -max_len=8192 -verbosity=0 -print_funcs=0 \
      -print_final_stats=1 -artifact_prefix="$kept/" "$kept/corpus" "${seeds[@]}"
  done
}
