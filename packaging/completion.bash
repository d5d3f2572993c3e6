# Completion for bash. It reads the program's help, so it knows every verb and option.

_unvex() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local verb=() help choices
    help=$("${COMP_WORDS[0]}" --help 2>/dev/null)
    while [[ $help == *Subcommands:* && $((${#verb[@]} + 1)) -lt $COMP_CWORD ]]; do
        verb+=("${COMP_WORDS[${#verb[@]} + 1]}")
        help=$("${COMP_WORDS[0]}" "${verb[@]}" --help 2>/dev/null)
    done
    if [[ $word == -* ]]; then
        choices=$(awk '/^  -/ { gsub(/,/, " ", $1); print $1 }' <<<"$help")
    elif [[ $help == *Subcommands:* ]]; then
        choices=$(sed '1,/^Subcommands:/d' <<<"$help" | awk '{ print $1 }')
    else
        choices=$(awk -v option=",$before," 'index("," $1 ",", option) && /^  -/ && $2 ~ /\|/ {
            sub(/=.*/, "", $2); gsub(/\|/, " ", $2); print $2 }' <<<"$help")
    fi
    # shellcheck disable=SC2207 # no choice has a blank, and zsh has no mapfile
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}

# With no choices, it completes file names.
complete -o default -F _unvex unvex
