// A position of one game, behind the `AnyPosition` interface.
#pragma once

#include "games/definition.hpp"
#include "library/engine/any_game.hpp"
#include "library/engine/tracing.hpp"
#include "parallel/perft.hpp"

namespace plywood {

template <class Definition>
class TypedPosition final : public AnyPosition {
  using G = typename Definition::GameType;
  using State = PositionOf<G>;
  using Move = MoveOf<G>;

 public:
  TypedPosition(const Definition& definition, Written<State> written,
                std::vector<std::uint64_t> earlier = {})
      : definition_(definition),
        written_(std::move(written)),
        root_{written_.position, std::move(earlier)} {}

  /// Throws std::bad_cast for a position of another game.
  static const TypedPosition& of(const AnyPosition& position) {
    return dynamic_cast<const TypedPosition&>(position);
  }

  const State& state() const { return root_.position; }

  /// What to search: all moves, or else only those that are named.
  Root<G> root(const std::vector<std::string>& only_moves) const {
    Root<G> restricted = root_;
    for (const std::string& text : only_moves) {
      const Move move = legal_move(text);
      if (restricted.only_moves.empty() || !restricted.allows(move))
        restricted.only_moves.push_back(move);
    }
    return restricted;
  }

  const std::string& text() const override { return written_.text; }
  std::string diagram() const override { return definition_.write(state()); }
  std::uint64_t hash() const override { return game().hash(state()); }
  Side side_to_move() const override { return game().side_to_move(state()); }
  std::optional<Outcome> final_outcome() const override { return game().outcome(state()); }

  Phase phase() const override { return definition_.phase(written_); }

  bool is_worth_solving() const override {
    return Solvable<G> && definition_.is_worth_solving(state());
  }

  std::string identity() const override {
    std::string text = definition_.write(state());
    if (const auto image = definition_.mirror_image(state())) {
      text = std::min(text, definition_.write(*image));
    }
    return text + (side_to_move() == Side::first ? '1' : '2');
  }

  Bounds score_range() const override {
    if constexpr (Solvable<G>) return plain_bounds(game(), state());
    return unbounded;
  }

  std::string draw(Palette palette, const std::vector<std::string>& notes) const override {
    return definition_.draw(state(), palette) +
           (notes.empty() ? "" : definition_.draw_notes(notes));
  }

  bool is_drawn_by_rule() const override {
    return is_drawn(game(), state(), RootPath(game(), root_).root());
  }

  std::optional<std::string_view> draw_to_claim() const override {
    if (std::ranges::count(root_.earlier, hash()) >= 2) return "threefold repetition";
    return definition_.draw_to_claim(state());
  }

  std::vector<std::string> legal_moves() const override {
    const MovesOf<G> legal = game().moves(state());
    std::vector<Move> in_order = definition_.all_moves();
    if (in_order.empty()) in_order.assign(legal.begin(), legal.end());
    std::vector<std::string> names;
    for (const Move move : in_order) {
      if (legal.contains(move)) names.push_back(definition_.name(state(), move));
    }
    return names;
  }

  NamedMove read_move(std::string_view text) const override {
    const Move move = legal_move(text);
    return {definition_.name(state(), move), definition_.shown_name(state(), move)};
  }

  Pointer after(std::string_view text) const override { return after_move(legal_move(text)); }

  Pointer after_random_move(Random& random) const override {
    const MovesOf<G> moves = game().moves(state());
    return after_move(moves[random.below(moves.size())]);
  }

  Pointer after_pass() const override {
    if constexpr (Passing<G>) {
      if (!game().in_check(state())) {
        return std::make_shared<TypedPosition>(
            definition_, definition_.write_next(written_, {}, game().after_pass(state())));
      }
    }
    throw InputError("a null move is not allowed here");
  }

  PathCounts perft(Depth depth, Team& team, const AbortFlag& stop) const override {
    if (depth == 0) return {1};
    PathCounts counts;
    for (const Move move : game().moves(state())) {
      const State child = game().after(state(), move);
      const std::uint64_t paths = parallel_perft(team, game(), child, depth - 1, stop);
      counts.by_move.emplace_back(definition_.name(state(), move), paths);
      counts.paths += paths;
    }
    return counts;
  }

  SearchTree trace(const TraceRequest& request) const override {
    return trace_tree<typename Definition::Searches::Evaluator>(game(), root_, request, namer());
  }

  SearchTree trace_mcts(const MctsTraceRequest& request) const override {
    return trace_mcts_tree<typename Definition::Searches::Guide>(game(), root_, request, namer());
  }

 private:
  const G& game() const { return definition_.game; }
  auto namer() const {
    return [this](const State& at, Move move) { return definition_.shown_name(at, move); };
  }

  Pointer after_move(Move move) const {
    Root<G> next = root_;
    next.play(game(), move);
    return std::make_shared<TypedPosition>(definition_,
                                           definition_.write_next(written_, move, next.position),
                                           std::move(next.earlier));
  }

  Move legal_move(std::string_view text) const {
    return definition_.read_move(state(), trim(text));
  }

  const Definition& definition_;
  Written<State> written_;
  Root<G> root_;
};

}  // namespace plywood
