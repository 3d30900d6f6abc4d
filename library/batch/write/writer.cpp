#include "library/batch/write/writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/text.hpp"

namespace plywood {

Status status_in(const Fields& fields) {
  const Fields status = fields.contains("status") ? fields["status"] : Fields();
  if (status == "error") return Status::error;
  return status == "unsolved" ? Status::unsolved : Status::ok;
}

std::optional<bool> correct_in(const Fields& fields) {
  if (!fields.contains("correct") || !fields["correct"].is_boolean()) return std::nullopt;
  return fields["correct"] == true;
}

void count_status(StatusCounts& counts, Status status, std::optional<bool> correct) {
  counts.errors += status == Status::error ? 1 : 0;
  counts.unsolved += status == Status::unsolved ? 1 : 0;
  counts.checked += correct ? 1 : 0;
  counts.correct += correct.value_or(false) ? 1 : 0;
}

void count_grade(StatusCounts& counts, const Grade& grade) {
  counts.points += grade.points.value_or(0);
  counts.most_points += grade.most_points.value_or(0);
  counts.played += grade.loss ? 1 : 0;
  counts.lossless += grade.loss == 0 ? 1 : 0;
  counts.loss += grade.loss.value_or(0);
}

Digest digest_of(const Record& record, const BuiltInGame& game, bool for_page) {
  const GameContext& at = record.input.context.value();
  const Position* state = record.problem ? &record.problem->position : nullptr;
  const MoveReview* review = record.review ? &*record.review : nullptr;
  const Side mover = state != nullptr ? state->side_to_move() : Side::first;
  Digest digest{.game = at.game,
                .mover = mover,
                .player = at.name_of(mover, game),
                .opponent = at.name_of(opposite(mover), game),
                .is_first_move = at.is_first_move,
                .is_opponents = at.chosen == opposite(mover),
                .phase = at.phase};
  if (at.ply == 1) {
    digest.result = at.tag("Result");
    digest.eco = at.tag("ECO");
    digest.opening = at.tag("Opening");
  }
  if (review != nullptr) digest.judgement = review->judgement;
  digest.is_unjudged = !digest.judgement && !at.played.empty() && at.played != null_move;
  if (review != nullptr && has_pgn(game)) digest.remark = remark_on(*review, mover);
  if (review != nullptr && has_pdn(game)) digest.remark = checkers_remark_on(*review, mover);
  const auto row = [&](const Puzzle& puzzle, std::uint64_t ply) {
    const std::string site = at.tag("Link").empty() ? at.tag("Site") : at.tag("Link");
    return puzzle_row(puzzle, {at.game, ply, at.phase, site, at.tag("Opening")});
  };
  if (record.puzzles.missed) digest.missed_puzzle = row(*record.puzzles.missed, at.ply);
  if (record.puzzles.punish) digest.punish_puzzle = row(*record.puzzles.punish, at.ply + 1);
  if (!for_page) return digest;
  if (at.ply == 1) digest.setting = setting_of(game, state, at.tags, at.chosen, at.introduction);
  digest.scene =
      json_of(game, {state, record.played(), review, at.clock, at.comment, record.error, at.phase});
  return digest;
}

std::optional<std::string> RecordWriter::next_record(ExactReader& in) const {
  std::string text;
  while (const auto line = in.line()) {
    text += *line;
    if (is_whole(text)) return text;
  }
  return std::nullopt;
}

bool RecordWriter::take_header(ExactReader& in, const std::string& path) {
  std::string lines;
  while (std::ranges::count(lines, '\n') < std::ranges::count(header(), '\n')) {
    const auto more = next_record(in);
    if (!more) return false;
    lines += *more;
  }
  if (!adopt_header(lines)) {
    throw UsageError(fmt::format("cannot resume {}: its columns are not those of this run", path));
  }
  return true;
}

KeptRecords RecordWriter::records_below_header(const std::string& path) const {
  const auto in = std::make_shared<ExactReader>(path, header().size());
  return {.bytes = header().size(),
          .is_next = [this, in](const Input& input, const BuiltInGame& game) {
            auto text = next_record(*in);
            while (text && is_footnote(*text)) text = next_record(*in);
            return text && is_text_of(*text, read_record(input, game));
          }};
}

KeptRecords RecordWriter::find_kept(const std::string& path) {
  ExactReader in(path);
  if (!take_header(in, path)) return {};
  KeptRecords kept = records_below_header(path);
  for (; auto text = next_record(in); ++kept.count) {
    auto fields = contains(*text, '\0') ? std::nullopt : read_back(*text);
    if (!fields) {
      if (!next_record(in)) break;
      throw UsageError(fmt::format("cannot resume {}: record {} is damaged", path, kept.count + 1));
    }
    count_status(kept.statuses, status_in(*fields), correct_in(*fields));
    const auto number = [&](const char* name) {
      const Fields& field = (*fields)[name];
      return field.is_number_unsigned() ? std::optional(field.get<int>()) : std::nullopt;
    };
    if (!is_review(answerer_.query()))
      count_grade(kept.statuses, {number("points"), number("most_points"), number("loss")});
    kept.bytes += text->size();
    kept.last = std::move(*text);
  }
  return kept;
}

}  // namespace plywood
