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

conda_client() { command -v micromamba mamba conda | head -n 1; }

# from_conda NAME VERSION ADVICE: installs into $cache/NAME-VERSION what Debian 12 has too old a version of.
from_conda() {
  local installer
  [[ -e $cache/$1-$2/.complete ]] && return
  installer=$(conda_client) || die "$3"
  once "$1-$2" quietly "Installing $1 $2" conda_install "$installer" "$1=$2"
}

# Prints the user's own emcc, if it is recent enough. An emsdk that is installed need not be on PATH.
own_emcc() {
  local emcc version
  for emcc in "$(command -v emcc)" {"${EMSDK-}",~/emsdk,/opt/emsdk}/upstream/emscripten/emcc; do
    [[ -x $emcc ]] && version=$("$emcc" -dumpversion 2>/dev/null) && ((${version%%.*} >= 4)) && echo "$emcc" && return
  done
  return 1
}

emscripten_advice() {
  cat <<'END'
the page needs Emscripten 4 or later, and Debian 12 has only 3.1. Do one of these, then run this again.
  - Install micromamba, mamba or conda. ./dev then fetches Emscripten from conda-forge into its cache.
  - git clone https://github.com/emscripten-core/emsdk ~/emsdk &&
      ~/emsdk/emsdk install 4.0.9 && ~/emsdk/emsdk activate 4.0.9
The same app needs neither as `./dev desktop`, and nor does `./dev build cli`.
END
}

can_get_emscripten() { [[ -e $cache/binaryen-121/.complete ]] || conda_client >/dev/null || own_emcc >/dev/null; }

# Sets $emscripten to the folder that holds emcc.py, and exports what emcc needs.
need_emscripten() {
  [[ -n ${emscripten-} ]] && return
  local emcc
  if emcc=$(own_emcc); then
    emscripten=$("$(dirname "$emcc")/em-config" EMSCRIPTEN_ROOT)
    return
  fi
  from_conda emscripten 4.0.9 "$(emscripten_advice)"
  # That package pins Binaryen 117, with which optimised links fail.
  from_conda binaryen 121 "$(emscripten_advice)"
  emscripten=$cache/emscripten-4.0.9/lib/emscripten-4.0.9
  export EMSDK_PYTHON=$cache/emscripten-4.0.9/bin/python3
  export EM_BINARYEN_ROOT=$cache/binaryen-121
  export EM_CACHE=$cache/emscripten-4.0.9/system-libraries
}

need_node() {
  have node && have npm && (($(node -p 'parseInt(process.versions.node)') >= 20)) && return
  from_conda nodejs 22 "this needs Node.js 20 or later with npm, or else micromamba or conda to fetch it."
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
