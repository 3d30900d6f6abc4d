#include "library/generate/generation.hpp"

#include <fmt/format.h>

#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "library/engine/stream.hpp"
#include "library/plywood/levels.hpp"

namespace plywood {
namespace {

constexpr int most_plies_to_generate = 10'000;
constexpr std::uint64_t positions_per_byte = 2;

/// Throws UsageError.
EngineOptions engine_to_generate(const Position& start, const GenerateRequest& request) {
  if (request.least_plies < 0 || request.least_plies > request.most_plies ||
      request.most_plies > most_plies_to_generate) {
    throw UsageError(fmt::format("`plies` must run upwards, from 0 to at most {}",
                                 with_commas(most_plies_to_generate)));
  }
  if (request.level && (request.level < 1 || request.level > top_level))
    throw UsageError(fmt::format("`level` is from 1 to {}", top_level));
  if (request.table_bytes < mebibyte) throw UsageError("`table_bytes` is at least 1 MiB");
  if (start.outcome()) throw UsageError("the game is over, so no position follows");
  require_memory({1, 1, request.table_bytes});
  return plan_analysis({.threads = 1, .jobs = request.jobs, .table_bytes = level_table_bytes}, {},
                       /*one_position=*/false, [](const std::string& /*warning*/) {});
}

struct BlockNumber {
  std::uint64_t first;

  /// Far more than it holds, so that the pipeline does not read far ahead.
  static std::size_t bytes() { return mebibyte / 8; }
};

}  // namespace

bool SeenPositions::add(std::uint64_t hash) {
  std::uint64_t& word = memory_.as<std::uint64_t>()[hash % words_];
  const std::uint64_t other = mix_bits(hash);
  std::uint64_t bits = 0;
  for (const int shift : {0, 6, 12, 18}) bits |= std::uint64_t{1} << (other >> shift & 63);
  return (std::exchange(word, word | bits) & bits) != bits;
}

/// Some samples in a row. Between processes it travels as a line for each.
struct Generation::Block {
  std::vector<Sample> samples{};

  std::size_t bytes() const { return samples.size() * (sizeof(Sample) + 128); }

  std::string packed() const {
    std::string lines;
    for (const auto& [text, hash, effort] : samples)
      lines += fmt::format("{} {} {}\n", hash, effort, text);
    return lines;
  }

