// Labels positions and trains a network on them. bench/training/make-network runs both.

#include <exception>
#include <iostream>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bench/support/files.hpp"
#include "bench/training/chess_examples.hpp"
#include "bench/training/connect4_examples.hpp"
#include "bench/training/labelling.hpp"
#include "bench/training/trainer.hpp"
#include "core/text/bytes.hpp"
#include "core/text/text.hpp"
#include "games/chess/evaluation/network.hpp"
#include "games/connect4/notation/notation.hpp"

namespace {

using namespace plywood;
using namespace plywood::training;
using std::filesystem::path;

constexpr std::string_view usage = R"(usage:
  trainer label chess FOLDER THREADS SHARDS TEACHER SYZYGY [BOOK...]
      make the shards that are missing; SYZYGY names folders of tablebases, or is empty
  trainer label connect4 FOLDER THREADS SHARDS [TEST_SET...]
      the same, without those positions
  trainer train GAME FOLDER THREADS SHARDS EPOCHS RATE [START]
      write FOLDER/network.weights, going on from the network in the file START if there is one
)";

/// Centipawns for an output of 1. Divide it by the spread from `bench/compare/quality.py
/// agreement`.
constexpr Score chess_scale = 417;

std::size_t positive(const std::string& word) {
  const auto number = to_integer(word);
  if (!number || *number < 1) throw std::runtime_error(quote(word) + " is not a number above 0");
  return *number;
}

/// What every command begins with.
struct Run {
  path folder;
  std::size_t threads;
  std::size_t shards;
  std::span<const std::string> rest;
};

void label_chess(const Run& run) {
  const Openings openings(std::vector<path>(run.rest.begin() + 2, run.rest.end()));
  const auto tablebase =
      run.rest[1].empty() ? nullptr : std::make_unique<chess::Tablebase>(run.rest[1]);
  // Each generation plays other games than the one before.
  const std::uint64_t first_seed = std::uint64_t{crc32_of(chess::built_in_network())} << 32;
  Shards<Sample>(run.folder).complete(run.shards, run.threads, [&](std::size_t shard) {
    Teacher teacher(run.rest[0]);
    return label(teacher, tablebase.get(), openings, first_seed + shard, 1 << 20);
  });
}

/// Each line of a set begins with a position's moves.
KeptOut keys_in(std::span<const std::string> sets) {
  const connect4::StandardConnect4 game;
  KeptOut keys;
  for (const std::string& set : sets) {
    const std::string text = bench::read_file(set);
    for (const std::string_view line : split(text, "\r\n")) {
      const auto read = connect4::read_position(split(line).at(0), {}, {});
      keys.insert(game.key(stones_of(game.geometry(), read.grid)));
    }
  }
  return keys;
}

void label_connect4(const Run& run) {
  const KeptOut kept_out = keys_in(run.rest);
  Shards<Connect4Subject::Sample>(run.folder)
      .complete(run.shards, run.threads,
                [&](std::size_t shard) { return solved_samples(shard, 1 << 17, kept_out); });
}

template <class Subject>
void train(const Run& run, Course course, Score scale) {
  course.shards = run.shards;
  course.epochs = positive(run.rest[0]);
  course.highest_rate = std::stod(run.rest[1]);
  const auto start = run.rest.size() > 2 ? network::Parameters(bench::read_file(run.rest[2]))
                                         : network::Parameters(network::Shape{});
  Trainer<Subject> trainer(run.folder, course, start, run.threads);
  while (!trainer.is_finished()) trainer.train_round(std::cerr);
  bench::replace_file(run.folder / "network.weights",
                      write_weights(trainer.model().parameters(), scale));
}

/// False if the words are no command.
bool obey(const std::vector<std::string>& words) {
  if (words.size() < 5) return false;
  const std::string command = words[0] + ' ' + words[1];
  const Run run{words[2], positive(words[3]), positive(words[4]), std::span(words).subspan(5)};
  const bool is_course = run.rest.size() == 2 || run.rest.size() == 3;
  if (command == "label chess" && run.rest.size() >= 2) {
    label_chess(run);
  } else if (command == "label connect4") {
    label_connect4(run);
  } else if (command == "train chess" && is_course) {
    train<ChessSubject>(run, {.batch_size = 32768}, chess_scale);
  } else if (command == "train connect4" && is_course) {
    train<Connect4Subject>(run, {.shards_per_round = 64, .batch_size = 4096},
                           connect4::value_scale);
  } else {
    return false;
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (obey({argv + 1, argv + argc})) return 0;
    std::cerr << usage;
    return 2;
  } catch (const ChildError& error) {
    std::cerr << "trainer: the teacher " << error.what() << '\n';
    return 1;
  } catch (const std::exception& error) {
    std::cerr << "trainer: " << error.what() << '\n';
    return 1;
  }
}
