#include "app/records/item.hpp"

namespace plywood::app {

std::size_t bytes_of(const std::shared_ptr<const WholeGame>& game) {
  if (!game) return 0;
  return sizeof(WholeGame) + 2 * game->pgn.text.capacity() +
         game->pgn.tokens.capacity() * sizeof(chess::PgnToken) +
         game->replay.plies.capacity() * sizeof(chess::Ply);
}

std::size_t Item::bytes() const {
  std::size_t total = sizeof(Item) + source.capacity() + text.capacity() + bytes_of(ended_game);
  for (const std::string& cell : cells) total += sizeof(std::string) + cell.capacity();
  if (context) {
    total += context->white.capacity() + context->black.capacity() +
             context->earlier.capacity() * sizeof(std::uint64_t);
  }
  return total;
}

}  // namespace plywood::app
