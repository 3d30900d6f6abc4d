#include <map>

#include "core/solve/solver.hpp"
#include "games/connect4/book/book.hpp"
#include "games/connect4/notation/notation.hpp"
#include "games/connect4/solver/wide_lanes.hpp"
#include "tests/support/subjects.hpp"

namespace plywood::connect4 {
namespace {

/// Calls `check` with a game of every supported size, in the geometry that the program uses for it.
template <class Check>
void for_every_size(Check check) {
  for (int width = smallest_size.width; width <= largest_size.width; ++width) {
    for (int height = smallest_size.height; height <= largest_size.height; ++height) {
      const Size size{width, height};
      if (!size.is_supported()) continue;
      SCOPED_TRACE(std::to_string(width) + "x" + std::to_string(height));
      if (size == Size{}) {
        check(StandardConnect4());
      } else if (size.fits_one_word()) {
        check(NarrowConnect4(size));
      } else {
        check(WideConnect4(size));
      }
    }
  }
}

/// A book is refused early on the strength of this. The narrowest boards grow the slowest.
TEST(Connect4, OpeningsDoubleForAQuarterOfTheGameAndGrowForHalfOfIt) {
  for (const Size size : {Size{4, 4}, Size{4, 5}, Size{4, 6}, Size{5, 4}}) {
    std::size_t before = 1;
    for (int ply = 1; ply <= size.cells() / 2; ++ply) {
      const std::size_t count = openings(size, ply).size();
      EXPECT_GE(count, ply <= size.cells() / 4 ? 2 * before : before);
      before = count;
    }
  }
}

/// The last column has a word's highest bits, which a weak hash loses.
TEST(Connect4, PositionsHaveDifferentHashesOnEverySize) {
  for_every_size([](const auto& game) {
    std::map<std::uint64_t, decltype(game.start())> seen;
    const auto visit = [&](const auto& self, const auto& at, int plies) -> void {
      ASSERT_TRUE(seen.try_emplace(game.hash(at), at).first->second == at);
      for (const int column : {game.size().width - 1, game.size().width - 2}) {
        const auto move = static_cast<Column>(column);
        if (plies > 0 && game.cell_of(at, move) != 0) self(self, game.after(at, move), plies - 1);
      }
    };
    visit(visit, game.start(), 9);
  });
}

TEST(Connect4, PerftMatchesKnownCounts) {
  EXPECT_EQ(perft(StandardConnect4(), {}, 8), 5'673'234U);
  EXPECT_EQ(perft(NarrowConnect4(Size{}), {}, 8), 5'673'234U);
  EXPECT_EQ(perft(WideConnect4(Size{}), {}, 8), 5'673'234U);
}

TEST(Connect4, ShiftsFindTheFoursThatLoopsFind) {
  for_every_size([](const auto& game) {
    Random random(1);
    for (int round = 0; round < 50; ++round) {
      const auto position = test::random_root(game, random).position;
      const auto wins = winning_cells(game.geometry(), position.mine, position.filled);
      for (const Column move : game.moves(position)) {
        const Grid grid = grid_of(game.geometry(), game.after(position, move));
        const bool has_four = grid.has_line(Cell::first, 4) || grid.has_line(Cell::second, 4);
        ASSERT_EQ(game.is_lost(game.after(position, move)), has_four);
        ASSERT_EQ((wins & game.cell_of(position, move)) != 0, has_four);
        EXPECT_NO_THROW(check_reachable(grid, 4, 1));
      }
    }
  });
}

template <ProofRules R>
struct SerialSolver {
  explicit SerialSolver(const typename R::GameType& game) : rules(game) {}

  Bounds operator()(const PositionOf<typename R::GameType>& position) {
    Budget unlimited;
    return solve(context, position, unlimited).bounds;
  }

