# Configuring and building the trees under build/. Sourced by ./dev.

need_compiler() {
  need g++=c++ make=make cmake=cmake ninja-build=ninja ccache=ccache xz-utils=xz
}

need_fonts() {
  need fonts-inter=/usr/share/fonts/opentype/inter libharfbuzz-bin=hb-subset \
    fonts-jetbrains-mono=/usr/share/fonts/truetype/jetbrains-mono \
    fonts-fork-awesome=/usr/share/fonts/truetype/fork-awesome
}

# Runs CMake only when the tree is new or its options have changed.
configure() {
  local tree=build/$1
  shift
  fetch_sources
  local options=(-G Ninja "${source_options[@]}" "$@")
  [[ -e $tree/build.ninja && $(cat "$tree/options" 2>/dev/null) == "${options[*]}" ]] && return
  quietly "Configuring $tree" cmake -S . -B "$tree" "${options[@]}"
  echo "${options[*]}" >"$tree/options"
}

configure_native() {
  need_compiler
  need_fonts
  need libsdl2-dev=sdl2-config
  configure native
}

configure_wasm() {
  need_compiler
  need_fonts
  need nodejs=node
  need_emscripten
  configure wasm --toolchain "$emscripten/cmake/Modules/Platform/Emscripten.cmake"
}

# build_tree TREE [TARGET...]
build_tree() {
  local tree=$1
  shift
  "configure_$tree"
  say "Building ${*:-everything} in build/$tree"
  ninja -C "build/$tree" -j "$jobs" "$@"
}
