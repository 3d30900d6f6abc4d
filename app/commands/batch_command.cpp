#include "app/commands/batch_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "app/options/values.hpp"
#include "app/process/exit.hpp"
#include "app/process/messages.hpp"
#include "core/text/text.hpp"
#include "core/text/words.hpp"

namespace plywood::app {
namespace {

InputFormat read_input_format(std::string_view text) {
  using enum InputFormat;
  return std::array{lines, table, json, pgn, pdn}.at(
      read_choice(text, {"lines", "table", "json", "pgn", "pdn"}));
}

// clang-format off
Options input_options(InputOptions& input) {
  return {
    {"--input-format", "NAME", "lines, table, json, pgn or pdn (default: told by content)",
     [&](const std::string& v) { input.format = read_input_format(v); }},
    {"--column", "NAME", "the column or JSON key that holds the positions; a number if there is no header",
     [&](const std::string& v) { input.column = v; }},
    encoding_option(input.encoding),
    {"--shard", "I/N", "only every Nth input, from the Ith",
     [&](const std::string& v) { input.shard = read_shard(v); }},
    {"--limit", "N", "stop after N inputs",
     [&](const std::string& v) { input.limit = read_count(v, 0, largest_count); }},
  };
}
// clang-format on

/// About the search that has run longest, if that is long.
std::string running_text(const std::optional<Progress>& call) {
  if (!call || call->seconds < 0.5) return "";
  std::string text = "searching for " + duration_text(call->seconds);
  if (const auto nodes = static_cast<double>(call->nodes); nodes > 0)
    text += fmt::format(" at {} nodes/s", abbreviated(nodes / call->seconds, 2));
  if (const auto& bounds = call->bounds) {
    text += fmt::format(", score {} to {}", signed_text(bounds->lower), signed_text(bounds->upper));
  }
  if (!call->settled_moves.empty())
    text += fmt::format(", settled {}", fmt::join(call->settled_moves, " "));
  return text;
}

std::string progress_text(const Summary& summary, const std::optional<Progress>& call,
                          bool records_are_shown) {
  std::string running = running_text(call);
  if (summary.records == 0 || (summary.share_done == 0 && records_are_shown)) return running;
  const double rate = static_cast<double>(summary.records) / summary.seconds;
  return fmt::format("{} done, {:.{}f} a second{}{}{}",
                     with_commas(summary.earlier_records + summary.records), rate,
                     rate < 10 ? 2 : 0, time_left_text(summary.seconds, summary.share_done),
                     running.empty() ? "" : "; ", running);
}

/// "1,000 positions in 2.1 s, 998 of 1,000 correct, 2 errors; 3.1 M nodes a second"
std::string summary_text(const Summary& summary, std::string_view unit) {
  const auto [errors, unsolved, checked, correct, points, most_points, played, lossless, loss] =
      summary.statuses;
  std::string text =
      fmt::format("{} in {}", counted(summary.records, "position"), duration_text(summary.seconds));
  if (summary.earlier_records > 0) {
    text += fmt::format(", {} in all", with_commas(summary.earlier_records + summary.records));
  }
  if (checked > 0)
    text += fmt::format(", {} of {} correct", with_commas(correct), with_commas(checked));
  if (most_points > 0)
    text += fmt::format(", {} of {}", with_commas(points), counted(most_points, "point"));
  if (played > 0) {
    text += fmt::format(", {} of {} without loss, mean loss {:.1f}", with_commas(lossless),
                        counted(played, "played move"),
                        static_cast<double>(loss) / static_cast<double>(played));
  }
  if (unsolved > 0) text += fmt::format(", {} unsolved", with_commas(unsolved));
  if (errors > 0) text += ", " + counted(errors, "error");
  if (summary.has_failure && unsolved + errors == 0) text += ", with failures before the resume";
  return fmt::format("{}; {} {} a second", text,
                     abbreviated(static_cast<double>(summary.nodes) / summary.seconds), unit);
}

/// PDN holds no other game of Plywood's. A file may be compressed, as in `games.pdn.gz`.
bool are_of_checkers(const std::vector<std::string>& arguments, InputFormat format) {
  const auto is_pdn = [](const std::string& name) {
    const std::string file = std::filesystem::path(name).filename();
    return (to_lower(file) + '.').find(".pdn.") != std::string::npos;
  };
  return format == InputFormat::pdn ||
         (!arguments.empty() && std::ranges::all_of(arguments, is_pdn));
}

/// The options that decide the records, each in one spelling.
std::map<std::string, std::string> settings_of(const Invocation& call, const GameOptions& game) {
  std::map<std::string, std::string> settings;
  for (const auto& [name, value] : call.given) {
    const auto count = to_count(value);
    settings[name] = count ? std::to_string(*count) : value;
  }
  for (const char* name : {"--threads", "--jobs", "--output", "--force", "--resume"})
    settings.erase(name);
  if (game.inarow == usual_in_a_row) settings.erase("--inarow");
  return settings;
}

}  // namespace

BatchCommand::BatchCommand(std::string game, bool reviews)
    : game_{std::move(game)}, output_(output_formats(reviews)), reviews_(reviews) {}

Options BatchCommand::file_options() {
  return input_options(batch_.input) + output_.options() +
         Options{flag("--resume", "carry on where the run that wrote FILE stopped",
                      batch_.output.resume)};
}

ExitStatus BatchCommand::run(const Invocation& call) {
  if (!call.given.contains("--game") && are_of_checkers(call.arguments, batch_.input.format))
    game_.name = "checkers";
  const BuiltInGame game(game_);
  batch_.cluster = call.cluster;
  batch_.output.path = output_.path;
  batch_.output.force = output_.force;
  if (batch_.output.resume) output_.keep_format(format_begun(batch_));
  batch_.query = query(game, call);
  batch_.output.format = output_.format();
  call.check(game, batch_.engine, {batch_.engine.algorithm},
             reviews_ ? std::optional(output_.format()) : std::nullopt);
  for (const std::string& warning : game.warnings()) warn(warning);

  const bool is_perft = std::holds_alternative<PerftQuery>(batch_.query);
  if (call.arguments.empty() && !is_perft && is_input_a_terminal())
    throw UsageError("no input: give a file, a position, or - to type positions");
  batch_.input.arguments = call.arguments;
  batch_.settings = settings_of(call, game_);
  batch_.owns_machine = true;
  batch_.stop = &interruption();
  batch_.warn = warn;
  batch_.spelling = as_flag;
  const bool records_are_shown = output_.path == "-" && is_output_a_terminal();
  if (records_are_shown) batch_.output.before_writing = erase_status;
  batch_.on_progress = [=](const Summary& so_far, const std::optional<Progress>& longest) {
    show_status(progress_text(so_far, longest, records_are_shown));
  };

  const std::optional<Summary> summary = run_batch(game, batch_);
  if (!summary) return interruption().raised() ? stopped_early : finished;
  if (!summary->is_one_position) tell(summary_text(*summary, is_perft ? "leaves" : "nodes"));
  if (!summary->advice.empty()) warn(summary->advice);
  return summary->has_failure ? finished_with_errors : finished;
}

}  // namespace plywood::app
