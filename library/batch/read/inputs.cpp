#include "library/batch/read/inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "games/chess/pgn/replay.hpp"
#include "library/batch/read/games.hpp"
#include "library/batch/read/rows.hpp"

namespace plywood {
namespace {

std::optional<struct stat> status_of(const std::string& argument) {
  if (argument == "-") return File::standard_input().status();
  struct stat status = {};
  if (stat(argument.c_str(), &status) == 0) return status;
  if (errno == EACCES) File::open(argument);  // throws, with the reason
  return std::nullopt;
}

/// A name with an ending like `.epd` is surely a missing file; anything else gets an error record.
void refuse_if_missing_file(const std::string& argument, const BuiltInGame& game) {
  const std::size_t dot = argument.rfind('.');
  const std::string ending = dot == std::string::npos ? "" : to_lower(argument.substr(dot + 1));
  if (ending.size() < 2 ||
      ending.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos ||
      ending.find_first_not_of("xo") == std::string::npos) {
    return;
  }
  try {
    read_problem(game, argument);
  } catch (const InputError& error) {
    throw UsageError(neither_file_nor_position(argument, error.what()));
  }
}

/// A member of an archive that is no text, such as a picture, costs one record.
class UnreadMember final : public InputReader {
 public:
  explicit UnreadMember(Input error) : error_(std::move(error)) {}
  std::optional<Input> next() override { return std::exchange(error_, std::nullopt); }

