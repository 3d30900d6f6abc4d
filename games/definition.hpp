// What makes a `Game` a built-in one. The build finds every games/NAME/definition.hpp, which has
// these two things in the namespace NAME:
//
//   struct Definition final : BasicDefinition<TheGame> {...};
//   auto with_definition(const GameOptions&, auto use) { return use(make_unique<Definition>()); }
//
// No hook is called for each node of a search, so they are all virtual. Mark each one `override`,
// and the compiler refuses a wrong name or type. games/tictactoe/definition.hpp is the shortest.
#pragma once

#include <memory>
#include <type_traits>

#include "core/limits.hpp"
#include "core/mcts/guide.hpp"
#include "core/search/policy.hpp"
#include "core/solve/proof_rules.hpp"
#include "core/text/text.hpp"
#include "games/notation.hpp"
#include "games/properties.hpp"

namespace plywood {

/// The types that a game's searches are compiled with. None has a default that a misspelt name
/// could fall back on.
template <class S, class G>
concept SearchesOf = Game<G> && requires {
  /// For the trees that `trace` records.
  requires EvaluatorOf<typename S::Evaluator, G>;
  requires GuideOf<typename S::Guide, G>;
  /// Constructed from the game; void for the plain rules, or if the game is not `Solvable`.
  typename S::ProofRules;
  /// Calls its last argument with the `std::type_identity` of a `SearchPolicy`.
  S::with_policy(Evaluation::strong, /*full_width=*/true, [](auto /*policy*/) {});
};

/// For a game whose only alpha-beta search is full width.
template <Game G, EvaluatorOf<G> E = OwnEvaluator<G>, GuideOf<G> MctsGuide = EvaluationGuide<G, E>,
          class Rules = void>
struct PlainSearches final {
  using Evaluator = E;
  using Guide = MctsGuide;
  using ProofRules = Rules;

  static auto with_policy(Evaluation /*evaluation*/, bool /*full_width*/, auto use) {
    return use(std::type_identity<SearchPolicy<G, E, full_width>>());
  }
};

/// A position, and how it is written in records.
template <class State>
struct Written {
  State position;
  std::string text;
  int move_number = 1;  ///< for a notation that has one
};

template <class State>
struct Reading : Written<State> {
  InputNotes notes{};
  std::vector<std::uint64_t> earlier{};  ///< hashes, if the text has the moves that led here
};

/// What a tablebase knows of a move, for the side that makes it.
template <class Move>
struct KnownMove {
  Move move;
  Outcome outcome;
  int dtz;
};

/// A move of an ending that the game has solved, for the side that makes it.
template <class Move>
struct SolvedMove {
  Move move;
  Outcome outcome = Outcome::draw;
  Bounds score{draw_score, draw_score};  ///< what a search may say of it
};

template <Game G, SearchesOf<G> S = PlainSearches<G>>
class BasicDefinition : public FileNotation {
 public:
  using Base = BasicDefinition;
  using GameType = G;
  using Searches = S;
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  explicit BasicDefinition(GameProperties stated, G rules = {})
      : properties(std::move(stated)), game(std::move(rules)) {
    properties.is_solvable = Solvable<G>;
    properties.has_tablebases = HasTablebase<G>;
  }

  // Every game supplies these five.

  /// Takes `start`, and whatever `write` gives. Throws InputError.
  virtual Reading<Position> read(std::string_view text, TextForm form) const = 0;
  virtual std::string write(const Position& at) const = 0;
  virtual std::string draw(const Position& at, Palette palette) const = 0;
  /// As records write a move of a line that starts at `root`.
  virtual std::string name(const Position& root, Move move) const = 0;
  /// Every move that can ever be legal, in the order of their columns in a table. Only a game that
  /// is not solved may leave it empty.
  virtual std::vector<Move> all_moves() const = 0;

  // Notation

  /// As players write the move.
  virtual std::string shown_name(const Position& at, Move move) const { return name(at, move); }

  /// Throws InputError.
  virtual Move read_move(const Position& at, std::string_view text) const {
    for (const Move move : game.moves(at)) {
      if (to_lower(name(at, move)) == to_lower(text)) return move;
    }
    throw InputError(quote(text) + " is not a legal move");
  }

  /// Writes the position that a move leads to, or with no move a pass.
  virtual Written<Position> write_next(const Written<Position>& /*before*/,
                                       std::optional<Move> /*move*/, const Position& next) const {
    return {next, write(next)};
  }

  /// For a game with `rows` and `columns`. Each cell is `x`, `o` or `.`, row by row from the top.
  /// Throws InputError.
  virtual Reading<Position> from_cells(std::string_view /*cells*/) const {
    throw InputError("this game's positions cannot be given as cells");
  }

  /// A line to go under the drawing, if each of `all_moves` has a column there.
  virtual std::string draw_notes(const std::vector<std::string>& /*notes*/) const { return ""; }

  /// The rule, other than repetition, by which the side to move could claim a draw.
  virtual std::optional<std::string_view> draw_to_claim(const Position& /*at*/) const { return {}; }

  /// Reviews are summed up by it.
  virtual Phase phase(const Written<Position>& at) const {
    if constexpr (Solvable<G>)
      return phase_by_thirds(game.plies_left(at.position), game.plies_left(game.start()));
    return Phase::middlegame;
  }

  // Searching

  /// The way to value leaves that wins a match of MCTS against itself.
  virtual Leaves stronger_leaves() const {
    return Evaluating<G> ? Leaves::evaluate : Leaves::playout;
  }
  /// The chances that go with a search's score.
  virtual std::optional<Wdl> wdl(const Position& /*at*/, Score /*score*/) const { return {}; }
  /// An opening book's moves, the best first.
  virtual std::vector<Move> book_moves(const Position& /*at*/) const { return {}; }
  /// Every legal move, the best first, or none if the tablebases do not have the position.
  virtual std::vector<KnownMove<Move>> tablebase_moves(const Position& /*at*/) const { return {}; }
  virtual bool can_solve_ending(const Position& /*at*/) const { return false; }
  /// Every legal move of such an ending, or none if the budget ends first.
  virtual std::vector<SolvedMove<Move>> solved_moves(const Position& /*at*/, Budget&) const {
    return {};
  }

  // Solving, for a `Solvable` game

  /// From a book of exact scores.
  virtual std::optional<Proof<Move>> known_proof(const Position& /*at*/) const { return {}; }
  /// A book may have the score and no move.
  virtual std::optional<Score> known_score(const Position& /*at*/) const { return {}; }
  /// If the rules make no difference between left and right. A long proof then holds only one.
  virtual std::optional<Position> mirror_image(const Position& /*at*/) const { return {}; }
  /// Exact scores may be on a finer scale than the one that users see.
  virtual Score shown_score(Score exact) const { return exact; }
  /// How long the game lasts with best play, if its exact score tells.
  virtual std::optional<int> plies(const Position& /*at*/, Score /*exact*/) const { return {}; }
  /// False where a solve seldom ends in seconds.
  virtual bool is_worth_solving(const Position& /*at*/) const { return true; }

  GameProperties properties;
  G game;
  std::vector<std::string> warnings;  ///< about what could not be opened, and is done without

 protected:
  /// For a notation in which nothing comes with a position.
  Reading<Position> reading_of(const Position& at) const { return {{at, write(at)}}; }
};

template <class D>
concept GameDefinition =
    std::derived_from<D, BasicDefinition<typename D::GameType, typename D::Searches>> &&
    !std::is_abstract_v<D>;

}  // namespace plywood
