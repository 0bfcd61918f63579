function __popcue_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l lines (popcue __complete -- $words[2..-1] "$typed" 2>/dev/null)
    if test "$lines[1]" = :files
        __fish_complete_path "$typed"
    else
        string join \n -- $lines
    end
end
complete -c popcue -f -a '(__popcue_complete)'