 private:
  std::optional<Input> error_;
};

}  // namespace

std::string neither_file_nor_position(std::string_view argument, std::string_view cause) {
  return fmt::format("there is no file {}, and it is not a position either: {}", quote(argument),
                     cause);
}

Inputs::Inputs(ReadOptions options, const BuiltInGame& game, const AbortFlag& stop, Warn warn)
    : options_(std::move(options)), context_{game, options_, std::move(warn)}, stop_(stop) {
  if (options_.format == InputFormat::pgn && !has_pgn(game)) {
    throw UsageError("PGN holds chess games; see `game`");
  }
  if (options_.format == InputFormat::pdn && !has_pdn(game)) {
    throw UsageError("PDN holds checkers games; see `game`");
  }
  if (const auto& name = options_.encoding) std::ignore = Decoder(*name);
  if (options_.player) context_.player.emplace(*options_.player, context_.warn);
  bool size_known = true;
  for (const std::string& argument : options_.arguments) {
    Source& source = sources_.emplace_back(Source{argument, status_of(argument)});
    check(source);
    if (!source.status) continue;
    total_bytes_ += static_cast<std::uint64_t>(source.status->st_size);
    size_known = size_known && source.is_regular_file();
  }
  if (!size_known) total_bytes_ = 0;
}

/// Finds what is wrong with an argument before anything is written. A pipe can be read only once.
void Inputs::check(Source& source) {
  if (!source.status) {
    const bool needs_pgn = options_.by_game && has_pgn(context_.game);
    if (needs_pgn ? !chess::looks_like_game(source.argument)
                  : options_.format == InputFormat::pgn || options_.format == InputFormat::pdn) {
      File::open(source.argument);
    }
    refuse_if_missing_file(source.argument, context_.game);
    if (!options_.played) return;
    throw UsageError(
        "`played` names a column of a file; to score one move, give it to `only_moves`");
  }
  if (source.argument == "-" || !(source.is_regular_file() || S_ISDIR(source.status->st_mode)))
    return;
  try {
    open(source);
  } catch (const std::runtime_error& error) {
    throw UsageError(error.what());
  }
  survey(source);
  close(source);
}

/// Looks at each member of an archive, and at every key if the output needs them all in advance.
void Inputs::survey(Source& source) try {
  // Far beyond the limit, no key is needed.
  double wanted = static_cast<double>(options_.limit.value_or(UINT64_MAX)) *
                  static_cast<double>(options_.shard.count);
  do {
    if (!options_.needs_columns || !source.reader->has_own_columns_per_input()) continue;
    std::shared_ptr<const Names> latest;
    for (auto input = source.reader->next(); input && wanted-- > 0; input = source.reader->next()) {
      if (input->columns && input->columns != latest) add_columns(*(latest = input->columns));
    }
  } while (open_next_member(source));
} catch (const UsageError&) {
  throw;
} catch (const std::runtime_error&) {
  return;  // the run will meet the damage too, after the records that come before it
}

void Inputs::add_columns(const Names& names) {
  for (const std::string& name : names) {
    const std::string column = columns_.size() < most_columns ? name : std::string(other_keys);
    if (column_set_.insert(column).second) columns_.push_back(column);
  }
}

/// A JSON record has keys of its own, so there only that record fails.
void Inputs::require_played_column(const Source& source) const {
  if (!options_.played || source.reader->has_own_columns_per_input()) return;
  const Names names = source.reader->columns();
  const auto is_it = [&](const std::string& name) { return is_same_name(name, *options_.played); };
  if (std::ranges::any_of(names, is_it)) return;
  throw UsageError(fmt::format("`played`: {} has no column {}{}{}", source.lines->name(),
                               quote(*options_.played),
                               names.empty() ? "" : "; beside its positions it has ",
                               shortened(fmt::to_string(fmt::join(names, ", ")), 200)));
}

bool Inputs::is_of_player(const Input& row) {
  if (!context_.player) return true;
  const auto [first, second] =
      context_.wanted_sides(details_in(row, context_.game).players, row.error.has_value());
  return first || second;
}

void Inputs::take_played(Input& row) const {
  if (!options_.played || row.error) return;
  row.played = cell_named(row, {*options_.played});
  if (!row.played)
    row.error = fmt::format("the record has no {} for `played`", quote(*options_.played));
}

bool Inputs::includes(const struct stat& file) const {
  return std::ranges::any_of(sources_, [&](const Source& source) {
    return source.is_regular_file() && source.status->st_dev == file.st_dev &&
           source.status->st_ino == file.st_ino;
  });
}

void Inputs::open(Source& source) {
  if (source.reader) return;
  source.bytes = options_.text && source.argument == "-"
                     ? std::make_shared<ByteSource>("text", *options_.text, stop_)
                     : std::make_shared<ByteSource>(File::open(source.argument), stop_);
  open_member(source);
}

void Inputs::open_member(Source& source) {
  source.reader.reset();
  source.lines = std::make_unique<LineReader>(source.bytes, options_.encoding);
  try {
    source.reader = detect_format(*source.lines, context_);
    require_played_column(source);
  } catch (const NotText& error) {
    if (!source.bytes->is_archive()) throw;
    source.reader = std::make_unique<UnreadMember>(input_at(*source.lines, {1, "", error.what()}));
  }
  has_games_ = has_games_ || source.reader->reads_games();
  add_columns(source.reader->columns());
}

bool Inputs::open_next_member(Source& source) {
  const bool has_more = source.bytes->next_member();
  if (has_more) open_member(source);
  return has_more;
}

void Inputs::close(Source& source) {
  source.reader.reset();
  source.lines.reset();
  source.bytes.reset();
}

Names Inputs::columns() {
  bool may_grow = false;
  for (Source& source : sources_) {
    if (!source.status || (source.argument != "-" && source.is_regular_file())) continue;
    open(source);
    may_grow = may_grow || source.bytes->is_archive() || source.reader->has_own_columns_per_input();
    has_games_ = has_games_ || (source.bytes->is_archive() && has_tagged_games(context_.game));
  }
  if (may_grow) add_columns({std::string(other_keys)});
  return columns_;
}

void Inputs::warn_of_encoding(Source& source) const {
  const auto line = source.lines->misfit_line();
  if (!line || std::exchange(source.is_warned_of, true)) return;
  context_.warn(fmt::format(
      "{}:{} {}; if names look wrong, give the file's `encoding`", source.lines->name(), *line,
      source.lines->has_encoding() ? "has bytes that are no character, which become \ufffd"
                                   : "is not UTF-8, so it is read as Windows-1252"));
}

std::optional<Input> Inputs::next_of(Source& source) {
  if (!source.status) {
    if (std::exchange(source.is_taken, true)) return std::nullopt;
    Input input{.source = fmt::format("argument:{}", current_ + 1),
                .text = source.argument,
                .is_argument = true};
    input.was_utf8 = make_utf8(input.text);
    read_list(input, context_.game);
    return input;
  }
  const auto size = static_cast<std::uint64_t>(source.status->st_size);
  open(source);
  std::optional<Input> input = source.reader->next();
  for (warn_of_encoding(source); !input && open_next_member(source); warn_of_encoding(source)) {
    input = source.reader->next();
  }
  if (!input) {
    finished_bytes_ += size;
    close(source);
  } else if (total_bytes_ > 0) {
    share_read_ = static_cast<double>(finished_bytes_ + source.lines->offset()) /
                  static_cast<double>(total_bytes_);
  }
  return input;
}

std::optional<Input> Inputs::next_in_shard() {
  while (current_ < sources_.size()) {
    if (auto move = game_ ? game_->next() : std::nullopt) return move;
    game_.reset();
    std::optional<Input> input = next_of(sources_[current_]);
    if (!input) {
      ++current_;
    } else if (input->context) {
      return input;
    } else if (options_.by_game) {
      game_ = inputs_of_game(std::move(*input), context_);
    } else {
      input->index = ++context_.inputs;
      if (!is_of_player(*input) || !options_.shard.holds(input->index)) continue;
      take_played(*input);
      return input;
    }
  }
  if (context_.player) context_.player->finish();
  return std::nullopt;
}

std::optional<Input> Inputs::next() {
  if (returned_) return std::exchange(returned_, std::nullopt);
  if (delivered_ == options_.limit) return std::nullopt;
  std::optional<Input> input = next_in_shard();
  if (!input) return std::nullopt;
  make_utf8(input->source);
  input->share_read = share_read_;
  delivered_ += !options_.by_game || input->ends_game ? 1 : 0;
  return input;
}

}  // namespace plywood
