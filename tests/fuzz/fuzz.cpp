// libFuzzer targets for every parser; PLYWOOD_FUZZ names the one to run. A parser may refuse its
// input, but what it accepts must be safe to use and must read back the same. See scripts/fuzz.
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <map>

#include "app/uci/parsing.hpp"
#include "app/uci/settings.hpp"
#include "core/perft.hpp"
#include "core/text/bytes.hpp"
#include "core/text/text.hpp"
#include "games/checkers/pdn/writer.hpp"
#include "games/chess/chess.hpp"
#include "games/chess/notation/moves.hpp"
#include "games/chess/pgn/writer.hpp"
#include "games/chess/polyglot.hpp"
#include "games/connect4/book/book.hpp"
#include "library/batch/read/inputs.hpp"
#include "library/batch/read/pdn.hpp"
#include "library/batch/read/pgn.hpp"
#include "library/batch/write/writer.hpp"
#include "library/benchmark/report.hpp"
#include "library/uci/replies.hpp"

namespace plywood::app {
namespace {

void require(bool holds, std::string_view claim) {
  if (holds) return;
  fmt::print(stderr, "it does not hold that {}\n", claim);
  std::abort();
}

const BuiltInGame& game_named(const std::string& name,
                              const std::optional<std::string>& size = {}) {
  static std::map<std::string, BuiltInGame> games;
  return games.try_emplace(name + size.value_or(""), GameOptions{name, size}).first->second;
}

/// Takes a leading `4x4@` off the text. These sizes reach each game's other kinds of board.
std::optional<std::string> take_size(std::string_view& text) {
  for (std::string size : {"4x4", "6x6", "9x8", "12x9"}) {
    if (!text.starts_with(size + '@')) continue;
    text.remove_prefix(size.size() + 1);
    return size;
  }
  return std::nullopt;
}

/// A second line is a move, as it would be typed in `play`.
void position(const std::string& name, std::string_view text) {
  const BuiltInGame& game = game_named(name, take_size(text));
  const Position state(game, take_word(text, "\n"));
  state.draw();
  if (!trim(text).empty()) state.after(text).draw();
  try {
    require(Position(game, state.text()).text() == state.text(), "a position reads back");
    const auto moves = state.legal_moves();
    if (moves.empty()) return;
    const std::string next =
        state.after(state.read_move(moves[crc32_of(state.text()) % moves.size()]).shown).text();
    require(Position(game, next).text() == next, "the next position reads back");
  } catch (const InputError& error) {
    require(false, fmt::format("what was written is accepted: {}", error.what()));
  }
}

void fen(std::string_view text) {
  const auto position = chess::read_fen(text, text.size() % 2 == 0).position;
  require(chess::read_fen(write_fen(position), true).position == position, "a FEN reads back");
  perft(chess::Chess(), position, 2);
}

void san(std::string_view text) {
  const auto position = chess::read_fen(take_word(text, "\n")).position;
  require(is_legal(position, chess::read_move(position, trim(text))),
          "a move that was read is legal");
}

void rewrite(const PgnRecord& game) {
  const auto& plies = game.replay.plies;
  const std::string text =
      write_pgn(game.pgn, game.replay, std::vector<chess::Remark>(plies.size(), {"0.10", 2}));
  game.saved_form.restored(text);
  if (game.replay.error || plies.empty()) return;
  chess::PgnParser parser;
  for (std::string_view line : split(text, "\n")) {
    if (parser.feed(line)) break;
  }
  const chess::Replay again = chess::replay(std::move(parser).finish());
  require(!again.error && again.plies.size() == plies.size() &&
              again.plies.back().move == plies.back().move,
          "a game reads back");
}

void rewrite(const PdnRecord& game) {
  const checkers::Replay& played = game.replay;
  const std::vector<chess::Remark> remarks(played.moves.size(),
                                           {.evaluation = "0.10", .glyph = 2, .harm = "errs"});
  const std::string text = write_pdn(game.pdn, played, remarks);
  game.saved_form.restored(text);
  if (played.error || played.moves.empty()) return;
  checkers::PdnParser parser;
  for (std::string_view line : split(text, "\n")) {
    if (parser.feed(line)) break;
  }
  const checkers::Replay again = replay(std::move(parser).finish());
  require(!again.error && again.moves == played.moves, "a game reads back");
}

/// The path of a file that holds `bytes` until the next call.
std::string file_of(std::string_view bytes) {
  static const int descriptor = memfd_create("fuzz", 0);
  require(ftruncate(descriptor, 0) == 0 &&
              pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
          "the file is written");
  return fmt::format("/proc/self/fd/{}", descriptor);
}

/// Through the whole input layer: decompression, encodings, detection and the reader.
void file(const std::string& game, InputFormat format, std::string_view bytes) {
  const AbortFlag never;
  const bool is_odd = bytes.size() % 2 == 1;
  ReadOptions options{{.arguments = {file_of(bytes)}, .format = format, .drops_verdicts = is_odd}};
  options.by_game = is_odd || format == InputFormat::pgn || format == InputFormat::pdn;
  options.keeps_games = options.keeps_comments = options.keeps_prelude = true;
  Inputs inputs(options, game_named(game), never, [](const std::string& /*warning*/) {});
  while (const auto input = inputs.next()) {
    if (const auto* pgn = dynamic_cast<const PgnRecord*>(input->ended_game.get())) rewrite(*pgn);
    if (const auto* pdn = dynamic_cast<const PdnRecord*>(input->ended_game.get())) rewrite(*pdn);
    try {
      if (input->gets_record() && !input->error) problem_of(*input, game_named(game));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it would be an error record
    }
  }
}

/// A Connect Four book gets a right checksum, or the fuzzer would never get past it.
void book(std::string_view bytes) {
  if (!bytes.starts_with("PLY")) {
    chess::PolyglotBook(std::string(bytes)).moves(chess::Chess::start());
    return;
  }
  const connect4::Book book(std::string(bytes) + to_big_endian(crc32_of(bytes), 4));
  book.look_up(connect4::Grid(book.size()));
}

void uci_commands(std::string_view text) {
  uci::Settings settings;
  Position state = game_named("chess").start();
  for (std::string_view line : split(text, "\n")) {
    const std::string_view command = take_word(line);
    if (command == "setoption") uci::set_option(line, settings);
    if (command == "position") state = uci::read_position(line, game_named("chess"));
    if (command != "go") continue;
    const uci::Go go = uci::read_go(line, state, settings.overhead);
    require(!go.clock || TimePlan(*go.clock).most() <= go.clock->remaining + TimePlan::least,
            "the clock is not overrun");
  }
}

void engine_replies(std::string_view text) {
  const Position state = game_named("chess").start();
  plywood::uci::Replies replies;
  for (const std::string_view line : split(text, "\n")) replies.take(line);
  for (const AnalysedLine& line : replies.analysis(state, 2).lines) {
    require(state.read_move(line.best()).shown == line.san[0], "an engine's move is legal");
  }
}

/// What the program itself wrote: an output to resume, or a benchmark's results.
void own_output(std::string_view bytes) {
  const std::string path = file_of(bytes);
  static Engine engine(game_named("chess"));
  const Answerer answerer(engine, PerftQuery(), nullptr);
  for (const std::string_view name : {"table", "jsonl", "csv", "tsv", "plain", "pgn", "pdn"}) {
    const RecordFormat& format = record_format(name, name == "pgn" || name == "pdn");
    try {
      require(format.make_writer(answerer, {})->find_kept(path).bytes <= bytes.size() + 1,
              "no more is kept than is there");
    } catch (const UsageError&) {  // NOLINT(bugprone-empty-catch): the next format may take it
    }
  }
  const std::vector<bench::NamedResults> twice(2, {"a", bench::load_results(path)});
  to_table(compare(twice));
  html_report(compare(twice));
}

void run(const std::string& target, std::string_view text) {
  if (target == "fen") return fen(text);
  if (target == "epd") return position("chess", text);
  if (target == "san") return san(text);
  if (target == "pgn") return file("chess", InputFormat::pgn, text);
  if (target == "pdn")
    return file("checkers", text.size() % 4 == 1 ? InputFormat::detect : InputFormat::pdn, text);
  if (target == "csv") {
    return file(text.size() % 2 == 0 ? "chess" : "connect4", InputFormat::detect, text);
  }
  if (target == "json")
    return file(text.size() % 2 == 0 ? "chess" : "connect4", InputFormat::json, text);
  if (target == "book") return book(text);
  if (target == "output") return own_output(text);
  if (target == "uci") return uci_commands(text);
  if (target == "engine") return engine_replies(text);
  if (target != "tree") return position(target, text);
  trace_leaves(text);
}

}  // namespace
}  // namespace plywood::app

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const target = std::getenv("PLYWOOD_FUZZ");
  plywood::app::require(target != nullptr, "PLYWOOD_FUZZ is set");
  try {
    plywood::app::run(target, {reinterpret_cast<const char*>(data), size});
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): a refusal is an answer
  }
  return 0;
}
