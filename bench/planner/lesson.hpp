// A question, with a better opinion of each open move than the network has.
#pragma once

#include <optional>

#include "games/connect4/planner/weights.hpp"

namespace plywood::planner {

struct Lesson {
  Lesson mirrored() const {
    Lesson image{question.mirrored(), moves};
    std::reverse(image.moves.begin(), image.moves.begin() + question.size.width);
    return image;
  }

  connect4::PlanQuestion question;
  connect4::ByColumn<std::optional<Prospect>> moves{};
};

}  // namespace plywood::planner
