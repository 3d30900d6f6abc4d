#include "app/options/output_choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/options/values.hpp"
#include "core/text/text.hpp"

namespace plywood::app {
namespace {

constexpr std::string_view well_known_endings =
    ".7z .arrow .avro .br .bz2 .csv .db .doc .docx .dot .dta .duckdb .epd .feather .fen .gif .gv "
    ".gz .h5 .hdf5 .htm .html .jpeg .jpg .json .jsonl "
    ".lz4 .mat .md .msgpack .ndjson .npy .npz .ods .odt .orc .parquet .pdf .pdn .pgn .pickle .pkl "
    ".png "
    ".pq .rar .rdata .rds .rtf .sav .sql .sqlite .sqlite3 .svg .tab .tar "
    ".tex .tgz .toml .tsv .xls .xlsx .xml .xz .yaml .yml .zip .zst .zstd";

bool has_ending(const std::string& path, std::string_view endings) {
  return std::ranges::any_of(split(endings),
                             [name = to_lower(path)](auto end) { return name.ends_with(end); });
}

}  // namespace

Options OutputChoice::options() {
  Options file{{"--output", "FILE", "write the results to FILE",
                [this](const std::string& value) { path = value; }},
               flag("--force", "overwrite FILE", force)};
  if (formats_.empty()) return file;
  std::vector<std::string_view> names(formats_.size());
  std::ranges::transform(formats_, names.begin(), &OutputFormat::name);
  const std::string help =
      fmt::format("{} (default: by the file's ending, else {})", fmt::join(names, ", "), names[0]);
  return Options{{"--format", "NAME", help,
                  [this, names](const std::string& value) {
                    asked_for_ = read_choice(value, names);
                  }}} +
         file;
}

void OutputChoice::keep_format(std::string_view name) {
  const auto found = std::ranges::find(formats_, name, &OutputFormat::name);
  if (!asked_for_ && found != formats_.end()) asked_for_ = found - formats_.begin();
}

void OutputChoice::set_default(std::string_view name) {
  default_ = std::ranges::find(formats_, name, &OutputFormat::name) - formats_.begin();
}

std::string_view OutputChoice::format() const {
  if (asked_for_) return formats_[*asked_for_].name;
  for (const OutputFormat& format : formats_) {
    if (has_ending(path, format.endings)) return format.name;
  }
  if (has_ending(path, well_known_endings)) {
    std::vector<std::string_view> endings;
    for (const OutputFormat& format : formats_) {
      if (!format.endings.empty()) endings.push_back(split(format.endings)[0]);
    }
    throw UsageError(
        fmt::format("the ending of {} promises a format that this command does not write: use {} "
                    "or .txt, or keep the name and give --format",
                    path, fmt::join(endings, ", ")));
  }
  return formats_[default_].name;
}

Option file_option(std::string_view name, std::string help, std::optional<std::string>& path) {
  const bool is_page = name == "--report";
  const OutputFormat format{is_page ? "HTML" : "CSV", is_page ? ".html .htm" : ".csv"};
  const auto apply = [format, &path](const std::string& value) {
    if (has_ending(value, well_known_endings) && !has_ending(value, format.endings)) {
      throw UsageError(fmt::format(
          "the ending of {} promises another format, but the file is always {}: end its name in {}",
          value, format.name, split(format.endings)[0]));
    }
    path = value;
  };
  return {name, is_page ? "FILE.html" : "FILE.csv", std::move(help), apply};
}

}  // namespace plywood::app
