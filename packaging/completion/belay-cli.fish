function __belay_cli_candidates
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    $words[1] --complete $words[2..] "$typed" 2>/dev/null
end

complete -c belay-cli -n '__belay_cli_candidates | string length -q' -f -a '(__belay_cli_candidates)'
