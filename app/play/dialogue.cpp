#include "app/play/dialogue.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <ctime>

#include "app/play/prompt.hpp"
#include "app/process/exit.hpp"
#include "app/process/messages.hpp"
#include "core/text/text.hpp"

namespace plywood::app {
namespace {

constexpr std::string_view prompt_help = "Type a move, or: moves, hint, undo, save FILE, quit.\n";

Palette palette_of_screen() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  return {is_output_a_terminal() && variable("NO_COLOR").empty() && variable("TERM") != "dumb"};
}

void say(std::string_view line) { print(printable(line) + '\n'); }

std::string name_of(const Player& player) {
  if (player.is_human) return "Human";
  return fmt::format("Plywood ({})", player.algorithm
                                         ? algorithm_names.at(static_cast<int>(*player.algorithm))
                                         : "engine");
}

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm date{};
  localtime_r(&now, &date);
  return fmt::format("{:%Y.%m.%d}", date);
}

class Dialogue {
 public:
  Dialogue(const std::array<Player, 2>& players, const Strength& strength, Opponents& opponents,
           const Position& start)
      : players_(players), strength_(strength), opponents_(opponents), positions_{start} {}

  void play() {
    if (has_human()) print(prompt_help);
    show_board();
    while (!interruption().raised() && take_turn()) {
    }
  }

  std::string saved() const {
    const auto tag_of = [&](Side side) { return std::string(current().game().player(side)); };
    return positions_[0].write_game(moves_, {{"Event", "Casual game"},
                                             {"Site", "?"},
                                             {"Date", today()},
                                             {"Round", "-"},
                                             {tag_of(Side::first), name_of(players_[0])},
                                             {tag_of(Side::second), name_of(players_[1])}});
  }

 private:
  const Position& current() const { return positions_.back(); }
  const Player& mover_in(const Position& position) const {
    return players_.at(static_cast<int>(position.side_to_move()));
  }
  bool has_human() const { return players_[0].is_human || players_[1].is_human; }

  void show_board() const {
    print('\n' + current().draw(palette_) + '\n');
    if (const auto outcome = current().outcome()) {
      say(fmt::format("Game over: {}.", result_in_words(current(), *outcome)));
    }
  }

  /// False when it is time to leave. After the end a human may still undo or save.
  bool take_turn() {
    if (current().outcome()) return has_human() && ask("undo, save FILE or quit");
    const Player& mover = mover_in(current());
    const Side side = current().side_to_move();
    const std::string name(current().game().player(side));
    if (mover.is_human) return ask(name);
    Strength strength = strength_;
    strength.algorithm = mover.algorithm ? mover.algorithm : opponents_.usual_algorithm();
    const Decision decision = opponents_.decide(current(), strength, interruption());
    if (interruption().raised()) return false;
    print(fmt::format("{} plays {} ({})\n", palette_(side, name),
                      current().read_move(decision.move).shown, decision.reason));
    make_move(decision.move);
    return true;
  }

  bool ask(const std::string& question) {
    const auto line = prompt_.ask(question);
    if (!line) return false;
    std::string_view rest = *line;
    const std::string word = to_lower(take_word(rest));
    if (word == "quit" || word == "exit" || word == "q" || word == "resign") return false;
    try {
      obey(word, trim(rest), trim(*line));
    } catch (const InputError& error) {
      say(fmt::format("{}. Type help for help.", respelled(error.what(), as_flag)));
    }
    return true;
  }

  void obey(const std::string& word, std::string_view argument, std::string_view line) {
    if (word == "help" || word == "?" || word.empty()) return print(prompt_help);
    if (word == "save") return save(std::string(argument));
    if (word == "undo") return undo();
    if (current().outcome()) throw InputError("the game is over");
    if (word == "moves") return list_moves();
    if (word == "hint") return hint();
    make_move(line);
  }

  void make_move(std::string_view move) {
    positions_.push_back(current().after(move));
    moves_.emplace_back(move);
    show_board();
  }

  /// Back to the last earlier position in which a human was to move.
  void undo() {
    for (std::size_t kept = moves_.size(); kept-- > 0;) {
      if (!mover_in(positions_[kept]).is_human) continue;
      moves_.resize(kept);
      while (positions_.size() > kept + 1) positions_.pop_back();
      return show_board();
    }
    throw InputError("there is nothing to undo");
  }

  void list_moves() const {
    std::string text;
    for (const std::string& move : current().legal_moves())
      text += current().read_move(move).shown + ' ';
    say(text);
  }

  void hint() {
    const Decision decision = opponents_.decide(current(), {}, interruption());
    say(fmt::format("Try {} ({})", current().read_move(decision.move).shown, decision.reason));
  }

  void save(const std::string& path) try {
    if (path.empty()) return say("save needs a file's name.");
    File::claim(path, path == last_saved_, "choose another name").replace_contents(saved());
    last_saved_ = path;
    say(fmt::format("Saved to {}.", path));
  } catch (const std::runtime_error& error) {
    say(error.what());  // the game goes on, and can be saved elsewhere
  }

  std::array<Player, 2> players_;
  Strength strength_;
  Opponents& opponents_;
  std::vector<Position> positions_;  ///< from the start, so one more than the moves
  std::vector<std::string> moves_;
  Palette palette_ = palette_of_screen();
  Prompt prompt_{interruption()};
  std::string last_saved_;
};

}  // namespace

std::string play_in_terminal(const std::array<Player, 2>& players, const Strength& strength,
                             Opponents& opponents, const Position& start) {
  Dialogue dialogue(players, strength, opponents, start);
  dialogue.play();
  return dialogue.saved();
}

}  // namespace plywood::app
