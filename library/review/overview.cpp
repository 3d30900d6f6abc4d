#include "library/review/overview.hpp"

#include <cmath>

#include "core/text/text.hpp"
#include "library/review/puzzles.hpp"

namespace plywood {
namespace {

double to_one_decimal(double number) { return std::round(10 * number) / 10; }

/// Judgements, added up.
struct Totals {
  void add(const Digest& move) {
    unjudged_moves += move.is_unjudged ? 1 : 0;
    if (!move.judgement) return;
    const Judgement& judgement = *move.judgement;
    ++moves;
    loss += judgement.loss;
    accuracy += judgement.accuracy;
    ++marks.at(static_cast<int>(judgement.mark));
  }

  Fields fields() const {
    Fields all{{"moves", moves},
               {"inaccuracies", count_of(Mark::inaccuracy)},
               {"mistakes", count_of(Mark::mistake)},
               {"blunders", count_of(Mark::blunder)},
               {"unjudged_moves", unjudged_moves}};
    if (moves == 0) return all;
    all["average_centipawn_loss"] = to_one_decimal(loss / static_cast<double>(moves));
    all["accuracy"] = to_one_decimal(accuracy / static_cast<double>(moves));
    return all;
  }

  std::ptrdiff_t count_of(Mark mark) const { return marks.at(static_cast<int>(mark)); }

  std::uint64_t moves = 0;  ///< that have a judgement
  std::uint64_t unjudged_moves = 0;
  double loss = 0;
  double accuracy = 0;
  std::array<std::ptrdiff_t, 4> marks{};
};

std::vector<CsvColumn> with_totals(std::vector<CsvColumn> columns) {
  columns.insert(columns.end(), {"moves", "average_centipawn_loss", "accuracy", "inaccuracies",
                                 "mistakes", "blunders", "unjudged_moves"});
  return columns;
}

/// "white", or "first".
std::string side_in_a_word(const BuiltInGame& game, Side side) {
  return to_lower(split(game.player(side))[0]);
}

class CardsByPlayer final : public Overview {
 public:
  CardsByPlayer(const BuiltInGame& game, SummarySplit by) : game_(game), by_(by) {}

 private:
  /// What the rows are not split by is the same in all.
  struct Group {
    std::string player;
    std::string eco;
    std::string opening;
    Phase phase;
    Side colour;

    auto operator<=>(const Group&) const = default;
  };

  struct Card {
    std::uint64_t games = 0;
    std::array<std::uint64_t, 2> latest_game{};  ///< as each side
    Totals totals;
  };

  std::string add(const Digest& move) override {
    if (by_.opening && std::exchange(latest_game_, move.game) != move.game) {
      eco_ = move.eco;
      opening_ = move.opening;
    }
    if (move.is_opponents || (!move.judgement && !move.is_unjudged && !move.is_first_move))
      return "";
    Card& card = cards_[{move.player, eco_, opening_, by_.phase ? move.phase : Phase::opening,
                         by_.colour ? move.mover : Side::first}];
    // Release 1's digests have no game's number, and tell only a player's first move.
    const auto latest = std::exchange(card.latest_game.at(static_cast<int>(move.mover)), move.game);
    card.games += move.is_first_move || latest != move.game ? 1 : 0;
    card.totals.add(move);
    return "";
  }

  std::vector<CsvColumn> columns() const {
    std::vector<CsvColumn> names{"player"};
    if (by_.opening) names.insert(names.end(), {"eco", "opening"});
    if (by_.phase) names.emplace_back("phase");
    if (by_.colour) names.emplace_back("colour");
    names.emplace_back("games");
    return with_totals(std::move(names));
  }

