#include "library/plywood/generate.hpp"

#include <fmt/format.h>

#include "app/commands/command.hpp"
#include "app/options/output_choice.hpp"
#include "app/options/values.hpp"
#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "library/plywood/levels.hpp"

namespace plywood::app {
namespace {

class Generate final : public Command {
  Help help() const override {
    return {"generate", "A seeded set of distinct positions, to label with solve or analyze",
            "the position to play from (default: start)",
            R"(  plywood generate --count 1000 --plies 14-20 | plywood solve - -o labelled.csv
  plywood generate --game chess --count 10k --plies 10-60 --level 4 --seed 7 -o positions.fen)"};
  }

  Options options() override {
    using Value = const std::string&;
    GenerateRequest& request = set_.request;
    return Options{{"--count", "N", "how many positions, such as 500 or 2M",
                    [this](Value v) { set_.count = read_count(v, 0, largest_count); }},
                   {"--plies", "A-B", "how many plies are played to reach each",
                    [this](Value v) { read_plies(v); }},
                   {"--seed", "N", "the same seed gives the same set (default 1)",
                    [&](Value v) { request.seed = read_count(v, 0, UINT64_MAX); }},
                   {"--level", "N", "1 to 9: both sides play at that level (default: at random)",
                    [&](Value v) { request.level = read_int(v, 1, top_level); }},
                   {"--jobs", "N", "games at once",
                    [&](Value v) { request.jobs = read_int(v, 1, most_threads); }},
                   {"--hash", "MIB", "for keeping them distinct: 1 for each 2M (default 32)",
                    [&](Value v) { request.table_bytes = read_mebibytes(v); }},
                   {"--shard", "I/N", "only every Nth position of the set, from the Ith",
                    [this](Value v) { set_.shard = read_shard(v); }}} +
           game_options(game_).without({"--book", "--no-book", "--syzygy"}) + output_.options() +
           Options{flag("--resume", "carry on after the lines in FILE, also to a larger --count",
                        set_.resume)};
  }

  /// `14-20`, or `14`.
  void read_plies(std::string_view text) {
    constexpr int most = 10'000;
    const std::size_t dash = text.find('-');
    set_.request.least_plies = read_int(text.substr(0, dash), 0, most);
    set_.request.most_plies = read_int(text.substr(dash + 1), set_.request.least_plies, most);
  }

  ExitStatus run(const Invocation& call) override {
    if (!call.given.contains("--count") || !call.given.contains("--plies"))
      throw UsageError("generate needs --count N and --plies A-B");
    const BuiltInGame game(game_);
    call.check(game, {}, {});
    output_.format();  // which refuses an ending that promises something else
    const Position start = blaming("the position", [&] { return Position(game, call.position()); });
    set_.path = output_.path;
    set_.force = output_.force;
    set_.owns_machine = true;
    set_.cluster = call.cluster;
    set_.stop = &interruption();
    if (output_.path != "-") {
      set_.on_progress = [this](std::uint64_t found) {
        show_status(fmt::format("{} of {}", with_commas(found), counted(set_.count, "position")));
      };
    }

    const auto found = generate_file(start, set_);
    if (interruption().raised()) return stopped_early;
    if (found.value_or(set_.count) == set_.count) return finished;
    tell(fmt::format("found only {}, and then no new one for long; try other --plies{}",
                     counted(found.value(), "distinct position"),
                     set_.request.level ? ", or a lower --level" : ""));
    return finished_with_errors;
  }

  GameOptions game_{"connect4"};
  GenerateOptions set_;
  OutputChoice output_{{{"lines", ".fen .epd"}}};
};

}  // namespace

std::unique_ptr<Command> generate_command() { return std::make_unique<Generate>(); }

}  // namespace plywood::app
