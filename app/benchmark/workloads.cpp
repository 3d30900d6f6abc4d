#include "app/benchmark/workloads.hpp"

#include <array>

namespace plywood::app {

namespace {

using namespace std::string_view_literals;

constexpr KnownAnswer mate_in_two{
    "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10", "d5f6"};
constexpr KnownAnswer mate_in_one{"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1", "a1a8"};
constexpr KnownAnswer only_block{"12121", "1"};

constexpr std::string_view connect4_openings = "start\n4453\n3344\n445362\n2535\n43451621";

/// Each with a depth and the published count of its paths.
constexpr std::string_view perft_positions =
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - | 6 119060324\n"
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - | 5 193690690";

}  // namespace

std::string_view Workload::unit() const {
  if (activity == Activity::mcts) return "playouts";
  return activity == Activity::perft ? "leaves" : "nodes";
}

std::string_view Workload::serial_search() const {
  return activity == Activity::search || activity == Activity::solve ? "alphabeta"
                                                                     : parallel_searches().front();
}

std::span<const std::string_view> Workload::parallel_searches() const {
  static constexpr std::array lazy_first{"lazy-smp"sv, "ybw"sv, independent};
  static constexpr std::array ybw_first{"ybw"sv, "lazy-smp"sv, independent};
  static constexpr std::array mcts{"mcts"sv, independent};
  static constexpr std::array perft{"perft"sv, independent};
  if (activity == Activity::mcts) return mcts;
  if (activity == Activity::perft) return perft;
  return game == "chess" ? lazy_first : ybw_first;
}

std::span<const Workload> all_workloads() {
  static const auto workloads = std::to_array<Workload>({
      {headline_workload, 1, "chess", Activity::search, chess_positions(), mate_in_two,
       Evaluation::fast, true},
      {"chess", 1, "chess", Activity::search, chess_positions(), mate_in_two},
      {"chess-mcts", 1, "chess", Activity::mcts, chess_positions(), mate_in_one},
      {"connect4", 1, "connect4", Activity::search, connect4_openings, only_block},
      {"connect4-solve", 1, "connect4", Activity::solve, connect4_positions()},
      {"connect4-mcts", 1, "connect4", Activity::mcts, connect4_openings, only_block},
      {"perft", 1, "chess", Activity::perft, perft_positions},
  });
  return workloads;
}

}  // namespace plywood::app
