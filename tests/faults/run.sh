#!/usr/bin/env bash
# The fault run of docs/faults.md. --help lists its options.
set -euo pipefail

here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=packaging/lib/system.sh
source "$here/../../packaging/lib/system.sh"
# shellcheck source=packaging/lib/n8n.sh
source "$here/../../packaging/lib/n8n.sh"

ensure_packages python3 make libfaketime
ensure_node || die "The fault run needs Node.js."
open_scratch
run_job ensure_n8n
FAKETIME_LIBRARY=$(compgen -G '/usr/lib/*/faketime/libfaketimeMT.so.1' | head -n 1) \
    run_job node --disable-warning=ExperimentalWarning "$root/tests/faults/main.ts" "$n8n_folder" "$scratch" \
    --programs "$root/build/${BELAY_PRESET:-release}/bin" "$@"
