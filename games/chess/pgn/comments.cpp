#include "games/chess/pgn/comments.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/text/text.hpp"
#include "games/chess/notation/glyphs.hpp"
#include "games/chess/notation/moves.hpp"

namespace plywood::chess {
namespace {

using Kind = PgnToken::Kind;
using Tokens = std::span<const PgnToken>;

bool is_main_comment(const PgnToken& token) {
  return token.kind == Kind::comment && token.depth == 0;
}

/// The first token, and all up to the next move of the main line.
Tokens one_move(Tokens tokens) {
  return {tokens.begin(), std::ranges::find_if(tokens.subspan(1), &PgnToken::is_main_move)};
}

/// From `1:02:03.5`, with or without the hours.
std::optional<double> seconds_in(std::string_view time) {
  const std::size_t point = std::min(time.find('.'), time.size());
  const auto parts = split(time.substr(0, point), ":");
  if (parts.empty() || parts.size() > 3) return std::nullopt;
  double seconds = 0;
  for (const std::string_view part : parts) {
    const auto number = to_integer<unsigned>(part);
    if (!number) return std::nullopt;
    seconds = 60 * seconds + *number;
  }
  const std::string_view decimals = trim(time.substr(point), ".").substr(0, 3);
  const double scale = std::pow(10, decimals.size());
  return (seconds * scale + to_integer<unsigned>(decimals).value_or(0)) / scale;
}

void add_comment(std::string_view text, MoveComments& comments) {
  while (!text.empty()) {
    const std::size_t begin = text.find("[%");
    const std::size_t end = text.find(']', begin);
    for (const std::string_view word :
         split(text.substr(0, end == std::string::npos ? end : begin))) {
      (comments.prose += comments.prose.empty() ? "" : " ") += word;
    }
    if (end == std::string_view::npos) return;
    std::string_view command = text.substr(begin, end - begin);
    if (take_word(command) == "[%clk") comments.clock = seconds_in(trim(command));
    text.remove_prefix(end + 1);
  }
}

/// Takes `phrase` from the front of `text`, whose lines may break anywhere in it.
bool take_phrase(std::string_view& text, std::string_view phrase) {
  std::string_view rest = text;
  while (!phrase.empty()) {
    if (take_word(rest) != take_word(phrase)) return false;
  }
  text = rest;
  return true;
}

struct Verdict {
  std::size_t begin;  ///< in its comment
  std::size_t end;
  int glyph;  ///< that it names; 0 if it names none
  std::string_view better;
};

/// A verdict is: perhaps `(0.35 → -1.20)`, then what was wrong, then the better move.
std::optional<Verdict> verdict_at(std::string_view comment, std::size_t begin) {
  static constexpr auto faults = std::to_array<std::pair<std::string_view, int>>({
      {"Inaccuracy.", 6},
      {"Mistake.", 2},
      {"Blunder.", 4},
      {"Checkmate is now unavoidable.", 0},
      {"Lost forced checkmate sequence.", 0},
      {"Not the best checkmate sequence.", 0},
  });
  constexpr std::size_t longest = 200;
  std::string_view rest = trim(comment.substr(begin, longest));
  const std::size_t close = rest.find(')');
  if (rest.starts_with('(') && rest.find("→") < close && close != std::string_view::npos) {
    rest.remove_prefix(close + 1);
  }
  const auto fault = std::ranges::find_if(
      faults, [&](const auto& named) { return take_phrase(rest, named.first); });
  if (fault == faults.end()) return std::nullopt;
  const bool names_it_last =
      take_phrase(rest, "Best move was") || take_phrase(rest, "The best move was");
  const std::string_view better = trim(take_word(rest), ".");
  if (better.empty() || (!names_it_last && !take_phrase(rest, "was best."))) return std::nullopt;
  const auto end = static_cast<std::size_t>(rest.data() - comment.data());
  return Verdict{begin, end, fault->second, better};
}

/// It starts its comment, or follows a command. Within a sentence it is someone's quotation.
std::optional<Verdict> verdict_in(const PgnGame& game, const PgnToken& token) {
  if (!is_main_comment(token)) return std::nullopt;
  const std::string_view comment = game.text_of(token);
  for (std::size_t begin = 0;; ++begin) {
    if (auto verdict = verdict_at(comment, begin)) return verdict;
    begin = comment.find(']', begin);
    if (begin == std::string_view::npos) return std::nullopt;
  }
}

bool is_its_mark(std::string_view sign, const Verdict& verdict) {
  const int glyph = take_glyph(sign).value_or(0);
  return sign.empty() && (glyph == 2 || glyph == 4 || glyph == 6) &&
         (verdict.glyph == 0 || verdict.glyph == glyph);
}

/// `variation` has its parentheses.
bool is_its_line(const PgnGame& game, Tokens variation, const Verdict& verdict) {
  const auto is_bare = [&](const PgnToken& token) {
    return token.depth == 1 && token.kind != Kind::comment && token.kind != Kind::glyph &&
           token.kind != Kind::stray &&
           game.text_of(token).find_first_of("!?") == std::string::npos;
  };
  const auto first =
      std::ranges::find_if(variation, [](auto token) { return token.kind == Kind::move; });
  return first != variation.end() && std::ranges::all_of(variation, is_bare) &&
         without_glyphs(game.text_of(*first)) == without_glyphs(verdict.better);
}

/// Copies a move's tokens, less its verdicts and what goes with the first of them.
class VerdictFilter {
 public:
  VerdictFilter(const PgnGame& game, const Verdict& verdict, std::vector<PgnToken>& kept)
      : game_(game), verdict_(verdict), kept_(kept) {}

