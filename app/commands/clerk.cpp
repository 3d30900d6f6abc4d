#include "app/commands/clerk.hpp"

#include <fmt/core.h>

#include "app/records/problems.hpp"
#include "app/words.hpp"
#include "games/input_error.hpp"

namespace plywood::app {

std::optional<Finished> Clerk::finish(const Item& item, int job) {
  Finished finished = item.is_input() ? answer(item, job) : Finished{};
  if (stop_.raised()) return std::nullopt;
  finished.index = item.index;
  finished.share_read = static_cast<float>(item.share_read);
  if (writer_.writes_games()) finished.ended_game = item.ended_game;
  return finished;
}

Finished Clerk::answer(const Item& item, int job) {
  if (item.error) return refuse(item, *item.error);
  Problem problem;
  try {
    problem = problem_of(item, engine_);
  } catch (const InputError& error) {
    const std::string_view cause = error.what();
    Finished record =
        refuse(item, item.typed ? neither_file_nor_position(item.text, cause) : error.what());
    record.used_column_zero = !item.typed && cause.find("--zero-based") != std::string_view::npos;
    return record;
  }
  const auto report = [&search = searches_[static_cast<std::size_t>(job)]](
                          const Budget* budget, std::optional<Bounds> bounds) {
    const std::scoped_lock lock(search.mutex);
    search.budget = budget;
    search.bounds = bounds;
  };
  Answer answer =
      work_.answer(problem, {job, staff_.team_of(job), item, stop_, writer_.showing(), report});
  Finished record{.text = writer_.answer_text(item, problem, answer),
                  .nodes = answer.nodes,
                  .status = answer.status,
                  .correct = answer.correct,
                  .aside = std::move(answer.aside)};
  record.text.shrink_to_fit();  // it may wait long, with many others
  return record;
}

Finished Clerk::refuse(const Item& item, const std::string& error) const {
  Finished record{.text = writer_.error_text(item, error), .status = Status::error};
  if (writer_.writes_games()) record.aside = fmt::format("{}: {}", printable(item.source), error);
  return record;
}

std::string Clerk::longest_search() {
  std::string text;
  Seconds longest(0.5);
  for (auto& [mutex, budget, bounds] : searches_) {
    const std::scoped_lock lock(mutex);
    if (budget == nullptr || budget->elapsed() < longest) continue;
    longest = budget->elapsed();
    text = fmt::format("searching for {}", duration_text(longest.count()));
    if (budget->nodes() > 0) {
      text += fmt::format(", {} nodes", abbreviated(static_cast<double>(budget->nodes())));
    }
    if (bounds) {
      text +=
          fmt::format(", score {} to {}", signed_text(bounds->lower), signed_text(bounds->upper));
    }
  }
  return text;
}

Answer game_over(const Engine& engine, const Problem& problem) {
  const Outcome outcome = problem.over.value_or(Outcome::draw);
  Answer answer{Status::over};
  answer.fields["outcome"] = name_of(outcome);
  answer.shown = result_in_words(engine, problem.to_move, outcome, 0);
  return answer;
}

}  // namespace plywood::app
