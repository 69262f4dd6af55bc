#!/bin/sh
# Removes Hexwake. The player's library, backups and preferences stay.
set -eu
here=$(cd "$(dirname "$0")" && pwd -P)
prefix=${1:-$(cat "$here/prefix" 2>/dev/null || printf '%s' "$HOME/.local")}
. "$here/places.sh"
if [ ! -f "$home/places.sh" ]; then
  echo "Hexwake is not installed under $prefix." >&2
  exit 1
fi

rm -f "$entry" "$file_type" "$icon"
[ "$(readlink "$command")" != "$home/app/hexwake" ] || rm "$command"
rm -rf "$home"
tell_the_desktop
echo "Hexwake is removed. Your library was kept, in ${XDG_DATA_HOME:-$HOME/.local/share}/hexwake."
