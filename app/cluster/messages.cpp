#include "app/cluster/messages.hpp"

#include <tuple>

namespace plywood::app {

namespace {

// Each lists the fields that travel, for both directions.
auto layout_fields(auto& layout) {
  return std::tie(layout.input_columns, layout.has_games, layout.one_position);
}
auto item_fields(auto& item) {
  return std::tie(item.index, item.source, item.text, item.typed, item.cells, item.share_read);
}
auto context_fields(auto& at) {
  return std::tie(at.game, at.ply, at.white, at.black, at.played, at.earlier, at.warnings);
}
auto finished_fields(auto& record) {
  return std::tie(record.index, record.text, record.nodes, record.share_read, record.status,
                  record.used_column_zero);
}

template <class... Fields>
Record values_of(std::tuple<Fields&...> fields) {
  return std::apply([](const auto&... field) { return Record::array({Record(field)...}); }, fields);
}

template <class... Fields>
void assign(std::tuple<Fields&...> fields, const Record& values) {
  std::size_t next = 0;
  std::apply([&](auto&... field) { (values.at(next++).get_to(field), ...); }, fields);
}

std::string encode(const Record& values) {
  std::string bytes;
  Record::to_cbor(values, bytes);
  return bytes;
}

}  // namespace

std::string pack(const Layout& layout) { return encode(values_of(layout_fields(layout))); }

Layout unpack_layout(const std::string& bytes) {
  Layout layout;
  assign(layout_fields(layout), Record::from_cbor(bytes));
  return layout;
}

std::string pack(const Item& item) {
  return encode(
      Record::array({values_of(item_fields(item)), item.columns ? Record(*item.columns) : Record(),
                     item.context ? values_of(context_fields(*item.context)) : Record(),
                     item.error ? Record(*item.error) : Record()}));
}

Item unpack_item(const std::string& bytes) {
  const Record values = Record::from_cbor(bytes);
  Item item;
  assign(item_fields(item), values[0]);
  if (!values[1].is_null()) {
    item.columns =
        std::make_shared<const std::vector<std::string>>(values[1].get<std::vector<std::string>>());
  }
  if (!values[2].is_null()) assign(context_fields(item.context.emplace()), values[2]);
  if (!values[3].is_null()) item.error = values[3].get<std::string>();
  return item;
}

std::string pack(const Finished& record) {
  return encode(Record::array(
      {values_of(finished_fields(record)), record.correct ? Record(*record.correct) : Record()}));
}

Finished unpack_finished(const std::string& bytes) {
  const Record values = Record::from_cbor(bytes);
  Finished record;
  assign(finished_fields(record), values[0]);
  if (!values[1].is_null()) record.correct = values[1].get<bool>();
  return record;
}

}  // namespace plywood::app
