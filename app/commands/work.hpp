// What a command supplies to a batch: the answer to one position.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/commands/summary.hpp"
#include "app/engine/engine.hpp"
#include "app/records/record.hpp"

namespace plywood::app {

struct Answer {
  Status status = Status::ok;
  Record fields = Record::object();  ///< the command's own
  std::uint64_t nodes = 0;
  double seconds = 0;
  std::optional<bool> correct{};
  std::string plain = "?";  ///< the score in the plain format
  std::string shown{};      ///< for people; only if the job asks for it
  std::string aside{};      ///< for `Work::in_order`
};

/// One position's turn on a thread.
struct Job {
  int number;
  Team& team;
  const Item& item;
  const AbortFlag& stop;
  enum class Showing : std::uint8_t { nothing, row, page } showing;
  /// Tells the progress line what is being searched; null ends that.
  std::function<void(const Budget*, std::optional<Bounds>)> report;
};

/// Keeps a search on the progress line while it lives.
class Reporting {
 public:
  Reporting(const Job& job, const Budget& budget) : job_(job), budget_(budget) {
    (*this)(std::nullopt);
  }
  Reporting(const Reporting&) = delete;
  Reporting& operator=(const Reporting&) = delete;
  ~Reporting() { job_.report(nullptr, std::nullopt); }

  void operator()(std::optional<Bounds> bounds) const { job_.report(&budget_, bounds); }

 private:
  const Job& job_;
  const Budget& budget_;
};

struct Work {
  std::vector<CsvColumn> columns;  ///< for `Answer::fields`
  std::string heading;             ///< above `Answer::shown` in the table
  std::string_view unit = "nodes";
  /// Called from several threads at once.
  std::function<Answer(const Problem&, const Job&)> answer{};

  /// Sees each record in order, and may change its text. Returns a note on it, or null.
  std::function<Record(Finished&)> in_order{};
  /// Gets every note, those from before a resume too.
  std::function<void(const Record&)> take_note{};
};

/// The answer for a finished game.
Answer game_over(const Engine& engine, const Problem& problem);

}  // namespace plywood::app
