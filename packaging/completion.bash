# Bash completion for wits. It reads the words from the program's own help.

_wits_commands() {
    "$1" --help | sed -n '/^Commands:/,/^$/s/^  \([^ ]*\).*/\1/p'
}

# What may come first after a command: an example's name, a choice such as a|b, or a listed action.
_wits_first_words() {
    if [[ $2 == examples ]]; then
        "$1" examples | cut -d ' ' -f 1
        return
    fi
    "$1" "$2" --help | sed -n -e '1s/^Usage: wits [^ ]* \([a-z]*|[a-z|]*\).*/\1/p' \
        -e '/^Options:/q' -e 's/^  \([a-z][a-z]*\) .*/\1/p' | tr '|' ' '
}

_wits() {
    local wits=${1/#\~\//$HOME/} typed=$2 name=${COMP_WORDS[1]} words=
    {
        if ((COMP_CWORD == 1)); then
            words="$(_wits_commands "$wits") help --help --version"
        elif [[ $name == help ]]; then
            words=$(_wits_commands "$wits")
        elif [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
            words= # The rest is another program's.
        elif [[ $typed == -* ]]; then
            words=$("$wits" "$name" --help | sed -n '/^Options:/,/^$/s/^  \(--[^ ]*\).*/\1/p')
        elif ((COMP_CWORD == 2)); then
            words=$(_wits_first_words "$wits" "$name")
        fi
    } 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

# Where no word fits, bash offers files.
complete -o default -F _wits wits
