#!/usr/bin/env bash
# installed.sh PREFIX FOLDER...: uses what is installed under PREFIX, with each FOLDER out of reach.
set -euo pipefail
prefix=$1
shift

# Empty file systems go over them, in a namespace of this script's own.
if (($#)); then
  if unshare --map-root-user --mount true 2>/dev/null; then
    # shellcheck disable=SC2016
    exec unshare --map-root-user --mount bash -ec \
      'cd /; for hidden in "${@:3}"; do mount -t tmpfs none "$hidden"; done; exec bash -c "$1" installed "$2"' \
      hide "$(<"$0")" "$prefix" "$@"
  fi
  echo "note: there are no user namespaces here, so the checkout and the cache stay in reach"
fi

work=$(mktemp -d)
app=
trap '[[ -z $app ]] || kill "$app"; rm -r "$work"' EXIT
trap 'echo "FAILED: $BASH_COMMAND"' ERR
cd "$work"
# Nothing is on PATH, so no OCaml is.
bare=(env -i PATH=/nonexistent "HOME=$work" "DISPLAY=$DISPLAY" "XAUTHORITY=${XAUTHORITY-}")

echo 'let () = Printf.printf "%d" (List.fold_left ( + ) 0 [20; 22])' >answer.ml
[[ $("${bare[@]}" "$prefix/bin/flambdascope" run answer.ml) == 42 ]]
"${bare[@]}" "$prefix/bin/flambdascope" check answer.ml >/dev/null
"${bare[@]}" "$prefix/bin/flambdascope" export answer.ml -o answer.html >/dev/null
grep -q 'List.fold_left ( + )' answer.html
echo "ok: the command line runs, checks and exports"

# An autosave names the step's rule only once the program has compiled.
"${bare[@]}" "$prefix/bin/flambdascope-gui" answer.ml &
app=$!
deadline=$((SECONDS + 60))
until grep -qrs '"rule"' .local/state/flambdascope; do
  ((SECONDS < deadline))
  sleep 0.1
done
kill "$app"
wait "$app"
app=
echo "ok: the desktop app compiles a program"

for holder in 'the OCaml Core System' 'Omar Cornut' 'Inter Project Authors' JetBrains 'Dave Gandy'; do
  grep -qi "$holder" "$prefix/share/doc/flambdascope/NOTICES.txt"
  grep -qi "$holder" answer.html
done
grep -q 'Sam Lantinga' answer.html
desktop-file-validate "$prefix/share/applications/flambdascope.desktop"
test -s "$prefix/share/icons/hicolor/scalable/apps/flambdascope.svg"
test -s "$prefix/share/man/man1/flambdascope.1"
echo "ok: the notices, the desktop entry, the icon and the man page are there"

cmake -S "$prefix/share/doc/flambdascope/examples/embedding" -B example "-DCMAKE_PREFIX_PATH=$prefix" >/dev/null
cmake --build example >/dev/null
[[ $("${bare[@]}" example/simplify 'let x = 6 * 7') == *42* ]]
echo "ok: the example builds against the installed core"
