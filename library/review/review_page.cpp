#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "library/page/page.hpp"
#include "library/review/overview.hpp"

namespace plywood {

// The files in web/review/.
std::string_view review_layout();
std::string_view review_style();
std::string_view review_pieces();
std::string_view boards_script();
std::string_view graph_script();
std::string_view overview_script();
std::string_view review_script();

PLYWOOD_JSON(MoveValue, score, mate, plies, outcome)

namespace {

/// A browser opens so many in a second or two.
constexpr std::uint64_t most_games = 1000;
constexpr std::uint64_t most_moves = 100'000;

/// The script draws chess, checkers and columns of stones, and plays their moves. Other boards come
/// as text.
std::string_view board_kind(const BuiltInGame& game) {
  return game.properties().game_format == GameFormat::pgn   ? "chess"
         : game.properties().game_format == GameFormat::pdn ? "checkers"
         : game.properties().column_height() > 0            ? "columns"
                                                            : "text";
}

std::string json_text(const Fields& fields) { return std::string(trim(json_line(fields))); }

/// The boards after each of `moves`.
std::vector<std::string> drawings(Position position, const std::vector<std::string>& moves) {
  std::vector<std::string> boards;
  for (const std::string& move : moves) {
    position = position.after(move);
    boards.push_back(position.draw());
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

class ReviewPage final : public OverviewOfGames {
 public:
  ReviewPage(const BuiltInGame& game, std::string method, bool is_of_one_player, Warn warn)
      : game_(game),
        method_(std::move(method)),
        is_of_one_player_(is_of_one_player),
        warn_(std::move(warn)) {}

 private:
  std::string opening() override {
    return fmt::format("{}{}{}", page_opening("Game review", review_style()), review_layout(),
                       board_kind(game_) == "chess" ? review_pieces() : "");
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
    const Fields run{{"board", board_kind(game_)},
                     {"columns", board_kind(game_) == "columns" ? game_.move_names()
                                                                : std::vector<std::string>()},
                     {"rows", game_.properties().column_height()},
                     {"inARow", game_.properties().in_a_row},
                     {"sides", game_.properties().players},
                     {"method", method_},
                     {"isOfOnePlayer", is_of_one_player_},
                     {"complete", complete},
                     {"leftOut", left_out_}};
    return fmt::format("{}<script type=\"module\">\n{}\n{}\n{}\n{}</script>\n{}",
                       json_element("run", json_text(run)), boards_script(), graph_script(),
                       overview_script(), review_script(), page_closing);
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

std::string setting_of(const BuiltInGame& game, const Position* start, const Tags& tags,
                       std::optional<Side> chosen) {
  Fields fields{{"tags", Fields::object()}};
  for (const auto& [name, value] : tags) fields["tags"][name] = value;
  if (chosen) fields["chosen"] = *chosen;
  if (start != nullptr) {
    fields["start"] = board_kind(game) == "text" ? start->draw() : start->text();
  }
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
  if (review != nullptr && board_kind(game) == "columns") {
    for (const auto& [move, score, plies] : review->moves) {
      fields["results"][move] = MoveValue{.score = score, .plies = plies};
    }
  }
  if (board_kind(game) == "text") {
    fields["board"] = drawings(*scene.before, {scene.move->name})[0];
    if (review != nullptr) fields["lineBoards"] = drawings(*scene.before, review->line);
    if (review != nullptr && review->reason)
      fields["refutationBoards"] =
          drawings(scene.before->after(scene.move->name), review->refutation);
  }
  return json_text(fields);
}

}  // namespace plywood
