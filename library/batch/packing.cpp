#include "library/batch/packing.hpp"

namespace plywood {

PLYWOOD_JSON(Layout, input_columns, has_games, is_one_position, has_played)
PLYWOOD_JSON(Prelude, start, moves)
PLYWOOD_JSON(GameContext, game, ply, players, played, is_first_move, clock, tags, prelude, comment,
             phase, chosen, seeks_puzzles, lead_in)
PLYWOOD_JSON(Input, index, source, text, form, score, is_argument, error, warnings, column, cells,
             played, context, share_read)
PLYWOOD_JSON(Grade, points, most_points, loss)
PLYWOOD_JSON(RecordText, index, text, nodes, share_read, status, correct, grade, advice)

namespace {

/// CBOR, since the text of a bad input need not be UTF-8.
std::string encode(const Fields& fields) {
  std::string bytes;
  Fields::to_cbor(fields, bytes);
  return bytes;
}

}  // namespace

std::string pack(const Layout& layout) { return encode(layout); }

std::string pack(const RecordText& record) {
  Fields fields = record;
  if (record.digest) fields["digest"] = *record.digest;
  return encode(fields);
}

std::string pack(const Input& input) {
  Fields fields = input;
  if (input.columns) fields["columns"] = *input.columns;
  const GivenPosition* given = input.given ? &*input.given : nullptr;
  if (const auto* listed = std::get_if<GamePosition>(given)) fields["moves"] = listed->moves;
  if (const auto* board = std::get_if<Cells>(given)) fields["board"] = board->values;
  if (const auto* position = std::get_if<Position>(given)) {
    const std::string& start = input.context.value().prelude.start;
    fields["start"] = start.empty() ? position->text() : start;
  }
  return encode(fields);
}

Layout unpack_layout(const std::string& bytes) { return Fields::from_cbor(bytes); }

RecordText unpack_record(const std::string& bytes) {
  const Fields fields = Fields::from_cbor(bytes);
  RecordText record = fields;
  if (fields.contains("digest"))
    record.digest = std::make_shared<const Digest>(fields["digest"].get<Digest>());
  return record;
}

Input unpack_input(const std::string& bytes, const BuiltInGame& game) {
  const Fields fields = Fields::from_cbor(bytes);
  Input input = fields;
  if (fields.contains("columns"))
    input.columns = std::make_shared<const Names>(fields["columns"].get<Names>());
  if (fields.contains("moves")) input.given = GamePosition("start", fields["moves"].get<Names>());
  if (fields.contains("board")) input.given = Cells{fields["board"].get<std::vector<int>>()};
  if (fields.contains("start")) {
    const Problem start = read_problem(game, fields["start"].get<std::string>(), TextForm::bare);
    input.given = start.position.after_moves(input.context.value().prelude.moves);
  }
  return input;
}

}  // namespace plywood
