#include "app/play/terminal.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "app/errors.hpp"
#include "app/play/game_record.hpp"
#include "app/play/opponent.hpp"
#include "app/signals.hpp"
#include "app/words.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

constexpr std::string_view prompt_help = "Type a move, or: moves, hint, undo, save FILE, quit.\n";

Palette palette_for(const File& screen) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  return {screen.is_terminal() && variable("NO_COLOR").empty() && variable("TERM") != "dumb"};
}

class Dialogue {
 public:
  Dialogue(const Options& options, const Engine& engine, Problem start, Team& team)
      : options_(options), engine_(engine), team_(team), game_(engine, std::move(start)) {
    for (const Side side : {Side::first, Side::second}) {
      if (is_human(side)) continue;
      opponents_.at(index(side))
          .emplace(options, engine, who(side) == "engine" ? options.search : read_search(who(side)),
                   team);
    }
  }

  void play() {
    if (is_human(Side::first) || is_human(Side::second)) screen_.write(prompt_help);
    show_board();
    while (!interruption().raised() && take_turn()) {
    }
  }

  std::string saved() const {
    const auto player = [&](Side side) {
      return is_human(side) ? "Human" : fmt::format("Plywood ({})", who(side));
    };
    return options_.game == "chess" ? game_.as_pgn({player(Side::first), player(Side::second)},
                                                   options_.game_options.chess960)
                                    : game_.as_text();
  }

 private:
  static std::size_t index(Side side) { return static_cast<std::size_t>(side); }
  const std::string& who(Side side) const { return options_.players.at(index(side)); }
  bool is_human(Side side) const { return who(side) == "human"; }
  std::string name(Side side) const { return palette_(side, engine_.player_name(side)); }

  void show_board() const {
    screen_.write('\n' + engine_.draw(game_.current(), {}, palette_) + '\n');
    if (const auto outcome = game_.outcome()) {
      screen_.write(
          fmt::format("Game over: {}.\n",
                      result_in_words(engine_, game_.current().to_move, *outcome, std::nullopt)));
    }
  }

  /// False when it is time to leave. After the end a human may still undo or save.
  bool take_turn() {
    const Side side = game_.current().to_move;
    auto& opponent = opponents_.at(index(side));
    if (game_.outcome()) {
      return (is_human(Side::first) || is_human(Side::second)) && ask("undo, save FILE or quit");
    }
    if (!opponent) return ask(name(side));
    const Decision decision = opponent->decide(game_.current(), interruption());
    if (interruption().raised()) return false;
    screen_.write(fmt::format("{} plays {} ({})\n", name(side), game_.play(decision.move).shown,
                              decision.reason));
    show_board();
    return true;
  }

  bool ask(const std::string& prompt) {
    screen_.write(prompt + "> ");
    const auto line = keyboard_.next();
    if (!line || !keyboard_.file().is_terminal()) screen_.write("\n");
    if (!line) return false;
    std::string_view rest = line->text;
    const std::string word = to_lower(take_word(rest));
    if (word == "quit" || word == "exit" || word == "q" || word == "resign") return false;
    try {
      obey(word, trim(rest), trim(line->text));
    } catch (const InputError& error) {
      screen_.write(fmt::format("{}. Type help for help.\n", error.what()));
    } catch (const WrongCall& error) {
      screen_.write(fmt::format("{}\n", error.what()));
    }
    return true;
  }

  void obey(const std::string& word, std::string_view argument, std::string_view line) {
    if (word == "help" || word == "?" || word.empty()) {
      screen_.write(prompt_help);
    } else if (word == "save") {
      save(std::string(argument));
    } else if (word == "undo") {
      if (!game_.undo([&](Side side) { return is_human(side); })) {
        throw InputError("there is nothing to undo");
      }
      show_board();
    } else if (game_.outcome()) {
      throw InputError("the game is over");
    } else if (word == "moves") {
      for (const NamedMove& move : engine_.legal_moves(game_.current())) {
        screen_.write(move.shown + ' ');
      }
      screen_.write("\n");
    } else if (word == "hint") {
      hint();
    } else {
      game_.play(line);
      show_board();
    }
  }

  void hint() {
    if (!adviser_) {
      Options unrestricted = options_;
      unrestricted.level.reset();
      unrestricted.limits = {};
      adviser_.emplace(unrestricted, engine_, std::nullopt, team_);
    }
    const Decision decision = adviser_->decide(game_.current(), interruption());
    screen_.write(fmt::format(
        "Try {} ({})\n", engine_.read_move(game_.current(), decision.move).shown, decision.reason));
  }

  void save(const std::string& path) try {
    if (path.empty()) throw InputError("save needs a file's name");
    replace_contents(claim_output(path, path == last_saved_, "choose another name"), saved());
    last_saved_ = path;
    screen_.write(fmt::format("Saved to {}.\n", path));
  } catch (const std::system_error& error) {
    throw WrongCall(error.what());  // the game goes on, and can be saved elsewhere
  }

  const Options& options_;
  const Engine& engine_;
  Team& team_;
  GameRecord game_;
  File screen_ = File::standard_output();
  Palette palette_ = palette_for(screen_);
  LineReader keyboard_{File::standard_input(), interruption()};
  std::array<std::optional<Opponent>, 2> opponents_;
  std::optional<Opponent> adviser_;
  std::string last_saved_;
};

}  // namespace

std::string play_in_terminal(const Options& options, const Engine& engine, Problem start,
                             Team& team) {
  Dialogue dialogue(options, engine, std::move(start), team);
  try {
    dialogue.play();
  } catch (const ReadStopped&) {  // NOLINT(bugprone-empty-catch): the game so far is still saved
  }
  return dialogue.saved();
}

}  // namespace plywood::app