  void copy(Tokens tokens) {
    while (!tokens.empty()) {
      const auto close = std::ranges::find_if(tokens, [](auto token) {
        return token.depth == 0 || (token.kind == Kind::close && token.depth == 1);
      });
      const Tokens part(tokens.begin(), close == tokens.end() ? close : close + 1);
      tokens = tokens.subspan(part.size());
      if (part[0].depth == 0) {
        copy_main(part[0]);
      } else if (!is_its_line(game_, part, verdict_)) {
        kept_.insert(kept_.end(), part.begin(), part.end());
      }
    }
  }

 private:
  void copy_main(const PgnToken& token) {
    const std::string_view text = game_.text_of(token);
    if (const auto own = verdict_in(game_, token)) {
      keep_part(token, 0, own->begin);
      return keep_part(token, own->end, text.size());
    }
    const std::size_t mark = text.find_first_of("!?");
    if (token.kind == Kind::move && mark != std::string::npos &&
        is_its_mark(text.substr(mark), verdict_)) {
      return keep_part(token, 0, mark);
    }
    if (token.kind != Kind::glyph || !is_its_mark(text, verdict_)) kept_.push_back(token);
  }

  void keep_part(PgnToken token, std::size_t begin, std::size_t end) {
    token.begin = (token.begin + begin) & 0xff'ffff;
    token.size = (end - begin) & 0x3f'ffff;
    if (!trim(game_.text_of(token)).empty()) kept_.push_back(token);
  }

  const PgnGame& game_;
  Verdict verdict_;
  std::vector<PgnToken>& kept_;
};

}  // namespace

std::string without_own_verdict(std::string_view comment) {
  const std::size_t begin = comment.find(own_verdict);
  if (begin == std::string_view::npos) return std::string(comment);
  std::string_view rest = comment.substr(begin);
  while (!rest.empty()) {
    if (take_word(rest).ends_with('.')) return std::string(comment.substr(0, begin)).append(rest);
  }
  return std::string(comment);
}

MoveComments read_comment(std::string_view text) {
  MoveComments comments;
  add_comment(without_own_verdict(text), comments);
  return comments;
}

MoveComments comments_on(const PgnGame& game, const Ply& ply) {
  const Tokens from = Tokens(game.tokens).subspan(ply.token);
  MoveComments comments;
  for (const PgnToken& token : one_move(from.subspan(from[0].is_main_move() ? 0 : 1))) {
    if (is_main_comment(token)) add_comment(without_own_verdict(game.text_of(token)), comments);
  }
  return comments;
}

std::string introduction_to(const PgnGame& game) {
  MoveComments comments;
  for (const PgnToken& token : game.tokens) {
    if (token.is_main_move()) break;
    if (is_main_comment(token)) add_comment(game.text_of(token), comments);
  }
  return comments.prose;
}

bool has_machine_verdicts(const PgnGame& game) {
  return std::ranges::any_of(game.tokens,
                             [&](auto token) { return verdict_in(game, token).has_value(); });
}

void drop_machine_verdicts(PgnGame& game) {
  std::vector<PgnToken> kept;
  for (Tokens rest = game.tokens; !rest.empty();) {
    const Tokens move = one_move(rest);
    rest = rest.subspan(move.size());
    std::optional<Verdict> verdict;
    for (const PgnToken& token : move) {
      if (!verdict) verdict = verdict_in(game, token);
    }
    if (verdict) {
      VerdictFilter(game, *verdict, kept).copy(move);
    } else {
      kept.insert(kept.end(), move.begin(), move.end());
    }
  }
  game.tokens = std::move(kept);
}

}  // namespace plywood::chess
