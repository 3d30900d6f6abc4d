// `analyze`, and `annotate`, which builds on it.
#include <iomanip>
#include <sstream>

#include "app/commands/batch_command.hpp"
#include "app/options/values.hpp"
#include "core/text/text.hpp"

namespace plywood::app {
namespace {

/// Splits at spaces outside single or double quotes. Throws InputError if there is no word.
std::vector<std::string> words_of(const std::string& command) {
  std::vector<std::string> words;
  std::istringstream in(command);
  for (std::string word; !(in >> std::ws).eof(); words.push_back(word)) {
    in >> std::quoted(word, in.peek() == '\'' ? '\'' : '"');
    if (in.fail()) throw InputError("a quote is not closed");
  }
  if (words.empty()) throw InputError("the command is empty");
  return words;
}

class Analyze : public BatchCommand {
 public:
  explicit Analyze(bool reviews = false) : BatchCommand("chess", reviews) {}

 protected:
  Help help() const override {
    return {"analyze", "Best moves within a budget (default: 1M nodes or 100k playouts each)",
            batch_arguments,
            R"(  plywood analyze --time 2 start
  plywood analyze "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
  plywood analyze --nodes 200k positions.epd -o best.csv
  plywood analyze --played answer students.csv -o graded.csv
  plywood analyze --game connect4 --search mcts --playouts 1M 4453)"};
  }

  Options options() override {
    const auto set_lines = [this](const std::string& value) {
      query_.request.lines = read_count(value, 1, 512);
      query_.lists_lines = true;
    };
    const auto set_view = [this](const std::string& value) {
      query_.white_view = read_choice(value, {"side", "white"}) == 1;
    };
    const auto set_moves = [this](const std::string& value) {
      const auto moves = split(value, ", ");
      if (moves.empty()) throw InputError("name at least one move");
      query_.request.only_moves = {moves.begin(), moves.end()};
    };
    return limit_options(query_.request.limits) +
           Options{{"--multipv", "N", "how many of the best moves to score (default 1)", set_lines},
                   {"--pov", "WHO", "whose view scores take: side (to move, the default) or white",
                    set_view},
                   {"--only-moves", "A,B", "choose among these moves only", set_moves},
                   {"--played", "COLUMN", "also score the move in this column or JSON key",
                    [this](const std::string& value) { batch_.input.played = value; }},
                   {"--player", "NAME", "only the games of the player whose name has these words",
                    [this](const std::string& value) { batch_.input.player = value; }}} +
           game_options(game_) + engine_options(batch_.engine) + other_engine_options() +
           file_options();
  }

  Options other_engine_options() {
    const auto add_option = [this](std::string_view text) {
      if (text.empty() || text.find_first_of("\r\n") != std::string::npos) {
        throw InputError("give NAME=VALUE, on one line");
      }
      const std::size_t equals = std::min(text.find('='), text.size());
      other_engine_.options.emplace_back(trim(text.substr(0, equals)),
                                         trim(text.substr(std::min(equals + 1, text.size()))));
    };
    return {{"--engine", "COMMAND", "chess: a UCI engine to search in Plywood's place",
             [this](const std::string& value) { other_engine_.words = words_of(value); }},
            {"--engine-option", "NAME=VALUE", "one of that engine's options; may be repeated",
             add_option, true}};
  }

  Query query(const BuiltInGame& /*game*/, const Invocation& /*call*/) override {
    return analysis();
  }

  AnalysisQuery analysis() const {
    AnalysisQuery asked = query_;
    if (!other_engine_.words.empty()) asked.other_engine = other_engine_;
    // Whoever names a search wants to see it work, and not a book that they never asked for.
    asked.request.use_book = !batch_.engine.algorithm || game_.book;
    return asked;
  }

 private:
  AnalysisQuery query_;
  OtherEngine other_engine_;
};

class Annotate final : public Analyze {
 public:
  Annotate() : Analyze(true) {}

 private:
  Help help() const override {
    return {"annotate", "Games reviewed move by move, with mistakes and better lines",
            "a file of games, - for standard input, or a game's moves",
            R"(  plywood annotate games.pgn -o annotated.pgn --report review.html
  plywood annotate --nodes 200k games.pgn -o moves.csv --summary players.csv
  plywood annotate games.pgn --player "Ann Lee" --summary ann.csv --by opening --puzzles practice.csv
  plywood annotate --engine stockfish --replace lichess.pgn
  plywood annotate club.pdn --report review.html
  plywood annotate --game connect4 4455667)"};
  }

  Options options() override {
    OutputOptions& output = batch_.output;
    return Analyze::options().without(
               {"--playouts", "--leaves", "--seed", "--exploration", "--only-moves", "--played"}) +
           Options{
               file_option("--report", "also write a page to step through the games",
                           output.report),
               file_option("--summary", "also write a row a player, with accuracy and mistakes",
                           output.summary),
               {"--by", "LIST", "split those rows by any of opening, phase and colour",
                [&](const std::string& value) { output.by = read_summary_split(value); }},
               file_option("--games", "also write such a row for each player of each game",
                           output.games),
               file_option("--puzzles", "chess: also write the mistakes that had one good answer",
                           output.puzzles),
               flag("--replace", "chess: drop the verdicts that another program wrote",
                    batch_.input.drops_verdicts)};
  }

  Query query(const BuiltInGame& game, const Invocation& /*call*/) override {
    if (game.properties().game_format != GameFormat::pgn) output_.set_default("table");
    return review_query(game, analysis());
  }
};

}  // namespace

std::unique_ptr<Command> analyze_command() { return std::make_unique<Analyze>(); }
std::unique_ptr<Command> annotate_command() { return std::make_unique<Annotate>(); }

}  // namespace plywood::app
