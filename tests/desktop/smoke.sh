#!/usr/bin/env bash
# smoke.sh GUI SCREENSHOTS: drives the desktop app on the X display with real keys, and watches its pixels.
set -euo pipefail
gui=$1 screenshots=$2
folder=$(mktemp -d)
mkdir -p "$screenshots"
export XDG_STATE_HOME=$folder/state SDL_VIDEODRIVER=x11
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

is_autosaved() { grep -qrsF "$1" --include='autosave-*' "$XDG_STATE_HOME"; }
title_is() { [[ $(xdotool getwindowname "$window") == "$1" ]]; }
file_is() { [[ $(<"$file") == "$1" ]]; }
size_is() { xdotool getwindowgeometry "$window" | grep -q "Geometry: $1"; }
has_ended() { ! kill -0 "$app" 2>/dev/null; }
is_closed() { ! xdotool search --onlyvisible --name Flambdascope >/dev/null; }

editor_holds() {
  xdotool key ctrl+a ctrl+c
  clipboard_is "$1"
}

start_app() {
  "$gui" --scale 1 "$@" &
  app=$!
  check "the window draws" is_drawn
  window=$(xdotool search --sync --onlyvisible --name Flambdascope)
  # With no window manager, nobody else gives it the keys.
  xdotool windowfocus --sync "$window" mousemove 0 0
}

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
file="$folder/my program.ml"
printf '%s' "$program" >"$file"
start_app "$file"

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

check "the title shows unsaved edits" title_is '*my program.ml - Flambdascope'
xdotool key ctrl+s
check "Ctrl+S saves" file_is 'let z = 3'
printf 'let theirs = 4' >"$file"
check "another editor's change is loaded" editor_holds 'let theirs = 4'

xdotool type 'let mine = 5'
check "edits are autosaved" is_autosaved 'let mine = 5'
kill -KILL "$app"
wait "$app" 2>/dev/null || true
check "a crash closes the window" is_closed
start_app
check "the edits are back after it" editor_holds 'let mine = 5'

xdotool windowsize "$window" 1100 700
before=$(settled_picture)
xdotool key ctrl+q
check "quitting asks about them" has_left "$before"
settled_picture >/dev/null
import -window root "$screenshots/desktop-question.png"
xdotool key Return
check "the answer saves them" file_is 'let mine = 5'
check "and then it quits" has_ended
check "the window has gone" is_closed

start_app "$file"
check "the window's size is remembered" size_is 1100x700
kill -TERM "$app"
wait "$app" && status=0 || status=$?
app=
check "it quits cleanly at a signal" test "$status" = 0
echo "desktop: $passed passed, 0 failed"
