#!/usr/bin/env bash
# packages.sh PACKAGES CACHE: unpacks the .deb and the tarball away from the checkout, and uses each.
set -euo pipefail
packages=$1 cache=$2
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

echo "The .deb:"
[[ $(dpkg-deb --field "$packages"/*.deb Depends) == *libsdl2* ]]
dpkg-deb --extract "$packages"/*.deb "$folder/root"
"$(dirname "$0")/installed.sh" "$folder/root/usr" "$PWD" "$cache"

echo "The tarball:"
mkdir "$folder/moved here"
tar -xf "$packages"/*.tar.gz -C "$folder/moved here" --strip-components=1
"$(dirname "$0")/installed.sh" "$folder/moved here" "$PWD" "$cache"
