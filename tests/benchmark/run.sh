#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'TEXT'
Usage: tests/benchmark/run.sh peer  [--keep FOLDER] [--runs N] [--executions N]
       tests/benchmark/run.sh scale [--keep FOLDER] [--runs N] [--sizes N,N] [--databases sqlite,postgresql]
                                    [--parts window,busy,commands,copies]

peer   fills a scratch n8n, and times Belay's window and n8n's Executions page on the same data.
scale  times every screen and every command on made-up histories of 100,000 and 1,000,000 executions.

Both install what is missing and print Markdown tables. --keep leaves the data in FOLDER for the next time; give it
first. BELAY_BIN names a folder that has belay-bench and belay-cli already, so that nothing is built.
TEXT
}

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=packaging/lib/system.sh
source "$here/../../packaging/lib/system.sh"
# shellcheck source=packaging/lib/n8n.sh
source "$here/../../packaging/lib/n8n.sh"
# shellcheck source=tests/support/postgresql.sh
source "$here/../support/postgresql.sh"

mode=${1:-}
case $mode in
-h | --help) usage && exit ;;
peer | scale) shift ;;
*) usage >&2 && exit 2 ;;
esac
kept=
if [[ ${1:-} == --keep && ${2:-} ]]; then
    mkdir -p "$2"
    kept=$(realpath "$2")
    shift 2
fi

# Standard output is for the tables.
{
    ensure_build_packages xvfb xauth python3 make
    if [[ $mode == peer ]]; then
        command -v chromium >/dev/null || ensure_packages chromium
    else
        find_postgresql || { ensure_packages postgresql && find_postgresql; }
    fi
    on_exit=stop_postgresql
    open_scratch
    ensure_node
    ensure_n8n
    (cd "$here" && npm ci --ignore-scripts --no-audit --no-fund --loglevel error)
    [[ ${BELAY_BIN:-} ]] || run_job build release belay-bench
    if [[ $mode == scale ]]; then
        start_postgresql ${kept:+"$kept/postgresql"} ||
            die "PostgreSQL did not start. Can its account reach the folder?"
        PATH=$pg_bin:$PATH
    fi
} >&2

# Nothing of the user's own settings, keychain or data is read or written.
export BELAY_BIN=${BELAY_BIN:-$root/build/release/bin} DBUS_SESSION_BUS_ADDRESS=disabled: QT_QPA_PLATFORM=xcb \
    XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_RUNTIME_DIR=$scratch LC_ALL=C.UTF-8 LANGUAGE=en
run_job xvfb-run --auto-servernum --server-args '-screen 0 1920x1080x24' \
    node --disable-warning=ExperimentalWarning "$here/$mode/main.ts" \
    "$n8n_folder" "$scratch" "${kept:-$scratch/kept}" "$@"
