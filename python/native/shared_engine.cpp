#include "python/native/shared_engine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace plywood::python {

GivenPosition as_given(Given given) {
  if (auto* text = std::get_if<std::string>(&given)) return GamePosition(std::move(*text));
  if (auto* moves = std::get_if<Moves>(&given))
    return GamePosition(std::move(moves->first), std::move(moves->second));
  if (auto* array = std::get_if<Array>(&given))
    return Cells{std::move(array->first), std::move(array->second)};
  if (const auto* refusal = std::get_if<Refusal>(&given)) return InputError(refusal->cause);
  return std::get<Position>(std::move(given));
}

std::optional<JsonRecord> SharedEngine::record(const Query& query, const GivenInput& position,
                                               const AbortFlag& give_up, const AbortFlag& stop) {
  const Reservation reserved = engine_.reserve(1, &give_up);
  if (reserved.jobs().empty()) return std::nullopt;
  const auto delays_exit = delay_process_exit();
  return Recorder(engine_, query, as_keyword).record(position, reserved.jobs()[0], &stop);
}

Stream::Stream(std::shared_ptr<SharedEngine> engine, const Query& query)
    : engine_(std::move(engine)), recorder_(engine_->engine(), query, as_keyword) {}

Stream::~Stream() {
  {
    const std::scoped_lock lock(mutex_);
    stop_.raise();
  }
  pushed_.notify_all();
  worker_.join();
}

void Stream::push(std::vector<Given> positions, std::vector<std::string> played) {
  const std::scoped_lock lock(mutex_);
  unanswered_ += positions.size();
  for (std::size_t index = 0; index < positions.size(); ++index) {
    waiting_.emplace_back(std::move(positions[index]), std::nullopt);
    if (!played.empty()) waiting_.back().second = std::move(played.at(index));
  }
  pushed_.notify_all();
}

std::string Stream::take(std::size_t enough, Seconds patience) {
  std::unique_lock lock(mutex_);
  enough_ = enough;
  delivered_.wait_for(lock, patience,
                      [&] { return records_.size() >= enough || unanswered_ == 0; });
  if (failure_ && records_.empty()) std::rethrow_exception(failure_);
  return fmt::format("[{}]", fmt::join(std::exchange(records_, {}), ","));
}

void Stream::work() try {
  while (true) {
    std::unique_lock lock(mutex_);
    pushed_.wait(lock, [&] { return !waiting_.empty() || stop_.raised(); });
    if (stop_.raised()) return;
    lock.unlock();
    const auto delays_exit = delay_process_exit();
    recorder_.stream([this] { return next_position(); },
                     [this](const JsonRecord& record) { deliver(record); }, stop_);
  }
} catch (...) {
  const std::scoped_lock lock(mutex_);
  failure_ = std::current_exception();
}

/// Nothing once every position so far has its record.
std::optional<GivenInput> Stream::next_position() {
  constexpr std::chrono::milliseconds between_looks_at_stop{50};  // a failed search raises it
  std::unique_lock lock(mutex_);
  while (waiting_.empty()) {
    if (unanswered_ == 0 || stop_.raised()) return std::nullopt;
    pushed_.wait_for(lock, between_looks_at_stop);
  }
  auto& [given, played] = waiting_.front();
  GivenInput position(as_given(std::move(given)), std::move(played));
  waiting_.pop_front();
  return position;
}

void Stream::deliver(const JsonRecord& record) {
  const std::scoped_lock lock(mutex_);
  records_.push_back(record.json);
  if (--unanswered_ == 0) pushed_.notify_all();
  if (unanswered_ == 0 || records_.size() == enough_) delivered_.notify_all();
}

}  // namespace plywood::python