  static Block unpacked(std::string_view lines) {
    Block block;
    for (std::string_view line : split(lines, "\n")) {
      const auto hash = to_integer<std::uint64_t>(take_word(line)).value();
      const auto effort = to_integer<std::uint64_t>(take_word(line)).value();
      block.samples.push_back({std::string(trim(line)), hash, effort});
    }
    return block;
  }
};

Generation::Generation(Position start, const GenerateRequest& request)
    : start_(std::move(start)),
      request_(request),
      engine_(start_.game(), engine_to_generate(start_, request)),
      seen_(request.table_bytes),
      block_size_(request.level ? 1 : 64) {}

void Generation::check_room(std::uint64_t count) const {
  if (count <= positions_per_byte * request_.table_bytes) return;
  throw UsageError(fmt::format("keeping {} distinct needs a `table_bytes` of {} MiB",
                               counted(count, "position"),
                               (count - 1) / positions_per_byte / mebibyte + 1));
}

/// A high level plays only a few openings, so it would soon give nothing new.
std::optional<int> Generation::level_at(std::uint64_t ply, std::uint64_t plies) const {
  constexpr std::uint64_t opening_plies = 6;
  constexpr int opening_level = 2;
  const bool is_opening = ply < std::min(opening_plies, plies / 2);
  return request_.level && is_opening ? std::min(*request_.level, opening_level) : request_.level;
}

Position Generation::after_one_move(const Position& position, std::optional<int> level,
                                    Random& random, int job, const AbortFlag& stop) {
  if (!level)
    return Internals::position(position.game(), Internals::of(position).after_random_move(random));
  const Analysis choice =
      choose_move(engine_, position, {*level, random.next()}, {.job = job, .stop = &stop});
  return position.after(choice.lines[0].best());
}

/// A game that ends too soon is played again to the same length, or long games would be rarer in
/// the set than short ones.
Generation::Sample Generation::play_sample(std::uint64_t number, int job, const AbortFlag& stop) {
  const int most_games = request_.level ? 8 : 64;
  Random random(mix_bits(request_.seed) + number);
  const auto plies =
      request_.least_plies + random.below(request_.most_plies - request_.least_plies + 1);
  std::uint64_t effort = 0;
  for (int game = 0; game < most_games && !stop.raised(); ++game) {
    Position position = start_;
    std::uint64_t played = 0;
    for (; played < plies && !position.outcome() && !stop.raised(); ++played)
      position = after_one_move(position, level_at(played, plies), random, job, stop);
    effort += played + 1;
    if (!position.outcome()) return {position.text(), position.hash(), effort};
  }
  return {.effort = effort};
}

Generation::Block Generation::play_block(std::uint64_t first, int job, const AbortFlag& stop) {
  Block block;
  while (block.samples.size() < block_size_)
    block.samples.push_back(play_sample(first + block.samples.size(), job, stop));
  return block;
}

bool Generation::consider(const Sample& sample) {
  ++next_sample_;
  if (!sample.text.empty() && seen_.add(sample.hash)) {
    ++found_;
    idle_samples_ = idle_effort_ = 0;
    is_catching_up_ = false;
    return true;
  }
  if (is_catching_up_) return false;
  ++idle_samples_;
  idle_effort_ += sample.effort;
  return false;
}

/// It goes by work and not by time, so that a set ends at the same place on every machine.
bool Generation::has_run_dry() const {
  constexpr std::uint64_t least_samples = 20;
  const std::uint64_t least_effort = request_.level ? 3'000 : 1'000'000;
  return idle_samples_ >= least_samples && idle_effort_ >= least_effort;
}

/// The sample that gave the Nth position has a number of at least N - 1. Those up to there are not
/// played again, and any between are dropped as they were before.
void Generation::recall(std::string_view text) {
  seen_.add(Position(start_.game(), text, TextForm::bare).hash());
  next_sample_ = ++found_;
  is_catching_up_ = true;
}

void Generation::find(std::uint64_t count, const Sink& sink, const AbortFlag* stop,
                      Cluster* cluster) {
  // What has been asked of other processes is waited for even once there is enough, so that no
  // message is left on its way.
  AbortFlag given_up(stop);
  AbortFlag enough(&given_up);
  const auto is_done = [&] { return found_ >= count || has_run_dry(); };
  if (is_done()) return;
  const auto read = [&, next = next_sample_]() mutable -> std::optional<BlockNumber> {
    if (enough.raised()) return std::nullopt;
    return BlockNumber{std::exchange(next, next + block_size_)};
  };
  const auto play = [&](const BlockNumber& number, int job) -> std::optional<Block> {
    if (job < jobs() || enough.raised()) return play_block(number.first, job, enough);
    const auto reply = cluster->ask(job - jobs(), std::to_string(number.first), given_up);
    return Block::unpacked(reply.value_or(""));
  };
  const auto take = [&](Block& block) {
    for (const Sample& sample : block.samples) {
      if (enough.raised()) return;  // a sample may have been cut short
      if (consider(sample)) sink(sample.text);
      if (is_done()) enough.raise();
    }
  };
  stream_through<BlockNumber, Block>(engine_, {read, play, take, [] {}}, given_up,
                                     cluster != nullptr ? cluster->remote_jobs() : 0);
}

void Generation::follow(Cluster& cluster, const AbortFlag* stop) {
  AbortFlag given_up(stop);
  Team team(jobs());
  const auto serve = [&](int job, int /*thread*/) {
    while (const auto request = cluster.next_request(job, given_up)) {
      const Block block = play_block(to_integer<std::uint64_t>(*request).value(), job, given_up);
      if (!given_up.raised()) cluster.reply(job, block.packed());
    }
  };
  for_each_part(team, jobs(), serve, [&] { given_up.raise(); });
}

Generator::Generator(const Position& start, const GenerateRequest& request)
    : generation_(std::make_shared<Generation>(start, request)) {}

std::vector<std::string> Generator::take(std::size_t count, const AbortFlag* stop) {
  generation_->check_room(count);  // so that the sum cannot wrap
  const std::uint64_t in_all = generation_->found() + count;
  generation_->check_room(in_all);
  std::vector<std::string> texts;
  generation_->find(in_all, [&](const std::string& text) { texts.push_back(text); }, stop);
  return texts;
}

}  // namespace plywood
