# shellcheck shell=bash
# Installs Node.js and n8n into the user's cache folder. Needs system.sh.

node_major=24
cache=${XDG_CACHE_HOME:-$HOME/.cache}/belay

# choose_n8n SERIES fails for a series that this file cannot install.
choose_n8n() {
    case $1 in
    2.41) n8n_version=2.41.1 n8n_overrides='{}' ;;
    # Its own xlsx would be downloaded from outside the registry.
    1.123) n8n_version=1.123.81 n8n_overrides='{"xlsx":"0.18.5"}' ;;
    *) return 1 ;;
    esac
    n8n_folder=$cache/n8n-$n8n_version
}
choose_n8n 2.41

is_new_node() {
    [[ $("$1" --version 2>/dev/null) =~ ^v([0-9]+) ]] && ((BASH_REMATCH[1] >= node_major))
}

# install_once FOLDER CHECK INSTALL. A folder without the marker is kept if it passes the check, and is otherwise what
# an interrupted install left behind.
install_once() (
    local folder=$1 check=$2 install=$3
    [[ -e $folder/.complete ]] && return
    mkdir -p "$cache" && exec 9>"$folder.lock" && flock 9 || return
    if ! "$check" 2>/dev/null; then
        rm -rf "$folder"
        if ! { "$install" && "$check"; } >"$folder.log" 2>&1; then
            tail -n 20 "$folder.log" >&2
            say "Could not install $folder. The whole log is $folder.log"
            return 1
        fi
    fi
    touch "$folder/.complete"
)

# micromamba writes a package's record after its files.
check_node() { compgen -G "$cache/node/conda-meta/nodejs-*.json" >/dev/null && is_new_node "$cache/node/bin/node"; }

install_node() { micromamba create -y -p "$cache/node" --override-channels -c conda-forge "nodejs=$node_major"; }

# Leaves a new enough node first on PATH.
ensure_node() {
    is_new_node node && command -v npm >/dev/null && return
    if ! check_node && ! command -v micromamba >/dev/null; then
        say "n8n needs Node.js $node_major or later. Put one on PATH, with its npm (see nodejs.org)," \
            "or install micromamba, with which this script fetches one from conda-forge."
        return 1
    fi
    install_once "$cache/node" check_node install_node || return
    PATH=$cache/node/bin:$PATH
}

# The addon is built last, so it loads only from a whole install.
check_n8n() { node -e 'require(process.argv[1])' "$n8n_folder/node_modules/sqlite3"; }

install_n8n() (
    mkdir -p "$n8n_folder" && cd "$n8n_folder" || return
    printf '{"private":true,"overrides":%s}\n' "$n8n_overrides" >package.json || return
    # The install scripts download binaries from outside the registry. Only sqlite3 has no prebuilt copy.
    npm install --ignore-scripts --no-audit --no-fund --save-exact "n8n@$n8n_version" || return
    local prefix
    prefix=$(node -p 'path.resolve(process.execPath, "../..")')
    if [[ -e $prefix/include/node/node_api.h ]]; then
        export npm_config_nodedir=$prefix CPATH=$prefix/include
    fi
    npm explore sqlite3 -- node-gyp rebuild
)

# Needs ensure_node, and Debian's python3 and make.
ensure_n8n() {
    [[ -d $n8n_folder ]] || say "Installing n8n $n8n_version into $n8n_folder (once: some minutes and 3 GB)"
    install_once "$n8n_folder" check_n8n install_n8n
}

# start_local SCRIPT runs a program of packaging/local as a job, waits until it has written $scratch/local.env, and
# reads that file. The job's id is left in $local_job.
# shellcheck disable=SC2154 # root and scratch come from system.sh.
start_local() {
    say "Starting n8n $n8n_version on loopback"
    start_job node "$root/packaging/local/$1" "$n8n_folder" "$scratch"
    local_job=$!
    wait_for_file "$scratch/local.env" "$local_job" || return
    # shellcheck source=/dev/null
    source "$scratch/local.env"
}
