// Chess as a built-in game: FEN, EPD and PGN, Polyglot books and Syzygy tablebases.
#pragma once

#include "games/chess/polyglot.hpp"
#include "games/chess/searches.hpp"
#include "games/definition.hpp"

namespace plywood::chess {

struct ChessSearches {
  using Evaluator = FastEvaluator;
  using Guide = EvaluationGuide<Chess, StrongEvaluator>;
  using ProofRules = void;

  static auto with_policy(Evaluation evaluation, bool is_full_width, auto use) {
    if (evaluation == Evaluation::fast) {
      return is_full_width ? use(std::type_identity<FastFullWidth>())
                           : use(std::type_identity<FastSelective>());
    }
    return is_full_width ? use(std::type_identity<StrongFullWidth>())
                         : use(std::type_identity<StrongSelective>());
  }
};

class Definition final : public BasicDefinition<Chess, ChessSearches> {
 public:
  /// Throws UsageError for a bad book or tablebase.
  explicit Definition(const GameOptions& options);

  Reading<Position> read(std::string_view text, TextForm form) const override;
  std::string write(const Position& at) const override { return write_fen(at); }
  Written<Position> write_next(const Written<Position>& before, std::optional<Move> move,
                               const Position& next) const override;
  std::string draw(const Position& at, Palette palette) const override;

  std::string name(const Position& root, Move move) const override;
  std::string shown_name(const Position& at, Move move) const override;
  Move read_move(const Position& at, std::string_view text) const override;
  std::vector<Move> all_moves() const override { return {}; }
  std::optional<std::string_view> draw_to_claim(const Position& at) const override;
  Phase phase(const Written<Position>& at) const override;

  int column_rank(std::string_view column) const override;
  std::string write_game(const Transcript& played) const override;

  Leaves stronger_leaves() const override { return Leaves::evaluate; }
  std::optional<Wdl> wdl(const Position& at, Score score) const override;
  std::vector<Move> book_moves(const Position& at) const override;
  std::vector<KnownMove<Move>> tablebase_moves(const Position& at) const override;
  bool can_solve_ending(const Position& at) const override;
  std::vector<SolvedMove<Move>> solved_moves(const Position& at, Budget& budget) const override;

 private:
  bool chess960_;
  std::optional<PolyglotBook> book_;
  std::optional<Tablebase> tablebase_;
};

auto with_definition(const GameOptions& options, auto use) {
  return use(std::make_unique<Definition>(options));
}

}  // namespace plywood::chess
