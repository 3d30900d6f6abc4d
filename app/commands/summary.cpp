#include "app/commands/summary.hpp"

#include <fmt/core.h>

#include "app/words.hpp"

namespace plywood::app {

void Summary::add(const Finished& record) {
  if (record.index == 0) return;
  if (records_++ == 0 && earlier_ > 0) first_share_ = record.share_read;
  tally_.errors += record.status == Status::error ? 1 : 0;
  tally_.unsolved += record.status == Status::unsolved ? 1 : 0;
  tally_.checked += record.correct.has_value() ? 1 : 0;
  tally_.correct += record.correct.value_or(false) ? 1 : 0;
  nodes_ += record.nodes;
  share_read_ = record.share_read;
  failed_ = failed_ || record.is_failure();
  suspects_zero_based_ = suspects_zero_based_ || record.used_column_zero;
}

std::string Summary::text(double seconds) const {
  std::string text = fmt::format("{} in {}", counted(records_, "position"), duration_text(seconds));
  if (earlier_ > 0) text += fmt::format(", {} in all", with_commas(all_records()));
  if (tally_.checked > 0) {
    text +=
        fmt::format(", {} of {} correct", with_commas(tally_.correct), with_commas(tally_.checked));
  }
  if (tally_.unsolved > 0) text += fmt::format(", {} unsolved", with_commas(tally_.unsolved));
  if (tally_.errors > 0) text += ", " + counted(tally_.errors, "error");
  if (failed_ && tally_.unsolved + tally_.errors == 0) text += ", with failures before the resume";
  return text;
}

}  // namespace plywood::app
