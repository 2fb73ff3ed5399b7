# Paths, progress messages and system packages. Sourced by ./dev.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/flambdascope
jobs=${FLAMBDASCOPE_JOBS:-$(getconf _NPROCESSORS_ONLN)}

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'dev: %s\n' "$*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

# quietly DESCRIPTION COMMAND...: announces a chatty command, and shows its output only if it fails.
quietly() {
  local description=$1 log status
  shift
  say "$description"
  log=$(mktemp)
  # A background job, because `set -e` does not apply inside a command whose status is tested.
  ("$@") >"$log" 2>&1 &
  wait $! && status=0 || status=$?
  ((status == 0)) || tail -n 40 "$log" >&2
  rm -f "$log"
  ((status == 0)) || die "failed: $description"
}

# once NAME COMMAND...: fills $cache/NAME by running COMMAND with that folder as its last argument.
# A half-made folder is made again, and checkouts that share the cache wait for each other.
once() {
  local folder=$cache/$1
  shift
  [[ -e $folder/.complete ]] && return
  mkdir -p "$(dirname "$folder")"
  (
    flock 9
    [[ -e $folder/.complete ]] && exit
    rm -rf "$folder"
    "$@" "$folder"
    touch "$folder/.complete"
  ) 9>"$folder.lock"
}

install_packages() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

# need PACKAGE=PROOF...: installs each Debian package whose proof, a command or an absolute path, is absent.
need() {
  local item proof missing=()
  for item; do
    proof=${item#*=}
    [[ $proof == /* && -e $proof ]] || have "$proof" || missing+=("${item%%=*}")
  done
  ((${#missing[@]})) || return 0
  have apt-get || die "missing, by their Debian names: ${missing[*]}. See docs/building.md for other systems."
  if ((EUID != 0)) && ! { have sudo && sudo -v; }; then
    die "missing system packages. As root, run: apt-get install ${missing[*]}"
  fi
  quietly "Installing ${missing[*]}" install_packages "${missing[@]}"
}
