#include "library/uci/client.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "games/chess/notation/fen.hpp"
#include "games/chess/notation/moves.hpp"

namespace plywood::uci {
namespace {

using namespace std::chrono_literals;

constexpr auto between_looks_at_stop = 20ms;
constexpr Seconds time_to_greet = 10s;
constexpr Seconds time_to_get_ready = 60s;  // it may be clearing a large table
constexpr Seconds time_to_obey_stop = 2s;

/// An engine that knows no limit on nodes, and is given no other, would answer at once.
std::string go_command(const Limits& limits, std::string_view only_moves) {
  std::string go = "go";
  if (limits.nodes) go += fmt::format(" nodes {}", *limits.nodes);
  if (limits.depth || !limits.time)
    go += fmt::format(" depth {}", limits.depth.value_or(max_depth));
  if (limits.time)
    go += fmt::format(" movetime {:.0f}", std::max(1.0, 1000 * limits.time->count()));
  if (!only_moves.empty()) go += fmt::format(" searchmoves {}", only_moves);
  return go + '\n';
}

/// Engines speak once an iteration, and each of those takes a few times as long as all before it.
Seconds when_to_give_up(const Limits& limits, Seconds latest_progress) {
  return limits.time ? *limits.time + 1s : 10s + 5 * latest_progress;
}

/// With spaces between.
std::string in_coordinates(const std::set<std::string>& moves, const Position& at, bool chess960) {
  const chess::Position board = chess::read_fen(at.text(), /*chess960=*/true).position;
  std::string text;
  for (const std::string& move : moves)
    (text += text.empty() ? "" : " ") += write_coordinates(read_move(board, move), chess960);
  return text;
}

bool has_value(const AnalysedLine& line) { return line.score || line.mate; }

void throw_if_raised(const AbortFlag* stop) {
  if (stop != nullptr && stop->raised()) throw ChildError("was stopped");
}

}  // namespace

Option Option::declared_as(std::string_view words) {
  const std::size_t end_of_name = std::min(words.find(" type "), words.size());
  Option option{std::string(trim(words.substr(0, end_of_name)))};
  std::string_view key;
  for (const std::string_view word : split(words.substr(end_of_name))) {
    if (word == "type" || word == "default" || word == "min" || word == "max" || word == "var") {
      key = word;
      if (key == "var") option.choices.emplace_back();
    } else if (key == "type") {
      option.type = word;
    } else if (key == "min" || key == "max") {
      std::int64_t& limit = key == "min" ? option.least : option.most;
      limit = to_integer<std::int64_t>(word).value_or(limit);
    } else if (key == "var") {
      std::string& choice = option.choices.back();
      (choice += choice.empty() ? "" : " ") += word;
    }
  }
  if (option.type == "check") option.choices = {"true", "false"};
  return option;
}

std::string Option::accepted(std::string_view wanted) const {
  const auto refusal = [&](const std::string& what) {
    return InputError(fmt::format("{} takes {}, not {}", quote(name), what, quote(wanted)));
  };
  if (type == "button" && !wanted.empty()) throw refusal("no value");
  if (type == "spin") {
    const auto number = to_integer<std::int64_t>(wanted);
    if (number && *number >= least && *number <= most) return std::to_string(*number);
    throw refusal(most == INT64_MAX ? "a whole number"
                                    : fmt::format("a whole number from {} to {}", least, most));
  }
  if (type != "check" && type != "combo") return std::string(wanted);
  for (const std::string& choice : choices) {
    if (to_lower(choice) == to_lower(wanted)) return choice;
  }
  throw refusal(fmt::to_string(fmt::join(choices, " or ")));
}

Client::Client(const OtherEngine& command, int threads, const AbortFlag* stop)
    : process_(command.words), name_(command.words[0]) {
  process_.write("uci\n");
  await("uciok", stop);
  if (has_option("Threads")) {
    set("Threads", std::to_string(std::min<std::int64_t>(threads, options_.at("threads").most)));
  }
  // A move from a book comes with no score.
  if (has_option("OwnBook")) set("OwnBook", "false");
  for (const char* option : {"UCI_AnalyseMode", "UCI_ShowWDL"}) {
    if (has_option(option)) set(option, "true");
  }
  for (const auto& [option, value] : command.options) {
    set(option, value);
    if (to_lower(option) == "uci_chess960") is_told_chess960_ = to_lower(value) == "true";
    if (to_lower(option) == "multipv") least_lines_ = to_integer<std::size_t>(value).value_or(1);
  }
  process_.write("isready\n");
  await("readyok", stop);
}

Client::~Client() {
  try {
    process_.write("stop\nquit\n");
  } catch (const ChildError&) {  // NOLINT(bugprone-empty-catch): it has gone already
  }
}

void Client::await(std::string_view reply, const AbortFlag* stop) {
  const bool is_greeting = reply == "uciok";
  const Seconds patience = is_greeting ? time_to_greet : time_to_get_ready;
  for (const auto start = Clock::now(); Clock::now() - start < patience; throw_if_raised(stop)) {
    const std::string_view line = trim(process_.read_line(between_looks_at_stop).value_or(""));
    if (line == reply) return;
    if (is_greeting) take_introduction(line);
  }
  throw ChildError(fmt::format("did not say {} within {:.0f} s", reply, patience.count()));
}

void Client::take_introduction(std::string_view line) {
  constexpr std::size_t most_options = 10'000;
  constexpr std::string_view name = "id name ";
  constexpr std::string_view option = "option name ";
  if (line.starts_with(name)) name_ = shortened(trim(line.substr(name.size())), 100);
  if (!line.starts_with(option) || options_.size() == most_options) return;
  const Option declared = Option::declared_as(line.substr(option.size()));
  options_.try_emplace(to_lower(declared.name), declared);
}

bool Client::has_option(std::string_view name) const { return options_.contains(to_lower(name)); }

/// Many engines know a name only as they spell it, although the protocol says that case is nothing.
void Client::set(const std::string& name, const std::string& wanted) {
  if (!has_option(name)) {
    const auto names = std::views::values(options_) | std::views::transform(&Option::name);
    throw UsageError(
        fmt::format("{} has no option {}; it has: {}", name_, quote(name), fmt::join(names, ", ")));
  }
  Option& option = options_.at(to_lower(name));
  const std::string value = blaming(name_, [&] { return option.accepted(wanted); });
  if (std::exchange(option.value, value) == value && !value.empty()) return;
  process_.write(fmt::format("setoption name {}{}{}\n", option.name,
                             option.type == "button" ? "" : " value ", value));
}

void Client::ask_for_lines(std::size_t lines) {
  lines = std::max(lines, least_lines_);
  if (lines > 1 || has_option("MultiPV")) set("MultiPV", std::to_string(lines));
}

/// With the moves that led to it, so that the engine knows what would be a repetition.
bool Client::send_position(const Problem& problem, bool chess960) {
  const Prelude& prelude = problem.notes.prelude;
  const std::string& fen = prelude.start.empty() ? problem.position.text() : prelude.start;
  chess::Position position = chess::read_fen(fen, chess960).position;
  chess960 = chess960 || is_told_chess960_ || needs_chess960(position);
  if (has_option("UCI_Chess960")) {
    set("UCI_Chess960", chess960 ? "true" : "false");
  } else if (needs_chess960(position)) {
    throw ChildError("does not play Chess960");
  } else {
    chess960 = false;
  }

  std::string command = "position fen " + fen;
  for (const char* before = " moves "; const std::string& name : prelude.moves) {
    const chess::Move move = read_move(position, name);
    (command += std::exchange(before, " ")) += write_coordinates(move, chess960);
    position = position.after(move);
  }
  process_.write(command + '\n');
  return chess960;
}

Analysis Client::analyze(const Problem& problem, const AnalysisRequest& request, bool chess960) {
  const Position& state = problem.position;
  std::set<std::string> allowed;
  for (const std::string& move : request.only_moves) allowed.insert(state.read_move(move).name);
  const std::size_t lines =
      std::min(request.lines, allowed.empty() ? state.legal_moves().size() : allowed.size());
  ask_for_lines(lines);
  if (request.afresh) {
    process_.write("ucinewgame\nisready\n");
    await("readyok", request.stop);
  }
  const bool castles_as_960 = send_position(problem, chess960);
  Analysis notes;
  const Replies replies = search(request, in_coordinates(allowed, state, castles_as_960), notes);
  Analysis analysis = replies.analysis(state, lines);
  for (const AnalysedLine& line : analysis.lines) {
    if (!allowed.empty() && !allowed.contains(line.best()))
      throw ChildError(fmt::format("named {}, so it does not keep to `only_moves`", line.san[0]));
  }
  if (!has_value(analysis.lines[0])) {
    send_position(problem, chess960);
    const Analysis alone = search(request, replies.best_move(), notes).analysis(state, 1);
    if (alone.lines[0].best() != analysis.lines[0].best() || !has_value(alone.lines[0])) {
      throw ChildError(fmt::format("gave no score for its move {}; it may need a larger budget",
                                   analysis.lines[0].san[0]));
    }
    analysis.lines[0] = alone.lines[0];
    analysis.depth = alone.depth;
    analysis.effort += alone.effort;
  }
  analysis.effort.seconds = notes.effort.seconds;
  analysis.warnings = notes.warnings;
  if (analysis.lines.size() < lines) {
    analysis.warnings.push_back("the engine gave only " + counted(analysis.lines.size(), "line"));
  }
  return analysis;
}

/// Some engines know no limit on nodes, so one that goes past it is told to stop.
Replies Client::search(const AnalysisRequest& request, std::string_view only_moves,
                       Analysis& notes) {
  const Limits& limits = request.limits;
  process_.write(go_command(limits, only_moves));
  const auto start = Clock::now();
  Replies replies(limits.nodes);
  Seconds deadline = when_to_give_up(limits, 0s);
  Seconds elapsed = 0s;
  bool is_told_to_stop = false;
  bool was_late = false;
  for (; !replies.is_finished(); throw_if_raised(request.stop)) {
    const bool is_further = replies.take(process_.read_line(between_looks_at_stop).value_or(""));
    elapsed = Clock::now() - start;
    if (replies.is_finished()) break;
    if (is_told_to_stop) {
      if (elapsed > deadline) throw ChildError("hung for " + duration_text(elapsed.count()));
      continue;
    }
    if (is_further) deadline = when_to_give_up(limits, elapsed);
    was_late = elapsed > deadline;
    if (was_late || replies.has_passed_limit()) {
      process_.write("stop\n");
      is_told_to_stop = true;
      deadline = elapsed + time_to_obey_stop;
    }
  }
  notes.effort.seconds += elapsed.count();
  if (was_late) notes.warnings = {"the engine was late, and was told to stop"};
  return replies;
}

EnginePool::EnginePool(OtherEngine command, const Engine& engine, const AbortFlag* stop)
    : command_(std::move(command)),
      threads_(engine.options().threads.value()),
      chess960_(engine.game().options().chess960),
      clients_(engine.options().jobs.value()) {
  try {
    name_ = clients_[0].emplace(command_, threads_, stop).name();
  } catch (const ChildError& error) {
    throw UsageError(fmt::format("`other_engine`: {} {}", quote(command_.words[0]), error.what()));
  }
}

Analysis EnginePool::analyze(const Problem& problem, const AnalysisRequest& request) {
  // Engines are not made for positions without a move.
  if (!problem.position.has_moves()) return {.outcome = problem.position.outcome()};
  std::optional<Client>& client = clients_.at(request.job.value_or(0));
  try {
    if (!client) client.emplace(command_, threads_, request.stop);
    return client->analyze(problem, request, chess960_);
  } catch (const ChildError& error) {
    client.reset();
    throw InputError(fmt::format("the engine {}", error.what()));
  }
}

}  // namespace plywood::uci
