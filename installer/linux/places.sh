# Where the two scripts put things, given $prefix. The player's library, share/hexwake, is none of them.
home=$prefix/lib/hexwake
share=$prefix/share
[ "$prefix" != "$HOME/.local" ] || share=${XDG_DATA_HOME:-$share}
command=$prefix/bin/hexwake
entry=$share/applications/hexwake.desktop
file_type=$share/mime/packages/hexwake.xml
icon=$share/icons/hicolor/scalable/apps/hexwake.svg

tell_the_desktop() {
  if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime" 2>/dev/null || true; fi
  if command -v update-desktop-database >/dev/null; then update-desktop-database -q "$share/applications" || true; fi
}
