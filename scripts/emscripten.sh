# Finds or installs Emscripten. Sourced by ./dev.

conda_install() {
  local package=$1 prefix=$2 installer
  installer=$(command -v micromamba mamba conda | head -n 1) ||
    die "missing: Emscripten 4 or later. Put its emcc on PATH, or install micromamba and ./dev will fetch it."
  MAMBA_ROOT_PREFIX=$cache/mamba "$installer" create --yes --prefix "$prefix" \
    --override-channels --channel conda-forge "$package"
}

# Sets $emscripten to the folder that holds emcc.py, and exports what emcc needs.
need_emscripten() {
  [[ -n ${emscripten-} ]] && return
  if have emcc && (($(emcc -dumpversion | cut -d . -f 1) >= 4)); then
    emscripten=$(em-config EMSCRIPTEN_ROOT)
    return
  fi
  once emscripten-4.0.9 quietly "Installing Emscripten (about 2.5 GB)" conda_install emscripten=4.0.9
  # That package pins Binaryen 117, with which optimised links fail.
  once binaryen-121 quietly "Installing Binaryen" conda_install binaryen=121
  emscripten=$cache/emscripten-4.0.9/lib/emscripten-4.0.9
  export EMSDK_PYTHON=$cache/emscripten-4.0.9/bin/python3
  export EM_BINARYEN_ROOT=$cache/binaryen-121
  export EM_CACHE=$cache/emscripten-4.0.9/system-libraries
}
