# bash completion for loopscope. Options and lessons come from the program itself.

_loopscope() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
    case $previous in
    --host) words='browser node node10 node26' ;;
    --view) words='timeline calls variables promises why' ;;
    --lang) words='en zh' ;;
    -o | --output | --node | --root | --step-into) words= ;;
    *)
        if [[ $current == -* ]]; then
            words=$("$1" --lang en --help | sed -n 's/^  \(--[a-z-]*\) .*/\1/p')
        else
            words=$("$1" lessons | cut -d ' ' -f 1)
            ((COMP_CWORD > 1)) || words+=' run trace orders compare verify quiz record lessons'
            compopt -o filenames 2>/dev/null
            mapfile -t COMPREPLY < <(compgen -f -- "$current")
        fi
        ;;
    esac
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _loopscope loopscope
