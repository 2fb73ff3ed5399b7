# Configuring and building the trees under build/. Sourced by ./dev.

# configure TREE [OPTION...]: runs CMake only when the tree is new or its options have changed.
configure() {
  local tree=build/$1
  shift
  need_compiler
  fetch_sources
  local options=(-G Ninja "${source_options[@]}" "$@")
  [[ -e $tree/build.ninja && $(cat "$tree/options" 2>/dev/null) == "${options[*]}" ]] && return
  quietly "Configuring $tree" cmake -S . -B "$tree" "${options[@]}"
  echo "${options[*]}" >"$tree/options"
}

configure_native() {
  need_fonts
  need libsdl2-dev=sdl2-config
  configure native -DFLAMBDASCOPE_GUI=ON "-DFLAMBDASCOPE_PAGE=$PWD/build/web/flambdascope.html"
}

configure_wasm() {
  need_emscripten
  need_fonts
  need zstd=zstd
  configure wasm --toolchain "$emscripten/cmake/Modules/Platform/Emscripten.cmake" \
    "-DFLAMBDASCOPE_PAGE=$PWD/build/web/flambdascope.html"
}

configure_sanitize() {
  configure sanitize -DFLAMBDASCOPE_GUI=OFF -DFLAMBDASCOPE_SANITIZE=ON
}

run_ninja() {
  local tree=$1
  shift
  say "Building ${*:-everything} in build/$tree"
  ninja -C "build/$tree" -j "$jobs" "$@"
}

# build_tree TREE [TARGET...]
build_tree() {
  "configure_$1"
  run_ninja "$@"
}

build() {
  case ${1-} in
    '')
      build_tree native flambdascope flambdascope-gui
      build_tree wasm page
      ;;
    cli)
      [[ -e build/native/options ]] || configure native -DFLAMBDASCOPE_GUI=OFF
      run_ninja native flambdascope
      ;;
    native | wasm | sanitize) build_tree "$@" ;;
    *) die "there is no tree called $1; there are native, wasm and sanitize" ;;
  esac
}
