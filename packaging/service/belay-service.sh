#!/bin/sh
# Runs belay-cli as the watcher's account, with its database and its secrets. See belay-service(8).
set -eu

if [ -n "${CREDENTIALS_DIRECTORY:-}" ]; then
    prefix=$CREDENTIALS_DIRECTORY/belay_
elif [ "$(id -u)" = 0 ]; then
    prefix=/etc/belay/credentials/
else
    echo "belay-service: Run it as root, as in: sudo belay-service doctor" >&2
    exit 1
fi

# The caller's own data folder and keychain are out of the watcher's reach.
unset XDG_DATA_HOME XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS
export BELAY_DB=/var/lib/belay/belay.db
for file in "$prefix"*; do
    name=${file#"$prefix"}
    case $name in [0-9]* | *[!A-Za-z0-9_]*) continue ;; esac
    value=$(cat "$file")
    export "$name=$value"
done

set -- "$(dirname "$0")/../bin/belay-cli" "$@"
[ "$(id -u)" != 0 ] || set -- runuser -u belay -- "$@"
exec "$@"
