#!/usr/bin/env bash
# smoke.sh GUI SCREENSHOTS: drives the desktop app on the X display with real keys, and watches its pixels.
set -euo pipefail
gui=$1 screenshots=$2
folder=$(mktemp -d)
mkdir -p "$screenshots"
passed=0 app=
trap '[[ -z $app ]] || kill "$app" 2>/dev/null; rm -r "$folder"' EXIT

# check DESCRIPTION COMMAND...: the command must come to succeed, within half a minute.
check() {
  local description=$1 deadline=$((SECONDS + 30))
  shift
  until "$@"; do
    if ((SECONDS > deadline)); then
      import -window root "$screenshots/desktop-failure.png"
      printf 'FAILED: %s\ndesktop: %d passed, 1 failed\n' "$description" "$passed"
      exit 1
    fi
    sleep 0.1
  done
  echo "ok: $description"
  ((++passed))
}

picture() { import -window root -depth 8 rgb:- | cksum; }
shows() { [[ $(picture) == "$1" ]]; }
has_left() { ! shows "$1"; }
is_drawn() { (($(import -window root -format %k info:) > 100)); }
clipboard_is() { [[ $(xclip -out -selection clipboard 2>/dev/null) == "$1" ]]; }
fails_with() { ! "$gui" "${@:2}" 2>"$folder/errors" && grep -q "$1" "$folder/errors"; }

# Prints the picture once it has held still for a second.
settled_picture() {
  local before=
  until shows "$before"; do
    before=$(picture)
    sleep 1
  done
  echo "$before"
}

check "a missing file is named" fails_with absent.ml "$folder/absent.ml"

program='let big = 0x3fffffff + 1'
printf '%s' "$program" >"$folder/my program.ml"
SDL_VIDEODRIVER=x11 "$gui" --scale 1 "$folder/my program.ml" &
app=$!
check "the window draws" is_drawn
# With no window manager, nobody else gives it the keys.
xdotool search --sync --onlyvisible --name Flambdascope windowfocus --sync mousemove 0 0

start=$(settled_picture)
xdotool key Right
check "the right arrow steps" has_left "$start"
xdotool key End
settled_picture >/dev/null
import -window root "$screenshots/desktop.png"

xdotool key ctrl+a ctrl+c
check "the file is in the editor, and can be copied" clipboard_is "$program"
xdotool type 'let y = 2'
xdotool key ctrl+a ctrl+c
check "typing replaces it" clipboard_is 'let y = 2'

# A stall, in which a shortcut's key goes down and its modifier comes up.
xdotool type 'let z = 3'
xdotool keydown ctrl
settled_picture >/dev/null
kill -STOP "$app"
xdotool keydown a keyup ctrl keyup a key ctrl+c
kill -CONT "$app"
check "a shortcut survives a slow frame" clipboard_is 'let z = 3'

# SDL turns the signal into the event that closing the window gives.
kill -TERM "$app"
wait "$app" && status=0 || status=$?
app=
check "it quits cleanly" test "$status" = 0
echo "desktop: $passed passed, 0 failed"
