#!/usr/bin/env bash
# Brings a .ts file, by default the Chinese one, up to date with the sources. New texts are left unfinished.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
target=${1:-$here/belay_zh_CN.ts}
lupdate=${LUPDATE:-$(qmake6 -query QT_HOST_BINS)/lupdate}

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
for book in headlines sentences; do
    sed -E -e '/^(#|$)/d' -e 's/["\\]/\\&/g' -e "s/.*/QT_TRANSLATE_NOOP(\"$book\", \"&\");/" "$here/$book.txt"
done >"$scratch/templates.cpp"

"$lupdate" -locations none -no-obsolete -disable-heuristic number -disable-heuristic similartext \
    -source-language en -target-language zh_CN -I "$root" \
    "$root/app/window" "$root/models/tables" "$root/views" "$scratch/templates.cpp" -ts "$target"
