# shellcheck shell=bash
# Completion for belay-cli, which lists the candidates itself. Without any, bash offers files.
_belay_cli() {
    mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f 1)
}
complete -o default -F _belay_cli belay-cli
