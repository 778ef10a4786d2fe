#!/bin/sh
# Adds this folder's Shipyard to your applications menu, and opens its files with it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
{
  grep -v '^Exec=' "$here/shipyard.desktop"
  printf 'Exec="%s/shipyard" %%F\n' "$here"
} >"$data/applications/shipyard.desktop"
cp "$here/shipyard-mime.xml" "$data/mime/packages/"
cp "$here/shipyard.svg" "$data/icons/hicolor/scalable/apps/"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Shipyard is in your applications menu."
