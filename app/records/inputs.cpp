#include "app/records/inputs.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>

#include "app/errors.hpp"
#include "app/records/detection.hpp"
#include "app/records/encoding.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"

namespace plywood::app {

/// A file is open only while it is read, so that there may be any number of them.
struct Inputs::Input {
  std::string argument;
  std::optional<struct stat> status{};  ///< none for a typed position
  std::vector<std::string> columns{};
  std::unique_ptr<LineReader> lines{};
  std::unique_ptr<ItemReader> items{};
  bool taken = false;

  bool is_regular_file() const { return status && S_ISREG(status->st_mode); }
  void close() {
    items.reset();
    lines.reset();
  }
};

namespace {

std::optional<struct stat> status_of(const std::string& argument) {
  if (argument == "-") return File::standard_input().status();
  struct stat status = {};
  if (stat(argument.c_str(), &status) == 0) return status;
  if (errno == EACCES) File::open(argument, O_RDONLY);  // throws, with the reason
  return std::nullopt;
}

/// A name with an ending like `.epd` is surely a missing file; anything else gets an error record.
void refuse_if_missing_file(const std::string& argument, const Engine& engine) {
  const std::size_t dot = argument.rfind('.');
  const std::string ending = dot == std::string::npos ? "" : to_lower(argument.substr(dot + 1));
  if (ending.size() < 2 ||
      ending.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos ||
      ending.find_first_not_of("xo") == std::string::npos) {
    return;
  }
  try {
    engine.read(argument);
  } catch (const InputError& error) {
    throw WrongCall(neither_file_nor_position(argument, error.what()));
  }
}

}  // namespace

std::string neither_file_nor_position(std::string_view argument, std::string_view cause) {
  return fmt::format("there is no file {}, and it is not a position either: {}", quote(argument),
                     cause);
}

Inputs::Inputs(InputOptions options, const Engine& engine, const AbortFlag& stop)
    : options_(std::move(options)), engine_(engine), stop_(stop) {
  bool size_known = true;
  for (const std::string& argument : options_.arguments) {
    Input& input = inputs_.emplace_back(Input{argument, status_of(argument)});
    if (!input.status) {
      if (options_.format == InputFormat::pgn) {
        File::open(argument, O_RDONLY);  // throws, with the reason
      }
      refuse_if_missing_file(argument, engine);
      continue;
    }
    total_bytes_ += static_cast<std::uint64_t>(input.status->st_size);
    size_known = size_known && input.is_regular_file();
    if (argument == "-" || !(input.is_regular_file() || S_ISDIR(input.status->st_mode))) continue;
    try {
      open(input);
    } catch (const std::runtime_error& error) {
      throw WrongCall(error.what());
    }
    input.close();
  }
  if (!size_known) total_bytes_ = 0;
}

Inputs::~Inputs() = default;

bool Inputs::is_one_typed_position() const { return inputs_.size() == 1 && !inputs_[0].status; }

bool Inputs::includes(const struct stat& file) const {
  return std::any_of(inputs_.begin(), inputs_.end(), [&](const Input& input) {
    return input.is_regular_file() && input.status->st_dev == file.st_dev &&
           input.status->st_ino == file.st_ino;
  });
}

void Inputs::open(Input& input) {
  if (input.items) return;
  input.lines = std::make_unique<LineReader>(
      input.argument == "-" ? File::standard_input() : File::open(input.argument, O_RDONLY), stop_);
  input.items = detect_format(*input.lines, engine_, options_, numbering_);
  has_games_ = has_games_ || input.items->reads_games();
  input.columns = input.items->columns();
}

std::vector<std::string> Inputs::columns() {
  std::vector<std::string> all;
  for (Input& input : inputs_) {
    if (input.status && (input.argument == "-" || !input.is_regular_file())) open(input);
    for (const std::string& name : input.columns) {
      if (std::find(all.begin(), all.end(), name) == all.end()) all.push_back(name);
    }
  }
  return all;
}

std::optional<Item> Inputs::next_of(Input& input) {
  if (!input.status) {
    if (std::exchange(input.taken, true)) return std::nullopt;
    Item item{
        .source = fmt::format("argument:{}", current_ + 1), .text = input.argument, .typed = true};
    make_utf8(item.text);
    return item;
  }
  open(input);
  std::optional<Item> item = input.items->next();
  if (!item) {
    finished_bytes_ += static_cast<std::uint64_t>(input.status->st_size);
    input.close();
  } else if (total_bytes_ > 0) {
    item->share_read = static_cast<double>(finished_bytes_ + input.lines->offset()) /
                       static_cast<double>(total_bytes_);
  }
  return item;
}

std::optional<Item> Inputs::next() {
  while (current_ < inputs_.size() && delivered_ != options_.limit) {
    std::optional<Item> item = next_of(inputs_[current_]);
    if (!item) {
      ++current_;
      continue;
    }
    if (!item->context) {
      item->index = ++numbering_.inputs;
      if (!options_.shard.holds(item->index)) continue;
    }
    make_utf8(item->source);
    delivered_ += !options_.whole_games || item->ended_game ? 1 : 0;
    return item;
  }
  return std::nullopt;
}

}  // namespace plywood::app
