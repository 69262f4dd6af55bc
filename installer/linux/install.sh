#!/bin/sh
# Installs Hexwake for this user, or under the folder given: ./install.sh /usr/local
set -eu
here=$(cd "$(dirname "$0")" && pwd -P)
prefix=${1:-$HOME/.local}
mkdir -p "$prefix"
prefix=$(cd "$prefix" && pwd)
. "$here/places.sh"
if [ -e "$home" ] && [ ! -f "$home/places.sh" ]; then
  echo "$home is there already, and is not a Hexwake that this script installed. Nothing was changed." >&2
  exit 1
fi

mkdir -p "$prefix/lib" "$prefix/bin" "$(dirname "$entry")" "$(dirname "$file_type")" "$(dirname "$icon")"
# Copied beside its place first, so that a full disk leaves the old version working.
rm -rf "$home.new"
cp -RP "$here" "$home.new"
printf '%s' "$prefix" >"$home.new/prefix"
rm -rf "$home"
mv "$home.new" "$home"
ln -sf "$home/app/hexwake" "$command"
cp "$home/hexwake.svg" "$icon"
cp "$home/hexwake.xml" "$file_type"
# A desktop entry's command is unescaped twice, and % begins a field.
program=$(printf '%s' "$home/app/hexwake" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')
# Some desktops cannot read quotes, so a plain path goes without.
case $program in *[!A-Za-z0-9/._-]*) program="\"$program\"" ;; esac
{ grep -v '^Exec=' "$home/hexwake.desktop"; printf 'Exec=%s %%f\n' "$program"; } >"$entry"
tell_the_desktop

echo "Hexwake is in your applications menu, and its command is $command."
echo "To remove it, run $home/uninstall.sh. Your ships, battles and campaigns will stay."
if command -v ldd >/dev/null; then
  window=$home/app/_internal/PySide6/Qt/plugins/platforms/libqxcb.so
  missing=$(LD_LIBRARY_PATH=$home/app/_internal ldd "$window" 2>/dev/null | awk '/not found/ {print $1}' | sort -u | xargs)
  [ -z "$missing" ] || echo "The window needs these system libraries, which are missing: $missing" >&2
fi
