// Picks one person's games by the players' names.
#pragma once

#include <array>

#include "library/plywood/front_end.hpp"

namespace plywood {

class PlayerFilter {
 public:
  /// Throws UsageError if `wanted` has no word.
  PlayerFilter(std::string wanted, Warn warn);

  /// Which of a game's two players have all the words. It warns once if several names do.
  std::array<bool, 2> sides_in(const std::array<std::string, 2>& players);
  /// At the end of the input: warns if no game had the player.
  void finish();

 private:
  bool takes(const std::string& name);

  std::string wanted_;
  std::vector<std::string> words_;
  Warn warn_;
  std::string first_taken_;
  std::string first_refused_;  ///< as an example of the names that there are
  bool has_warned_ = false;
};

}  // namespace plywood
