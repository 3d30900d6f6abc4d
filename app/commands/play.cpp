#include <fmt/format.h>

#include "app/commands/command.hpp"
#include "app/options/output_choice.hpp"
#include "app/options/values.hpp"
#include "app/play/dialogue.hpp"
#include "app/process/messages.hpp"

namespace plywood::app {
namespace {

Player read_player(const std::string& value) {
  std::vector<std::string_view> choices{"human", "engine"};
  choices.insert(choices.end(), algorithm_names.begin(), algorithm_names.end());
  return {read_choice(value, choices) == 0, algorithm_named(value)};
}

class Play final : public Command {
  Help help() const override {
    return {"play", "A game in the terminal, against the engine or between two searches",
            "the position to start from (default: start)",
            R"(  plywood play --level 3
  plywood play --game chess --second human -o game.pgn
  plywood play --game kalah --first mcts --second alphabeta --time 0.2)"};
  }

  Options options() override {
    using Value = const std::string&;
    const auto set_level = [this](Value v) {
      strength_.level = 1 + static_cast<int>(read_choice(
                                v, {"1", "2", "3", "4", "5", "6", "7", "8", "9", "perfect"}));
    };
    Options saving = output_.options();
    saving[0].help = "save the game to FILE on leaving";
    const Option seed{"--seed", "N", "of a level's errors (default: a new one) and of mcts (1)",
                      [this](Value v) { engine_.seed = read_count(v, 0, UINT64_MAX); }};
    return Options{
               {"--first", "WHO",
                "human, engine, or a search: minimax, textbook, alphabeta, lazy-smp, ybw, mcts",
                [this](Value v) { first_ = read_player(v); }},
               {"--second", "WHO", "the same; by default a human moves first against the engine",
                [this](Value v) { second_ = read_player(v); }},
               {"--level", "N",
                "1 to 9, or perfect (default: perfect where a solve takes under 5 s)", set_level},
               seed} +
           saving + game_options(game_) + limit_options(strength_.limits) +
           engine_options(engine_).without({"--jobs", "--seed"});
  }

  ExitStatus run(const Invocation& call) override {
    // Naming one side leaves the other to whoever is left.
    const Player first = first_.value_or(Player{!second_ || !second_->is_human});
    const Player second = second_.value_or(Player{!first.is_human});
    const BuiltInGame game(game_);
    refuse_idle_options(call, game, {first, second});
    for (const std::string& warning : game.warnings()) warn(warning);
    const Position start = blaming("the position", [&] { return Position(game, call.position()); });
    if (strength_.errs()) {
      // More threads would not make a level stronger, and its seed would not repeat the game.
      engine_.threads = engine_.threads.value_or(1);
      if (!call.given.contains("--seed")) engine_.seed = fresh_seed();
    }
    engine_.threads = plan_solving({.threads = engine_.threads}, true, warn).threads;
    engine_.binds_threads = true;
    const ThreadAllowance allowance(total_threads(engine_));
    Opponents opponents(game, engine_);
    const auto output =
        call.given.contains("--output") ? std::optional(output_.claim()) : std::nullopt;

    if (strength_.errs() && !call.given.contains("--seed"))
      tell(fmt::format("to meet the same opponent again, add --seed {}", engine_.seed));
    const std::string record = play_in_terminal({first, second}, strength_, opponents, start);
    if (output) output->replace_contents(record);
    return finished;
  }

  void refuse_idle_options(const Invocation& call, const BuiltInGame& game,
                           const std::array<Player, 2>& players) const {
    const auto follows_options = [](const Player& one) { return !one.is_human && !one.algorithm; };
    if (std::ranges::all_of(players, &Player::is_human)) {
      call.refuse({"--level", "--depth", "--nodes", "--time"}, "when two humans play");
    }
    if (std::ranges::none_of(players, follows_options)) {
      call.refuse({"--search"}, "unless a player is engine");
    }
    if (strength_.errs()) {
      call.refuse({"--depth"}, "with --level 1 to 9, which is a depth");
    }

    // A human's hints come from the default search.
    std::vector<std::optional<Algorithm>> searches;
    searches.reserve(players.size() + 1);
    for (const Player& player : players) {
      searches.push_back(follows_options(player) ? engine_.algorithm : player.algorithm);
    }
    if (strength_.level == perfect_level && game.properties().is_solvable) searches.emplace_back();
    Invocation judged = call;
    judged.given.erase("--depth");  // which MCTS takes as a level
    if (strength_.errs()) judged.given.erase("--seed");
    judged.check(game, engine_, searches);
  }

  GameOptions game_{"connect4"};
  EngineOptions engine_;
  Strength strength_;
  std::optional<Player> first_;
  std::optional<Player> second_;
  OutputChoice output_;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<Play>(); }

}  // namespace plywood::app
