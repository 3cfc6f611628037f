"""bozo completion. Each script is a few lines that ask this command for the words, so none goes out of date."""

import argparse

from core.errors import BadInputError
from tui.cli.inputs import catalogue
from tui.cli.parser import COMMANDS, command_parser, flags_of

# With no words on offer, each shell falls back to file names.
_SCRIPTS = {
    "bash": """\
_bozo() {
    local IFS=$'\\n'
    local words=$(bozo completion --after="${COMP_WORDS[*]:1:COMP_CWORD-1}" --word="$2" 2>/dev/null)
    COMPREPLY=($words)
}
complete -o default -F _bozo bozo""",
    "zsh": """\
#compdef bozo
_bozo() {
    local -a offered
    offered=(${(f)"$(bozo completion --after="${(F)words[2,CURRENT-1]}" --word="$PREFIX" 2>/dev/null)"})
    if (( $#offered )); then compadd -a offered; else _files; fi
}
if [[ $funcstack[1] == _bozo ]]; then _bozo "$@"; else compdef _bozo bozo; fi""",
    "fish": """\
function __bozo_words
    set -l after (commandline -opc)[2..] ''
    set -l word (commandline -ct)
    set -l offered (bozo completion --after=(string join \\n -- $after | string collect -a) --word="$word" 2>/dev/null)
    if set -q offered[1]
        printf '%s\\n' $offered
    else
        __fish_complete_path "$word"
    end
end
complete -c bozo -f -a '(__bozo_words)'""",
}
_VALUES = {"HOW": ["random", "none", "riffle:", "overhand:"], "DECK": ["ordered", "reversed"]}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", nargs="?", choices=list(_SCRIPTS))
    parser.add_argument("--after", default="", help=argparse.SUPPRESS)
    parser.add_argument("--word", help=argparse.SUPPRESS)
    parser.epilog = """\
examples, each for the shell's start-up file:
  eval "$(bozo completion bash)"
  eval "$(bozo completion zsh)"         after compinit
  bozo completion fish | source"""


def run(args: argparse.Namespace) -> int:
    if args.word is not None:
        # Before Python 3.13, argparse turns a value of -- into an empty list.
        after, begun = ("--" if value == [] else value for value in (args.after, args.word))
        for word in _words_after([word for word in after.split("\n") if word], begun.startswith("-")):
            if word.startswith(begun):
                print(word)
    elif args.shell:
        print(_SCRIPTS[args.shell])
    else:
        raise BadInputError(f"name a shell: {', '.join(_SCRIPTS)}")
    return 0


def _words_after(typed: list[str], wants_flag: bool) -> list[str]:
    if not typed:
        return ["--help", "--version"] if wants_flag else list(COMMANDS)
    if typed[0] not in COMMANDS:
        return []
    parser = command_parser(typed[0])
    hidden = [flag for action in parser._actions if action.help == argparse.SUPPRESS for flag in action.option_strings]
    if wants_flag:
        return [flag for flag in flags_of(parser) if flag.startswith("--") and flag not in hidden]
    awaiting_value = [action for action in parser._actions if typed[-1] in action.option_strings and action.nargs != 0]
    positionals = [action for action in parser._actions if not action.option_strings]
    return next(map(_values_of, awaiting_value + positionals), [])


def _values_of(action: argparse.Action) -> list[str]:
    if action.choices:
        return [str(choice) for choice in action.choices]
    if action.dest == "game":
        return [rules.id for rules in catalogue().games()]
    return _VALUES.get(str(action.metavar), [])
