# fish completion for loopscope. Commands, options and lessons come from the program itself.

# Runs the program that the command line names. fish 3 hands it over unexpanded.
function __loopscope_run
    set -l program (commandline -opc)[1]
    if string match -qr '^(~|\$HOME)/' -- $program
        set program $HOME/(string split -m 1 / -- $program)[2]
    end
    command -q $program; or set program loopscope
    command -q $program; and command $program $argv 2>/dev/null
end

# Prints the help, with each description on the line of its option.
function __loopscope_help
    set -l help (__loopscope_run --lang en --help-all | string collect)
    string replace -ra '\n {3,}' '  ' -- "$help"
end

# Prints what an option takes, such as FILE or en|zh. It fails for a flag.
function __loopscope_value_of --argument-names option
    string match -qr -- '^-[a-z-]+$' "$option"; or return
    test "$option" = -o; and set option --output
    __loopscope_help | string replace -rf -- "^  $option (\S+).*" '$1'
end

# Prints what the word at the cursor is: an option's value as above, OPTION or PROGRAM.
function __loopscope_wanted
    set -l word (commandline -ct)
    __loopscope_value_of (commandline -opc)[-1]; and return
    switch "$word"
        case '-*=*'
            __loopscope_value_of (string split -f 1 = -- $word)
        case '-*'
            echo OPTION
        case '*'
            echo PROGRAM
    end
end

# Prints the commands, until one has been typed.
function __loopscope_commands
    set -l commands (__loopscope_help | string replace -rf '^  loopscope ([a-z]+) \S* +' '$1\t')
    __fish_seen_subcommand_from (string split -f 1 \t -- $commands); or string join \n -- $commands
end

function __loopscope_candidates
    # fish matches the whole word, so a value is offered with any --option= that is before it.
    set -l option (commandline -ct | string match -r '^-[a-z-]+=')
    set -l wanted (__loopscope_wanted)
    switch "$wanted"
        case '*|*'
            printf '%s\n' "$option"(string split '|' -- $wanted)
        case DIR
            __fish_complete_directories
        case OPTION
            __loopscope_help | string replace -rf '^  (--[a-z-]+) \S* +' '$1\t'
        case PROGRAM
            __loopscope_commands
            __loopscope_run lessons | string replace -r '^(\S+) +\S+ +' '$1\t'
    end
end

complete -c loopscope --no-files --arguments '(__loopscope_candidates)'
complete -c loopscope --force-files --condition '__loopscope_wanted | string match -qr "FILE|PATH|PROGRAM"'
