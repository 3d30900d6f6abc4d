// Tunes the selective search's margins by SPSA (Spall). Each pair of games is between two sets of
// margins, nudged in opposite random directions, and moves the margins toward the winner's.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/search/margins.hpp"

namespace plywood::tuner {

/// It starts from the margins compiled in. Neither stopping nor the threads change the result.
class Spsa {
 public:
  /// Goes on from the `checkpoint`, if there is one.
  Spsa(std::filesystem::path checkpoint, std::size_t pairs, std::uint64_t nodes);

  std::size_t pairs_played() const { return played_; }
  bool is_finished() const { return played_ >= pairs_; }
  /// Plays a few pairs, and saves the checkpoint.
  void step(std::size_t threads);
  Margins margins() const;

 private:
  /// What the pair of this number says that each value should change by, in nudges.
  std::vector<double> play_pair(std::size_t number) const;

  std::filesystem::path checkpoint_;
  std::size_t pairs_;
  std::uint64_t nodes_;
  std::size_t played_ = 0;
  std::vector<double> values_;
};

/// The text of margins.hpp with these values in it.
std::string with_margins(std::string_view header, const Margins& margins);

}  // namespace plywood::tuner
