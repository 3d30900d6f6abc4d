// The JSON object of a call, read into the library's types. All of this throws UsageError or
// InputError for a bad one.
#pragma once

#include <nlohmann/json.hpp>

#include "library/plywood/keywords.hpp"

namespace plywood::board {

using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8 are replaced.
std::string text_of(const Json& value);

class Request {
 public:
  /// Beside the keywords that choose the game, it takes the library's `keywords` and the call's
  /// `own`, both with spaces between. So no request can name a file or a program.
  Request(std::string_view body, std::string_view usual_game, std::string_view keywords,
          std::string_view own);

  Keywords keywords;

  // The call's own keys. Null counts as left out.

  bool has(const char* key) const { return own_.contains(key); }
  bool flag(const char* key) const;
  std::optional<std::uint64_t> count(const char* key, std::uint64_t least,
                                     std::uint64_t most) const;
  std::optional<std::string> text(const char* key) const;
  /// From base64.
  std::optional<std::string> bytes(const char* key) const;
  /// A number stands for the move of that name.
  std::optional<std::string> move(const char* key) const;

  /// The game without its book, which is enough to read and play moves.
  BuiltInGame rules() const;
  /// `position` alone: text, a list of moves, or a board's cells.
  GivenPosition start(const BuiltInGame& game) const;
  /// The `moves` that are played from there.
  std::vector<std::string> moves() const;
  /// Both together.
  GivenPosition given(const BuiltInGame& game) const;

 private:
  Json own_ = Json::object();
};

/// Takes the null move `0000` too.
Position after_move(const Position& position, const std::string& move);

}  // namespace plywood::board
