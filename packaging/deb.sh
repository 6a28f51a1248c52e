#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'TEXT'
Usage: packaging/deb.sh

Installs what is missing, builds Belay, and writes the packages belay and belay-cli to build/packages.
BELAY_PRESET names the CMake preset (default: release).
TEXT
}

case ${1:-} in
'') ;;
-h | --help) usage && exit ;;
*) usage >&2 && exit 2 ;;
esac

# shellcheck source=packaging/lib/system.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib/system.sh"

preset=${BELAY_PRESET:-release}
# The packages' folders take their permissions from it.
umask 022
ensure_build_packages file
build "$preset" belay_installables
cpack --config "$root/build/$preset/CPackConfig.cmake" -B "$root/build/packages"
