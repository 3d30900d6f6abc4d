#include "app/commands/summary.hpp"

#include <fmt/core.h>

#include "app/words.hpp"

namespace plywood::app {

void Summary::add(const Finished& record) {
  ++records_;
  errors_ += record.status == Status::error ? 1 : 0;
  unsolved_ += record.status == Status::unsolved ? 1 : 0;
  checked_ += record.correct.has_value() ? 1 : 0;
  correct_ += record.correct.value_or(false) ? 1 : 0;
  nodes_ += record.nodes;
  share_read_ = record.share_read;
  suspects_zero_based_ = suspects_zero_based_ || record.used_column_zero;
}

std::string Summary::text(double seconds) const {
  std::string text = fmt::format("{} in {}", counted(records_, "position"), duration_text(seconds));
  if (checked_ > 0)
    text += fmt::format(", {} of {} correct", with_commas(correct_), with_commas(checked_));
  if (unsolved_ > 0) text += fmt::format(", {} unsolved", with_commas(unsolved_));
  if (errors_ > 0) text += ", " + counted(errors_, "error");
  return text;
}

}  // namespace plywood::app
