#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "library/page/page.hpp"
#include "library/review/overview.hpp"

namespace plywood {

// From web/review/, with the components that they use.
std::string_view review_layout();
std::string_view review_style();
std::string_view review_script();

PLYWOOD_JSON(MoveValue, score, mate, plies, outcome)

namespace {

/// A browser opens so many in a second or two.
constexpr std::uint64_t most_games = 1000;
constexpr std::uint64_t most_moves = 100'000;

/// The script plays the moves of chess, checkers and columns of stones itself, since a diagram for
/// each move of each line would make a page of many games several times as large.
bool needs_diagrams(const BuiltInGame& game) {
  return game.properties().game_format == GameFormat::move_list &&
         !game.properties().moves_are_columns;
}

std::string json_text(const Fields& fields) { return std::string(trim(json_line(fields))); }

/// The boards after each of `moves`.
std::vector<std::string> diagrams(Position position, const std::vector<std::string>& moves) {
  std::vector<std::string> boards;
  for (const std::string& move : moves) {
    position = position.after(move);
    boards.push_back(position.diagram());
  }
  return boards;
}

void add_review(const MoveReview& review, Fields& fields) {
  if (review.best != MoveValue()) fields["best"] = review.best;
  if (review.played != MoveValue()) fields["value"] = review.played;
  if (review.mark() != Mark::none) fields["mark"] = name_of(review.mark());
  if (!review.verdict.empty()) fields["verdict"] = review.verdict;
  fields["line"] = fmt::to_string(fmt::join(review.line, " "));
  fields["shownLine"] = fmt::to_string(fmt::join(review.shown_line, " "));
  if (review.judgement) {
    fields["loss"] = review.judgement->loss;
    fields["accuracy"] = review.judgement->accuracy;
  }
  if (!review.reason) return;
  fields["reason"] = name_of(*review.reason);
  fields["refutation"] = fmt::to_string(fmt::join(review.refutation, " "));
  fields["shownRefutation"] = fmt::to_string(fmt::join(review.shown_refutation, " "));
}

void add_results(const std::vector<MoveScore>& moves, const char* name, Fields& fields) {
  for (const auto& [move, score, plies] : moves) {
    fields[name][move] = MoveValue{.score = score, .plies = plies};
  }
}

class ReviewPage final : public OverviewOfGames {
 public:
  ReviewPage(const BuiltInGame& game, std::string method, bool is_of_one_player, Warn warn)
      : game_(game),
        method_(std::move(method)),
        is_of_one_player_(is_of_one_player),
        warn_(std::move(warn)) {}

 private:
  std::string opening() override {
    return fmt::format("{}{}", page_opening("Game review", review_style()), review_layout());
  }

  /// A game's moves are apart from the rest, so that only those on show are parsed.
  std::string text_of(std::span<const Digest> moves) override {
    moves_ += moves.size();
    if (++games_ > most_games || moves_ > most_moves) {
      if (left_out_++ == 0) {
        warn_(fmt::format("the page holds {} games or {} moves, so it ends before game {}",
                          with_commas(most_games), with_commas(most_moves), moves[0].game));
      }
      return "";
    }
    Fields game = parse_json(moves[0].setting);
    game["number"] = moves[0].game;
    game["result"] = moves[0].result;
    game["cards"] = {card_of(moves, Side::first), card_of(moves, Side::second)};
    std::string scenes;
    for (const Digest& move : moves) (scenes += scenes.empty() ? "[" : ",\n") += move.scene;
    return json_element("game", json_text(game)) + json_element("moves", scenes + ']');
  }

  std::string closing(bool complete) override {
    const Fields run{{"game", parse_json(describe_game(game_))},
                     {"method", method_},
                     {"isOfOnePlayer", is_of_one_player_},
                     {"complete", complete},
                     {"leftOut", left_out_}};
    return fmt::format("{}<script type=\"module\">\n{}</script>\n{}",
                       json_element("run", json_text(run)), review_script(), page_closing);
  }

  const BuiltInGame& game_;
  std::string method_;
  bool is_of_one_player_;
  Warn warn_;
  std::uint64_t games_ = 0;
  std::uint64_t moves_ = 0;
  std::uint64_t left_out_ = 0;
};

}  // namespace

std::unique_ptr<Overview> review_page(const BuiltInGame& game, std::string method,
                                      bool is_of_one_player, Warn warn) {
  return std::make_unique<ReviewPage>(game, std::move(method), is_of_one_player, std::move(warn));
}

std::string describe_game(const BuiltInGame& game) {
  const GameProperties& is = game.properties();
  Fields fields{{"name", game.options().name},
                {"sides", is.players},
                {"size", is.size},
                {"rules", is.rules},
                {"rows", is.rows},
                {"inARow", is.in_a_row},
                {"isSolvable", is.is_solvable},
                {"isSmall", is.is_small}};
  fields["columns"] = is.moves_are_columns ? game.move_names() : std::vector<std::string>();
  return json_text(fields);
}

std::string setting_of(const BuiltInGame& game, const Position* start, const Tags& tags,
                       std::optional<Side> chosen, const std::string& introduction) {
  Fields fields{{"tags", Fields::object()}};
  for (const auto& [name, value] : tags) fields["tags"][name] = value;
  if (chosen) fields["chosen"] = *chosen;
  if (start != nullptr) fields["start"] = needs_diagrams(game) ? start->diagram() : start->text();
  if (!introduction.empty()) fields["introduction"] = introduction;
  return json_text(fields);
}

std::string json_of(const BuiltInGame& game, const Scene& scene) {
  Fields fields = Fields::object();
  if (!scene.error.empty()) fields["error"] = scene.error;
  if (scene.before == nullptr || !scene.move) return json_text(fields);
  fields["side"] = scene.before->side_to_move();
  fields["move"] = scene.move->name;
  fields["shown"] = scene.move->shown;
  fields["phase"] = name_of(scene.phase);
  if (scene.clock) fields["clock"] = *scene.clock;
  if (!scene.comment.empty()) fields["comment"] = scene.comment;
  const MoveReview* review = scene.review;
  if (review != nullptr) add_review(*review, fields);
  if (review != nullptr && game.properties().moves_are_columns) {
    add_results(review->moves, "results", fields);
    add_results(review->replies, "replies", fields);
  }
  if (needs_diagrams(game)) {
    fields["board"] = diagrams(*scene.before, {scene.move->name})[0];
    if (review != nullptr) fields["lineBoards"] = diagrams(*scene.before, review->line);
    if (review != nullptr && review->reason)
      fields["refutationBoards"] =
          diagrams(scene.before->after(scene.move->name), review->refutation);
  }
  return json_text(fields);
}

}  // namespace plywood
