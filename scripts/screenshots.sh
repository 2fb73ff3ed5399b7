#!/usr/bin/env bash
# screenshots.sh GUI: redraws docs/images by driving the desktop app on an X display of 1280 by 720.
set -euo pipefail
gui=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/.."
state=$(mktemp -d)
app=
trap '[[ -z $app ]] || kill "$app"; rm -r "$state"' EXIT

# Returns once the screen has held still for a second.
settle() {
  local before now=
  until [[ ${before-none} == "$now" ]]; do
    before=$now
    sleep 1
    now=$(import -window root -depth 8 rgb:- | cksum)
  done
}

# picture NAME FILE KEY...
picture() {
  local name=$1 file=$2 key
  XDG_STATE_HOME=$state/$name SDL_VIDEODRIVER=x11 "$gui" --scale 1 "$file" &
  app=$!
  xdotool search --sync --onlyvisible --name Flambdascope windowfocus --sync
  xdotool mousemove 1 1
  settle
  for key in "${@:3}"; do xdotool key "$key" sleep 0.3; done
  settle
  import -window root -strip +dither -colors 255 "png8:docs/images/$name.png"
  kill "$app"
  wait "$app"
  app=
  echo "docs/images/$name.png"
}

picture app tests/programs/list_closure.ml e w
picture join tests/programs/tuple_join.ml j
picture large assets/example.ml z z z z z r f o l d underscore c Return Return
picture lesson assets/lessons/06/folding.ml Next Next Next
