// Cuts a file of PGN or PDN into games.
#pragma once

#include <fmt/format.h>

#include "games/chess/pgn/reader.hpp"
#include "library/batch/read/games.hpp"

namespace plywood {

/// `Parser` gathers one game from lines of text.
template <class Parser>
class GameSplitter {
 public:
  using Game = decltype(Parser().finish());

  explicit GameSplitter(LineReader& lines, std::optional<std::string> encoding = {})
      : lines_(lines), encoding_(std::move(encoding)) {}

  /// Text that holds no game, such as a last comment, comes as a game without tags or moves.
  std::optional<Game> next() {
    Parser parser;
    saved_form_ = SavedForm(encoding_);
    while (!rest_.empty() || take_line()) {
      if (parser.is_blank()) first_line_ = line_.number;
      if (line_.defect) parser.fail(*line_.defect);
      if (parser.is_in_comment() && chess::starts_with_tag(rest_) && !comment_closes(line_)) break;
      const std::string_view fed = rest_;
      const bool has_ended = parser.feed(rest_);
      if (rest_.size() < fed.size())
        saved_form_.add(fed.substr(0, fed.size() - rest_.size()), line_.was_utf8);
      if (has_ended) break;
    }
    if (parser.is_blank()) return std::nullopt;
    return std::move(parser).finish();
  }

  /// Where the latest game started.
  std::uint64_t first_line() const { return first_line_; }
  SavedForm take_saved_form() { return std::move(saved_form_); }

 private:
  bool take_line() {
    auto line = lines_.next();
    if (!line) return false;
    line_ = std::move(*line);
    rest_ = line_.defect ? "?" : std::string_view(line_.text);
    return true;
  }

  /// A tag inside a comment is either quoted, or the start of the next game after a lost brace.
  bool comment_closes(const TextLine& from) {
    constexpr std::size_t furthest = 100;
    const TextLine* line = &from;
    for (std::size_t ahead = 0; line != nullptr && ahead <= furthest; line = lines_.peek(ahead++)) {
      const std::size_t brace = line->text.find_first_of("{}");
      if (brace != std::string::npos) return line->text[brace] == '}';
    }
    return false;
  }

  LineReader& lines_;
  std::optional<std::string> encoding_;
  SavedForm saved_form_;
  TextLine line_;
  std::string_view rest_;  ///< of the line, which may hold many games
  std::uint64_t first_line_ = 0;
};

/// The inputs of all the games in a file.
template <class Parser>
class GamesInFile final : public InputReader {
 public:
  using MakeRecord = std::shared_ptr<const GameRecord> (*)(typename GameSplitter<Parser>::Game,
                                                           SavedForm, const GameSource&,
                                                           ReadContext&);

  GamesInFile(LineReader& lines, ReadContext& context, MakeRecord make_record)
      : lines_(lines),
        splitter_(lines, context.options.encoding),
        context_(context),
        make_record_(make_record) {}

 private:
  bool reads_games() const override { return true; }

  std::optional<Input> next() override {
    const auto place = [this](std::uint32_t line_of_game) {
      return fmt::format("{}:{}", lines_.name(), splitter_.first_line() + line_of_game);
    };
    while (true) {
      if (auto input = game_ ? game_->next() : std::nullopt) return input;
      game_.reset();
      auto text = splitter_.next();
      if (!text) return std::nullopt;
      const GameSource source{place};
      game_ = inputs_of_game(
          make_record_(std::move(*text), splitter_.take_saved_form(), source, context_), source,
          context_);
    }
  }

  LineReader& lines_;
  GameSplitter<Parser> splitter_;
  ReadContext& context_;
  MakeRecord make_record_;
  std::unique_ptr<InputReader> game_;
};

}  // namespace plywood
