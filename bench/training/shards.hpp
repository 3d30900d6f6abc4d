// The folder that a run keeps its work in. A file there is whole or absent, so a run that is
// killed at any moment can go on.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <span>
#include <stdexcept>
#include <vector>

#include "bench/support/files.hpp"
#include "bench/support/jobs.hpp"

namespace plywood::training {

/// Samples are made and read a shard at a time.
template <class Sample>
class Shards {
 public:
  explicit Shards(const std::filesystem::path& folder) : folder_(folder / "samples") {}

  void write(std::size_t shard, std::span<const Sample> samples) const {
    std::filesystem::create_directories(folder_);
    bench::replace_file(path_of(shard),
                        {reinterpret_cast<const char*>(samples.data()), samples.size_bytes()});
  }

  /// Writes `label(shard)` for each from 0 to `last` that is missing.
  void complete(std::size_t last, std::size_t threads, auto label) const {
    bench::run_jobs(last + 1, threads, [&](std::size_t shard) {
      if (std::filesystem::exists(path_of(shard))) return;
      write(shard, label(shard));
      fmt::print(stderr, "labelled shard {} of {}\n", shard, last);
    });
  }

  /// Takes one of so many equal slices of a shard.
  void append_to(std::vector<Sample>& samples, std::size_t shard, std::size_t slice = 0,
                 std::size_t slices = 1) const {
    const std::filesystem::path path = path_of(shard);
    const std::size_t size = std::filesystem::file_size(path);
    if (size == 0 || size % sizeof(Sample) != 0) {
      throw std::runtime_error(path.string() +
                               " is cut short; remove it, and it is labelled again");
    }
    const auto start_of = [&](std::size_t n) { return size / sizeof(Sample) * n / slices; };
    const std::size_t count = start_of(slice + 1) - start_of(slice);
    samples.resize(samples.size() + count);
    bench::read_into(reinterpret_cast<char*>(std::span(samples).last(count).data()),
                     count * sizeof(Sample), path, start_of(slice) * sizeof(Sample));
  }

 private:
  std::filesystem::path path_of(std::size_t shard) const {
    return folder_ / fmt::format("{:05}.samples", shard);
  }

  std::filesystem::path folder_;
};

}  // namespace plywood::training