  std::string finish(bool complete) override {
    if (!complete) return "";
    const std::vector<CsvColumn> names = columns();
    std::string text = csv_header(names);
    for (const auto& [group, card] : cards_) {
      Fields fields = card.totals.fields();
      fields["player"] = group.player;
      fields["eco"] = group.eco;
      fields["opening"] = group.opening;
      fields["phase"] = name_of(group.phase);
      fields["colour"] = side_in_a_word(game_, group.colour);
      fields["games"] = card.games;
      text += csv_line(fields, names);
    }
    return text;
  }

  const BuiltInGame& game_;
  SummarySplit by_;
  std::map<Group, Card> cards_;
  std::uint64_t latest_game_ = 0;
  std::string eco_;  ///< of that game, like its opening
  std::string opening_;
};

class PuzzleTable final : public Overview {
  /// To punish a mistake is the same puzzle as the one that the next move may have missed.
  std::string add(const Digest& move) override {
    const std::string punish = std::exchange(waiting_, move.punish_puzzle);
    return std::exchange(header_, "") + (move.missed_puzzle.empty() ? punish : move.missed_puzzle);
  }
  std::string finish(bool complete) override { return header_ + (complete ? waiting_ : ""); }

  std::string header_ = puzzle_header();  ///< until it is written
  std::string waiting_;
};

class CardsByGame final : public OverviewOfGames {
 public:
  explicit CardsByGame(const BuiltInGame& game) : game_(game) {}

 private:
  std::string opening() override { return csv_header(columns_); }

  std::string text_of(std::span<const Digest> moves) override {
    std::string text;
    for (const Side side : {Side::first, Side::second}) {
      Fields card = card_of(moves, side);
      card["game"] = moves[0].game;
      card["side"] = side_in_a_word(game_, side);
      card["result"] = moves[0].result;
      text += csv_line(card, columns_);
    }
    return text;
  }

  const BuiltInGame& game_;
  std::vector<CsvColumn> columns_ = with_totals({"game", "side", "player", "opponent", "result"});
};

}  // namespace

std::string OverviewOfGames::add(const Digest& move) {
  std::string text = game_.empty() ? opening() : "";
  if (!game_.empty() && game_[0].game != move.game) {
    text = text_of(game_);
    game_.clear();
  }
  game_.push_back(move);
  return text;
}

std::string OverviewOfGames::finish(bool complete) {
  const std::string last = game_.empty() ? opening() : complete ? text_of(game_) : "";
  return last + closing(complete);
}

Fields card_of(std::span<const Digest> game, Side side) {
  Totals totals;
  std::vector<JudgedMove> judged;
  bool follows_gap = false;
  for (const Digest& move : game) {
    if (move.mover == side) totals.add(move);
    if (move.judgement) judged.push_back({move.mover, *move.judgement, follows_gap});
    follows_gap = !move.judgement;
  }
  Fields card = totals.fields();
  if (totals.moves > 0) card["accuracy"] = to_one_decimal(game_accuracy(judged, side));
  const Digest& first = game.front();
  card["player"] = first.mover == side ? first.player : first.opponent;
  card["opponent"] = first.mover == side ? first.opponent : first.player;
  return card;
}

SummarySplit read_summary_split(std::string_view names) {
  SummarySplit by;
  for (const std::string_view word : split(names, ", ")) {
    const std::string name = to_lower(word);
    const bool is_colour = name == "colour" || name == "color";
    if (name != "opening" && name != "phase" && !is_colour)
      throw InputError(quote(word) + " is not one of opening, phase, colour");
    (is_colour ? by.colour : name == "phase" ? by.phase : by.opening) = true;
  }
  if (by == SummarySplit()) throw InputError("name at least one of opening, phase, colour");
  return by;
}

std::unique_ptr<Overview> cards_by_player(const BuiltInGame& game, SummarySplit by) {
  return std::make_unique<CardsByPlayer>(game, by);
}

std::unique_ptr<Overview> puzzle_table() { return std::make_unique<PuzzleTable>(); }

std::unique_ptr<Overview> cards_by_game(const BuiltInGame& game) {
  return std::make_unique<CardsByGame>(game);
}

}  // namespace plywood
