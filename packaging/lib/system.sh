# shellcheck shell=bash
# Debian packages, the build and background jobs. Sourced by the scripts, which then run from any folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
on_exit=true

say() { printf 'belay: %s\n' "$*" >&2; }

die() {
    say "$@"
    exit 1
}

# Installs those of the named Debian packages that are missing, and needs no privileges when none is.
ensure_packages() {
    if ! command -v dpkg-query >/dev/null; then
        say "This is not Debian, so nothing is installed. It needs the equivalents of: $*"
        return
    fi
    local present name missing=() sudo=()
    # shellcheck disable=SC2016
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed ' | tr , ' ')
    for name; do
        [[ $present == *" $name "* ]] || missing+=("$name")
    done
    ((${#missing[@]})) || return 0

    say "Installing ${missing[*]}"
    ((EUID == 0)) || sudo=(sudo)
    # One unreachable source fails the update, although the others may have all that is needed.
    "${sudo[@]}" apt-get update -qq || true
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" &&
        return
    say "Could not install them. As root, run: apt-get install ${missing[*]}"
    return 1
}

# Installs what the build needs, and the packages named.
ensure_build_packages() {
    ensure_packages build-essential cmake ninja-build pkg-config \
        qt6-l10n-tools qt6-tools-dev qt6-translations-l10n \
        qt6-base-dev qt6-base-dev-tools libqt6svg6-dev qt6-charts-dev libqt6opengl6-dev libqt6sql6-sqlite \
        libqt6sql6-psql qt6-qpa-plugins libgl1-mesa-dev qtkeychain-qt6-dev nlohmann-json3-dev libexpected-dev \
        libcli11-dev libre2-dev libzstd-dev libmicrohttpd-dev \
        libcurl4-openssl-dev libsecret-1-0 bootstrap-icons fonts-inter fonts-noto-core fonts-noto-cjk "$@"
}

# build PRESET [TARGET...]. A build folder that exists keeps the options it was configured with.
build() {
    local preset=$1 folder=$root/build/$1
    shift
    [[ -f $folder/build.ninja ]] || cmake -S "$root" --preset "$preset" || return
    cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:-all}"
}

# Starts a command in a process group of its own, so that stop_jobs ends its children too. $! is its id.
start_job() {
    set -m
    "$@" </dev/null &
    set +m
}

# Bash holds a trap back until a foreground command ends, but not while it waits for a job.
run_job() {
    start_job "$@"
    wait $!
}

stop_jobs() {
    local job
    for job in $(jobs -pr); do
        kill -- "-$job" 2>/dev/null || true
    done
    wait
}

# Makes the private folder $scratch. However the script ends, its jobs are stopped, the function named by $on_exit is
# called, and the folder is removed.
open_scratch() {
    scratch=$(mktemp -d -t belay.XXXXXX)
    trap 'trap "" HUP INT TERM; stop_jobs; $on_exit; rm -rf "$scratch"' EXIT
    trap 'exit 129' HUP
    trap 'exit 130' INT
    trap 'exit 143' TERM
}

# wait_for_file FILE JOB fails if the job ends first.
wait_for_file() {
    until [[ -e $1 ]]; do
        kill -0 "$2" 2>/dev/null || return 1
        sleep 0.2
    done
}
