# Third-party sources, taken from Debian's source packages into the cache. Sourced by ./dev.

# A private apt state, so that newer suites are read without root and without changing the system's.
private_apt() {
  local state=$cache/apt
  apt-get -o "Dir::Etc::sourcelist=$state/sources.list" -o Dir::Etc::sourceparts=/dev/null \
    -o "Dir::State::lists=$state/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= \
    -o "APT::Sandbox::User=$(id -un)" "$@"
}

# The lists are refreshed at most hourly: one run fetches many packages, but a rolling suite goes stale.
update_source_lists() {
  local state=$cache/apt archive suite
  [[ -n $(find "$state/updated" -mmin -60 2>/dev/null) ]] && return
  # shellcheck disable=SC2016
  archive=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') ||
    die "apt's configuration names no Debian archive. See docs/building.md for other systems."
  mkdir -p "$state/lists/partial"
  for suite in trixie forky; do
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive $suite main"
  done >"$state/sources.list"
  private_apt update --error-on=any
  touch "$state/updated"
}

# unpack_source PACKAGE SUITE FOLDER: upstream's own tarball, without Debian's patches.
unpack_source() {
  local package=$1 suite=$2 folder=$3
  update_source_lists
  mkdir -p "$folder/.download"
  cd "$folder/.download"
  private_apt source --download-only --tar-only --only-source "$package/$suite"
  tar -xf ./*.orig.tar.?z -C "$folder" --strip-components=1 --no-same-owner
  rm -rf "$folder/.download"
}

# source_package NAME PACKAGE SUITE VERSION: fetches it, and tells CMake that dependency NAME is there.
source_package() {
  local name=$1 package=$2 suite=$3 version=$4
  once "src/$name-$version" quietly "Fetching $name $version" unpack_source "$package" "$suite"
  source_options+=("-DFETCHCONTENT_SOURCE_DIR_${name^^}=$cache/src/$name-$version")
}

# trixie is a release, so its versions are fixed. forky rolls, so its versions are the least that work.
fetch_sources() {
  source_options=()
  have apt-get || return 0 # CMake then downloads from upstream.
  source_package ocaml ocaml trixie 5.3.0
  source_package fmt fmtlib forky 11.1
  source_package imgui imgui forky 1.92
  source_package googletest googletest trixie 1.16.0
  source_package json nlohmann-json3 trixie 3.11.3
  source_package cli11 cli11 trixie 2.4.1
  source_package robin_map robin-map trixie 1.3.0
  source_package dtl dtl trixie 1.21
  source_package sdl2 libsdl2 trixie 2.32.4
  source_package zlib zlib trixie 1.3.1
  source_package zstd libzstd trixie 1.5.7

  once ocaml-5.3.0-native quietly "Building OCaml's front end (a few minutes)" \
    scripts/build_ocaml.sh "$cache/src/ocaml-5.3.0"
  source_options+=("-DOCAML_TREE=$cache/ocaml-5.3.0-native")
}
