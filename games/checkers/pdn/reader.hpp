// Portable Draughts Notation, by the reading grammar of PDN 3.0 and as programs and books really
// write it. This file knows the syntax; replay.hpp plays the moves.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/notation.hpp"

namespace plywood::checkers {

/// A move of the main line, and what follows it up to the next. Places are in the game's text.
struct PdnMove {
  std::string text;  ///< its squares, in ASCII and with no spaces
  std::uint32_t line = 0;
  std::size_t end = 0;                      ///< after any signs that are attached to it
  std::size_t notes_end = 0;                ///< after its last sign, comment or variation
  bool is_marked = false;                   ///< by `!`, `?` or their glyphs
  std::string comments{};                   ///< joined by spaces
  std::vector<std::string> alternatives{};  ///< the first move of each variation
};

struct PdnGame {
  /// The first of that name, in any letter case; empty if there is none.
  std::string_view tag(std::string_view name) const;
  /// `1-0` if Black has won, `0-1`, `1/2-1/2`, or else `*`.
  std::string_view result() const;
  /// Of the memory that it holds, roughly.
  std::size_t bytes() const { return 3 * text.size() + moves.size() * sizeof(PdnMove); }

  std::string text;  ///< as read, in lines that end in \n
  Tags tags;
  std::string setup;         ///< the FEN of a `/FEN "…"/` before the first move
  std::string introduction;  ///< the comments before the first move
  std::vector<PdnMove> moves;
  std::string terminator;             ///< empty if it has none
  std::optional<std::string> defect;  ///< in its syntax; the moves stop there
  std::uint32_t defect_line = 0;
};

/// Gathers one game from lines of text.
class PdnParser {
 public:
  /// Takes what belongs to this game from the front of `line`. True once the game has ended.
  bool feed(std::string_view& line);

  bool is_in_comment() const { return comment_.has_value(); }
  bool is_blank() const { return game_.text.empty(); }
  /// Only the first defect is kept.
  void fail(std::string cause);

  PdnGame finish() &&;

 private:
  // Those that return something return whether the game ends, before or with their token.
  bool take_token(std::string_view& rest);
  bool take_tag(std::string_view& rest);
  bool take_number(std::string_view& rest, std::size_t size);
  bool take_squares(std::string_view& rest, std::size_t size);
  bool take_word(std::string_view& rest);
  void take_setup(std::string_view& rest);
  void take_signs(std::string_view& rest, std::size_t size);
  void continue_comment(std::string_view& rest);

  bool end_with(std::string_view terminator);
  bool starts_next_game(std::string_view tag_name) const;
  bool has_begun() const { return !game_.tags.empty() || has_number_ || !game_.moves.empty(); }
  void forget_titles();
  /// The move that a note at this place belongs to, if any.
  PdnMove* noted_move() {
    return game_.moves.empty() || game_.defect ? nullptr : &game_.moves.back();
  }
  void extend_notes(std::string_view rest);
  bool starts_line(std::string_view rest) const;
  std::size_t offset_of(std::string_view rest) const {
    return game_.text.size() + line_.size() - rest.size();
  }

  PdnGame game_;
  std::string_view line_;  ///< what is being read and is not yet in the game's text
  std::uint32_t line_number_ = 0;
  std::optional<std::string> comment_;
  std::size_t depth_ = 0;  ///< of variations
  bool awaits_alternative_ = false;
  bool has_number_ = false;
  bool has_gap_ = false;  ///< an empty line has come since the last tag
};

/// From a text that is all there, such as a cell. Anything after the game is its defect.
PdnGame read_one_game(std::string_view text);

}  // namespace plywood::checkers
