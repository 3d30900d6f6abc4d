// Everything that a run was given to read, as one numbered stream.
#pragma once

#include <set>

#include "library/batch/read/input.hpp"

namespace plywood {

std::string neither_file_nor_position(std::string_view argument, std::string_view cause);

class Inputs {
 public:
  /// Throws UsageError if a file cannot be opened.
  Inputs(ReadOptions options, const BuiltInGame& game, const AbortFlag& stop, Warn warn);
  Inputs(const Inputs&) = delete;
  Inputs& operator=(const Inputs&) = delete;

  bool is_one_position() const { return sources_.size() == 1 && !sources_[0].status; }
  bool includes(const struct stat& file) const;
  /// The other columns of all tables, and `other_keys` if more may come. For a pipe this waits for
  /// its first lines.
  Names columns();
  /// Ask for the columns first.
  bool has_games() const { return has_games_ || context_.options.by_game; }

  std::optional<Input> next();

  // For resuming.
  ReadContext& context() { return context_; }
  /// That of the latest input, from 0.
  std::size_t current_argument() const { return current_; }
  void put_back(Input input) { returned_ = std::move(input); }

 private:
  /// A file is open only while it is read, so that there may be any number of them.
  struct Source {
    std::string argument;
    std::optional<struct stat> status{};  ///< none for a position
    std::shared_ptr<ByteSource> bytes{};
    std::unique_ptr<LineReader> lines{};
    std::unique_ptr<InputReader> reader{};
    bool is_taken = false;
    bool is_warned_of = false;

    bool is_regular_file() const { return status && S_ISREG(status->st_mode); }
  };

  void check(Source& source);
  void survey(Source& source);
  void add_columns(const Names& names);
  void require_played_column(const Source& source) const;
  bool is_of_player(const Input& row);
  void take_played(Input& row) const;
  void open(Source& source);
  void open_member(Source& source);
  bool open_next_member(Source& source);
  static void close(Source& source);
  std::optional<Input> next_of(Source& source);
  std::optional<Input> next_in_shard();
  void warn_of_encoding(Source& source) const;

  ReadOptions options_;
  ReadContext context_;
  const AbortFlag& stop_;
  std::vector<Source> sources_;
  Names columns_;
  std::set<std::string> column_set_;
  std::size_t current_ = 0;
  std::optional<Input> returned_;
  std::unique_ptr<InputReader> game_;  ///< that an argument, a line or a cell holds
  double share_read_ = 0;
  bool has_games_ = false;
  std::uint64_t delivered_ = 0;
  std::uint64_t total_bytes_ = 0;  ///< 0 if it is not known
  std::uint64_t finished_bytes_ = 0;
};

}  // namespace plywood
