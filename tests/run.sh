#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'TEXT'
Usage: tests/run.sh [--n8n SERIES] [CTEST_ARGUMENT...]
       tests/run.sh [--n8n SERIES] --serve FILE

Installs what is missing, builds, starts n8n, the stand-in and PostgreSQL on loopback, and runs the tests.
With --serve it only starts the services, writes their `export` lines to FILE, and waits.
SERIES is n8n's version: 2.41 (the default) or 1.123.

BELAY_PRESET names the CMake preset (default: release). With CI=true, a service that cannot be had is a failure.
TEXT
}

here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=packaging/lib/system.sh
source "$here/../packaging/lib/system.sh"
# shellcheck source=packaging/lib/n8n.sh
source "$here/../packaging/lib/n8n.sh"
# shellcheck source=tests/support/postgresql.sh
source "$here/support/postgresql.sh"

preset=${BELAY_PRESET:-release}
env_file=
if [[ ${1:-} == --n8n ]]; then
    choose_n8n "${2:-}" || { usage >&2 && exit 2; }
    shift 2
fi
case ${1:-} in
-h | --help) usage && exit ;;
--serve)
    (($# == 2)) || { usage >&2 && exit 2; }
    env_file=$2
    ;;
esac

skipped=()
skip() {
    [[ ${CI:-} != true ]] || die "$1 cannot be had, and CI must run every test."
    skipped+=("$1")
}

report_skipped() {
    local service
    for service in "${skipped[@]}"; do
        printf '\n******** SKIPPED: every test that needs %s, which could not be had (see above) ********\n' \
            "$service" >&2
    done
}

# shellcheck disable=SC2317 # The exit trap calls it.
clean_up() {
    stop_postgresql
    [[ -z $env_file ]] || rm -f "$env_file"
}

# Services named by the caller's environment are not the ones this run answers for.
unset "${!BELAY_TEST_N8N_@}" BELAY_TEST_STANDIN_URL BELAY_TEST_PG_URL

ensure_build_packages openssl xvfb xauth file python3 python3-aiosmtpd make
# A second keyring could take over a person's desktop, so elsewhere its test is skipped unless it is there already.
[[ ${CI:-} != true ]] || ensure_packages dbus-daemon dbus-bin gnome-keyring
find_postgresql || { ensure_packages postgresql && find_postgresql; } || skip PostgreSQL
on_exit=clean_up
open_scratch

n8n_install=
if ensure_node; then
    start_job ensure_n8n
    n8n_install=$!
else
    skip n8n
fi

[[ $env_file ]] || run_job build "$preset"

# A service that is installed and does not start is a fault, not a reason to skip.
if [[ ${pg_bin:-} ]]; then
    start_postgresql || die "PostgreSQL did not start."
fi
if [[ $n8n_install ]]; then
    if wait "$n8n_install"; then start_local rig.ts || die "n8n did not start."; else skip n8n; fi
fi

status=0
if [[ $env_file ]]; then
    for name in "${!BELAY_TEST_@}"; do
        printf 'export %s=%q\n' "$name" "${!name}"
    done >"$env_file"
    report_skipped
    say "The services are up. In another shell: source $env_file"
    if [[ ${local_job:-} ]]; then wait "$local_job"; else run_job sleep infinity; fi
else
    # No test may leave a secret in the user's own keychain or data folder.
    export DBUS_SESSION_BUS_ADDRESS=disabled: XDG_DATA_HOME=$scratch/data
    run_job ctest --test-dir "$root/build/$preset" --output-on-failure --no-tests=error -j3 "$@" || status=$?
    report_skipped
fi
exit "$status"
