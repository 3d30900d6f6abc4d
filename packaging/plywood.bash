# shellcheck shell=bash
# Completion for plywood. Commands and options are taken from its own --help.
_plywood() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --game) choices=$("$1" solve --help | sed -n 's/^  --game NAME//p' | tr -d ,) ;;
    --search)
      case ${COMP_WORDS[1]} in
        bench) choices="lazy-smp ybw mcts independent" ;;
        tree) choices="minimax textbook alphabeta mcts" ;;
        solve | annotate) choices="minimax textbook alphabeta lazy-smp ybw" ;;
        *) choices="minimax textbook alphabeta lazy-smp ybw mcts" ;;
      esac
      ;;
    --leaves) choices="playout evaluate" ;;
    --first | --second) choices="human engine minimax textbook alphabeta lazy-smp ybw mcts" ;;
    --rules) choices="standard empty-capture sweep" ;;
    --eval) choices="fast strong" ;;
    --pin) choices="none cores compact spread" ;;
    --pov) choices="side white" ;;
    --input-format) choices="lines table pgn pdn json" ;;
    --workload) choices=$("$1" bench --help | sed -n 's/^  --workload NAME,...//p' | tr -d ,) ;;
    --format) choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  --format NAME\(.*\)(.*/\1/p' | tr -d ,) ;;
    *)
      if ((COMP_CWORD == 1)); then
        choices="--help --version $("$1" --help | sed -n '/^Subcommands/,/^$/s/^  \([a-z]*\) .*/\1/p')"
      elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE '^  (-.,)?--[a-z0-9-]+' | grep -oE -- '--.*')
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _plywood plywood
