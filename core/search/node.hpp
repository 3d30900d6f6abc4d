// One alpha-beta node: its state, and its moves.
#pragma once

#include <atomic>
#include <cassert>

#include "core/game.hpp"
#include "core/search/path.hpp"
#include "core/table/search_table.hpp"

namespace plywood {

/// How a node is to be searched.
template <class Move>
struct NodeRequest {
  Window window;
  Depth depth;
  Line<Move>* line = nullptr;  ///< where the principal variation goes; null at scout nodes
};

/// One move of a node.
template <class Move>
struct Candidate {
  Move move;
  bool quiet;
  int number;  ///< from 1, in search order
};

template <Game G>
struct Node : NodeRequest<MoveOf<G>> {
  using Move = MoveOf<G>;

  Node(const PositionOf<G>& at, const Frame& path, const NodeRequest<Move>& request)
      : NodeRequest<Move>(request), position(at), frame(path), alpha(request.window.alpha) {
    assert(!request.window.empty());
    assert(is_principal() || request.window.beta == request.window.alpha + 1);
  }

  bool is_principal() const { return this->line != nullptr; }
  Score current_alpha() const { return alpha.load(std::memory_order_relaxed); }

  /// Takes in a move's score; true if that is a cutoff. Until a move raises alpha the line is the
  /// first move's, so that a move that fails high above has a continuation.
  bool record(Move move, Score score, const Line<Move>& rest) {
    const bool raises = score > current_alpha();
    if (is_principal() && (raises || best_score == no_score)) this->line->set(move, rest);
    best_score = std::max(best_score, score);
    if (!raises) return false;
    best_move = MoveCode::of(move);
    if (score >= this->window.beta) return true;
    alpha.store(score, std::memory_order_relaxed);
    return false;
  }

  /// What the result of a finished node promises.
  void assert_bound() const {
    [[maybe_unused]] const BoundKind bound = bound_of(best_score, this->window);
    // The game cannot end before the next move.
    assert(loss_at(frame.ply) < best_score && best_score < win_at(frame.ply));
    // A floor has a move that reaches it; a ceiling has none.
    assert(static_cast<bool>(best_move) == (bound != BoundKind::upper));
    // An exact score has a line, and that of a win or a loss runs to the end of the game.
    assert(bound != BoundKind::exact || MoveCode::of((*this->line)[0]) == best_move);
    assert(bound != BoundKind::exact || !is_decisive(best_score) ||
           frame.ply + std::ssize(*this->line) == plies_to_end(best_score));
  }

  const PositionOf<G>& position;
  const Frame& frame;
  TableEntry entry{};
  std::atomic<Score> alpha;  ///< atomic because siblings at a split read it as it rises
  Score best_score = no_score;
  MoveCode best_move{};             ///< only a move that raised alpha
  MoveList<Move, 32> failed_quiet;  ///< the first quiet moves that did not cut off
};

template <class Move>
struct ChildResult {
  Score score = 0;
  Line<Move> line;  ///< filled below principal nodes
};

/// The moves of a node, in the form that a scheduler takes.
template <Game G, class NodeType, class Picker>
class Siblings {
  using Move = MoveOf<G>;

 public:
  using Child = Candidate<Move>;
  static constexpr std::size_t capacity = G::max_moves;

  Siblings(const G& game, NodeType& node, Picker& picker)
      : game_(game), node_(node), picker_(picker) {}

  Depth depth() const { return node_.depth; }

  [[gnu::always_inline]] bool next(Child& child) {
    const MoveCode code = picker_.next();
    if (code) describe(code, child);
    return static_cast<bool>(code);
  }

  ChildResult<Move> visit(auto& searcher, const auto& child) const {
    ChildResult<Move> reply;
    reply.score = searcher.search_move(node_, child, reply.line);
    return reply;
  }

  bool record(const Child& child, const ChildResult<Move>& reply) {
    if (node_.record(child.move, reply.score, reply.line)) return true;
    if (child.quiet && !node_.failed_quiet.full()) node_.failed_quiet.push_back(child.move);
    return false;
  }

 protected:
  /// In place, since g++ would write a copy in parts and read it whole, which stalls the processor.
  void describe(MoveCode code, Child& child) {
    child.move = code.as<Move>();
    child.number = ++count_;
    child.quiet = true;
    if constexpr (Tactical<G>) child.quiet = !game_.is_noisy(node_.position, child.move);
  }

  const G& game_;
  NodeType& node_;
  Picker& picker_;
  int count_ = 0;
};

}  // namespace plywood
