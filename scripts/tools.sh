# Finds or installs the tools that each command needs. Sourced by ./dev.

need_compiler() {
  need g++=c++ make=make cmake=cmake ninja-build=ninja ccache=ccache xz-utils=xz zlib1g-dev=/usr/include/zlib.h
}

need_fonts() {
  need fonts-inter=/usr/share/fonts/opentype/inter libharfbuzz-bin=hb-subset \
    fonts-jetbrains-mono=/usr/share/fonts/truetype/jetbrains-mono \
    fonts-fork-awesome=/usr/share/fonts/truetype/fork-awesome
}

conda_install() {
  MAMBA_ROOT_PREFIX=$cache/mamba "$1" create --yes --prefix "$3" --override-channels --channel conda-forge "$2"
}

# from_conda NAME VERSION WHAT: installs into $cache/NAME-VERSION what Debian 12 has too old a version of.
from_conda() {
  local installer
  [[ -e $cache/$1-$2/.complete ]] && return
  installer=$(command -v micromamba mamba conda | head -n 1) ||
    die "missing: $3. Put it on PATH, or install micromamba or conda and ./dev will fetch it from conda-forge."
  once "$1-$2" quietly "Installing $1 $2" conda_install "$installer" "$1=$2"
}

# Sets $emscripten to the folder that holds emcc.py, and exports what emcc needs.
need_emscripten() {
  [[ -n ${emscripten-} ]] && return
  if have emcc && (($(emcc -dumpversion | cut -d . -f 1) >= 4)); then
    emscripten=$(em-config EMSCRIPTEN_ROOT)
    return
  fi
  from_conda emscripten 4.0.9 "Emscripten 4 or later (emcc)"
  # That package pins Binaryen 117, with which optimised links fail.
  from_conda binaryen 121 "Emscripten 4 or later (emcc)"
  emscripten=$cache/emscripten-4.0.9/lib/emscripten-4.0.9
  export EMSDK_PYTHON=$cache/emscripten-4.0.9/bin/python3
  export EM_BINARYEN_ROOT=$cache/binaryen-121
  export EM_CACHE=$cache/emscripten-4.0.9/system-libraries
}

need_node() {
  have node && have npm && (($(node -p 'parseInt(process.versions.node)') >= 20)) && return
  from_conda nodejs 22 "Node.js 20 or later, with npm"
  PATH=$cache/nodejs-22/bin:$PATH
}

need_node_modules() {
  need_node
  [[ node_modules/.package-lock.json -nt package-lock.json ]] ||
    quietly "Installing the npm packages for tests and lint" npm ci --no-audit --no-fund
}

need_browser() {
  need_node_modules
  [[ -n ${CHROMIUM-} ]] || need chromium=chromium
}
