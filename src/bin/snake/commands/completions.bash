# shellcheck shell=bash
# Completes the program that follows `--`, and leaves the words before that to _snake.
_snake_with_program() {
    local index word
    for ((index = 1; index < COMP_CWORD; index++)); do
        [[ ${COMP_WORDS[index]} == -- ]] || continue
        # With no reply the shell completes file names itself, and quotes them.
        COMPREPLY=()
        if ((index + 1 == COMP_CWORD)) && [[ $2 != */* ]]; then
            case " ${COMP_WORDS[*]:1:index} " in
            *" test "* | *" fuzz "*)
                while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -c -- "$2")
                ;;
            esac
        fi
        return
    done
    _snake "$@"
    # Where a command takes a file, options are offered only after a dash.
    if [[ $2 != -* && $COMP_CWORD -gt 1 && ${COMPREPLY[0]-} == -* ]]; then
        local words=()
        for word in "${COMPREPLY[@]}"; do [[ $word == -* ]] || words+=("$word"); done
        COMPREPLY=(${words[@]+"${words[@]}"})
    fi
}
