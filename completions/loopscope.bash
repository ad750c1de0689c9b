# bash completion for loopscope. Commands, options and lessons come from the program itself.
# It keeps to what bash 3.2 has, as that is the bash of macOS.

# _loopscope_program WORD: the program that a typed command names. bash hands it over unexpanded.
_loopscope_program() {
    local program=$1
    case $program in
    \~/*) program=$HOME/${program#*/} ;;
    \$HOME/*) program=$HOME/${program#*/} ;;
    esac
    type -P "$program" || echo loopscope
}

# _loopscope_offer ARGUMENT...: adds what compgen finds with them
_loopscope_offer() {
    local match
    while IFS= read -r match; do
        COMPREPLY+=("$match")
    done < <(compgen "$@")
}

# _loopscope_value_of HELP OPTION: what the option takes, such as FILE or en|zh; nothing for a flag
_loopscope_value_of() {
    local option=$2
    [[ $option != -o ]] || option=--output
    sed -n "s/^  $option \([^ ]*\).*/\1/p" <<<"$1"
}

# _loopscope_offer_values VALUE WORD
_loopscope_offer_values() {
    case $1 in
    *\|*) _loopscope_offer -W "${1//|/ }" -- "$2" ;;
    FILE | PATH) _loopscope_offer -f -- "$2" ;;
    DIR) _loopscope_offer -d -- "$2" ;;
    esac
}

# _loopscope_offer_commands HELP WORD: offers them until one has been typed
_loopscope_offer_commands() {
    local commands command
    commands=$(sed -n 's/^  loopscope \([a-z][a-z]*\) .*/\1/p' <<<"$1")
    for command in $commands; do
        [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " != *" $command "* ]] || return 0
    done
    _loopscope_offer -W "$commands" -- "$2"
}

_loopscope() {
    local word=$2 program help value=
    program=$(_loopscope_program "$1")
    help=$("$program" --lang en --help-all 2>/dev/null)
    COMPREPLY=()

    # How COMP_WORDS splits --host=node depends on the version of bash, so the line is read instead.
    local after_option=' (-[a-z-]+)(=| +)([^ ]|\\ )*$'
    if [[ ${COMP_LINE:0:COMP_POINT} =~ $after_option ]]; then
        value=$(_loopscope_value_of "$help" "${BASH_REMATCH[1]}")
    fi

    if [[ $value ]]; then
        _loopscope_offer_values "$value" "$word"
    elif [[ $word == -* ]]; then
        _loopscope_offer -W "$(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")" -- "$word"
    else
        _loopscope_offer_commands "$help" "$word"
        _loopscope_offer -W "$("$program" lessons 2>/dev/null | cut -d ' ' -f 1)" -- "$word"
        _loopscope_offer -f -- "$word"
    fi
}

complete -o filenames -F _loopscope loopscope