  R rules;
  ProofTable<typename R::Key> table{rules.key_bits(), 2 * mebibyte};
  ProofContext<R> context{rules, table, 1};
};

/// A position where both sides have so far avoided moves that lose at once: purely random ones are
/// nearly all decided in a move or two, before any rule could fire.
template <class G>
PositionOf<G> careful_ending(const G& game, Random& random, int plies_left) {
  PositionOf<G> at{};
  std::vector<PositionOf<G>> earlier;
  while (game.plies_left(at) > plies_left) {
    const auto playable = playable_cells(game.geometry(), at.filled);
    auto safe = safe_moves(playable, winning_cells(game.geometry(), at.theirs(), at.filled));
    for (auto skipped = random.below(static_cast<std::uint64_t>(count_bits(safe))); skipped > 0;
         --skipped) {
      safe = without_lowest(safe);
    }
    if (safe != 0) {
      earlier.push_back(std::exchange(at, at.after(safe ^ without_lowest(safe))));
      continue;
    }
    // From the start again, a large board would hardly ever be filled.
    const std::size_t kept =
        earlier.size() - 1 - random.below(earlier.size()) / (1 + random.below(16));
    at = earlier[kept];
    earlier.resize(kept);
  }
  return at;
}

TEST(Connect4, WideLanesComputeAsTheIntegersDo) {
  using Set = ProofLaneSet<Uint128>;
  using Boards = std::array<Uint128, Set::count>;
  Random random(3);
  // Words of all zeros or all ones are where carries start and where they run on.
  const auto word = [&] {
    return std::array{std::uint64_t{0}, ~std::uint64_t{0}, random.next()}[random.below(3)];
  };
  for (int round = 0; round < 2000; ++round) {
    Boards a, b;
    for (Boards* boards : {&a, &b}) {
      for (Uint128& board : *boards) board = Uint128{word()} << 64 | word();
    }
    const auto check = [&](auto operation) {
      const auto found = operation(Set::load(a.data()), Set::load(b.data()));
      for (int lane = 0; lane < Set::count; ++lane) {
        EXPECT_TRUE(Set::at(found, lane) == operation(a[lane], b[lane])) << "round " << round;
        EXPECT_EQ(Set::at(Set::times(Set::counts(found), -3), lane),
                  -3 * count_bits(operation(a[lane], b[lane])));
      }
    };
    const int bits = 1 + round % 63;
    check([](auto x, auto y) { return x + y; });
    check([](auto x, auto y) { return x - y; });
    check([&](auto x, auto y) { return x << bits ^ y >> bits; });
    check([](auto x, auto y) { return choose(x & y, ~x, without_lowest(y) | x); });
  }
}

/// Every static rule fires many times in each of these searches, and a wrong bound changes a score.
TEST(Connect4, StaticRulesAgreeWithARuleFreeSolverOnEverySize) {
  for_every_size([]<class Geometry>(const Connect4<Geometry>& game) {
    SerialSolver<Connect4Proofs<Geometry>> with_rules(game);
    SerialSolver<PlainProofRules<Connect4<Geometry>>> without(game);
    Random random(2);
    for (int round = 0; round < (game.size().cells() > 72 ? 28 : 98); ++round) {
      const auto position = careful_ending(game, random, 3 + round % 14);
      ASSERT_EQ(with_rules(position), without(position)) << "round " << round;
    }
  });
}

/// Recolouring a few stones often leaves a position's key as it is, and must then leave its score.
TEST(Connect4, PositionsWithOneKeyHaveOneScore) {
  for (const Size size : {Size{9, 4}, Size{7, 5}, Size{5, 7}, Size{12, 5}}) {
    const NarrowConnect4 game(size);
    const auto state_of = [&](const auto& at) {
      return ProofState<std::uint64_t>::of(game.geometry(), at);
    };
    SerialSolver<PlainProofRules<NarrowConnect4>> solver(game);
    Random random(4);
    const auto one_of = [&](std::uint64_t stones) {
      for (auto left = random.below(count_bits(stones)); left > 0; --left)
        stones = without_lowest(stones);
      return lowest_of(stones);
    };
    int twins = 0;
    for (int round = 0; round < 3000; ++round) {
      const auto at = careful_ending(game, random, 6 + round % 7);
      const Stones<std::uint64_t> twin{at.mine ^ one_of(at.mine) ^ one_of(at.theirs()), at.filled};
      const auto state = state_of(at);
      const bool is_quiet =
          (playable_cells(game.geometry(), at.filled) & (state.my_wins | state.their_wins)) == 0;
      if (!is_quiet || fours(game.geometry(), twin.mine) != 0 || game.is_lost(twin) ||
          EssentialKey(game.geometry(), state).words !=
              EssentialKey(game.geometry(), state_of(twin)).words) {
        continue;
      }
      ++twins;
      ASSERT_EQ(solver(at), solver(twin)) << "round " << round;
    }
    EXPECT_GT(twins, 20);
  }
}

/// The positions that follow from one ending often differ only in which idle cells are filled.
TEST(Connect4, PositionsWithAsManyIdleCellsHaveOneScore) {
  for (const Size size : {Size{9, 4}, Size{8, 6}, Size{12, 5}}) {
    const NarrowConnect4 game(size);
    SerialSolver<PlainProofRules<NarrowConnect4>> solver(game);
    Random random(5);
    std::map<std::tuple<std::uint64_t, std::uint64_t, int>, Stones<std::uint64_t>> first_with_key;
    int twins = 0;
    const auto visit = [&](const auto& self, const auto& at, int plies) -> void {
      const auto state = ProofState<std::uint64_t>::of(game.geometry(), at);
      const auto playable = playable_cells(game.geometry(), at.filled);
      if (playable == 0 || (playable & (state.my_wins | state.their_wins)) != 0) return;
      EssentialKey key(game.geometry(), state);
      const int idle = count_bits(key.fill_idle_cells(game.geometry(), at.filled));
      const auto twin =
          first_with_key.try_emplace({key.words[0], key.words[1], idle}, at).first->second;
      if (twin.filled != at.filled) {
        ++twins;
        ASSERT_EQ(solver(at), solver(twin));
      }
      for (const Column move : game.moves(at)) {
        if (plies > 0) self(self, game.after(at, move), plies - 1);
      }
    };
    for (int round = 0; round < 60; ++round) visit(visit, careful_ending(game, random, 12), 3);
    EXPECT_GT(twins, 20);
  }
}

/// Tromp's results, on boards large enough for the forecasts and both kinds of table to take part.
TEST(Connect4, SmallBoardsHaveTheirPublishedOutcomes) {
  for (const auto& [size, outcome] : {std::pair{Size{6, 4}, Outcome::loss},
                                      {Size{7, 4}, Outcome::draw},
                                      {Size{5, 5}, Outcome::draw},
                                      {Size{4, 8}, Outcome::draw}}) {
    SerialSolver<Connect4Proofs<NarrowGeometry>> solver{NarrowConnect4(size)};
    EXPECT_EQ(outcome_of(solver({}).lower), outcome);
  }
}

}  // namespace
}  // namespace plywood::connect4
