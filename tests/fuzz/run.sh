#!/usr/bin/env bash
set -euo pipefail

if [[ ${1:-60} == *[!0-9]* ]]; then
    cat <<'TEXT'
Usage: tests/fuzz/run.sh [SECONDS [PARSER...]]

Fuzzes each parser for SECONDS (default: 60) under the address and undefined-behaviour sanitizers.
The parsers are execution, text, schedule and import. The corpus grows in build/fuzz/corpus/PARSER, where saved
executions or files of your own can be added. An input that fails is left in build/fuzz.
TEXT
    exit 2
fi

here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=packaging/lib/system.sh
source "$here/../../packaging/lib/system.sh"

seconds=${1:-60}
parsers=("${@:2}")
((${#parsers[@]})) || parsers=(execution text schedule import)

ensure_build_packages clang-22 libclang-rt-22-dev
build fuzz belay-fuzz

folder=$root/build/fuzz
for parser in "${parsers[@]}"; do
    seeds=("$root/tests/fuzz/seeds/$parser")
    [[ $parser != import ]] || seeds+=("$root/resources/policy" "$root/resources/templates")
    mkdir -p "$folder/corpus/$parser"
    status=0
    BELAY_FUZZ=$parser "$folder/tests/bin/belay-fuzz" -max_total_time="$seconds" -max_len=32768 -timeout=10 \
        -artifact_prefix="$folder/$parser-" "$folder/corpus/$parser" "${seeds[@]}" 2>"$folder/$parser.log" || status=$?
    if ((status != 0)); then
        tail -n 60 "$folder/$parser.log" >&2
        die "$parser failed. The whole log is $folder/$parser.log"
    fi
    say "$parser: $(tail -n 1 "$folder/$parser.log")"
done
