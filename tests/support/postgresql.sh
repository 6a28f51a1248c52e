# shellcheck shell=bash
# A throwaway PostgreSQL cluster on loopback. Needs packaging/lib/system.sh.

pg_folder=
pg_kept=

# PostgreSQL refuses to run as root.
as_cluster_owner() (
    cd / || return
    if ((EUID == 0)); then runuser -u postgres -- "$@"; else "$@"; fi
)

# Sets pg_bin to the folder of the newest server installed.
find_postgresql() {
    local program
    program=$(compgen -G '/usr/lib/postgresql/*/bin/pg_ctl' | sort -V | tail -n 1)
    [[ $program ]] || program=$(command -v pg_ctl) || return
    pg_bin=$(dirname "$program")
}

# start_postgresql [FOLDER] exports BELAY_TEST_PG_URL. A cluster in a folder that is named is kept for the next time.
# It also exports BELAY_TEST_PG_BIN, for tests that need a cluster of their own.
# shellcheck disable=SC2120
start_postgresql() {
    pg_kept=${1:-}
    pg_folder=${pg_kept:-$(mktemp -d -t belay-pg.XXXXXX)} && mkdir -p "$pg_folder" || return
    ((EUID != 0)) || chown postgres "$pg_folder" || return
    [[ -e $pg_folder/PG_VERSION ]] || as_cluster_owner "$pg_bin/initdb" --pgdata "$pg_folder" --username belay \
        --auth trust --encoding UTF8 --locale C.UTF-8 --no-sync >/dev/null || return

    local port settings="-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c max_connections=300"
    # PostgreSQL cannot pick a free port itself. These lie below the ones the kernel hands out.
    for port in $(shuf -i 20000-29999 -n 5); do
        if as_cluster_owner "$pg_bin/pg_ctl" start --silent --pgdata "$pg_folder" --log "$pg_folder/server.log" \
            --options "-p $port $settings"; then
            export BELAY_TEST_PG_URL=postgresql://belay@127.0.0.1:$port/postgres BELAY_TEST_PG_BIN=$pg_bin
            return
        fi
    done
    tail "$pg_folder/server.log" >&2
    return 1
}

stop_postgresql() {
    [[ $pg_folder ]] || return 0
    local mode=immediate
    [[ -z $pg_kept ]] || mode=fast
    if [[ -e $pg_folder/postmaster.pid ]]; then
        as_cluster_owner "$pg_bin/pg_ctl" stop --silent --pgdata "$pg_folder" --mode "$mode" || true
    fi
    [[ $pg_kept ]] || rm -rf "$pg_folder"
}
