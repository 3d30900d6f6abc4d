#pragma once

#include <string>

#include "core/game.hpp"

namespace plywood {

/// Gives each side's pieces a terminal colour, or leaves them plain.
struct Palette {
  bool coloured = false;

  std::string operator()(Side side, const std::string& text) const {
    if (!coloured) return text;
    return (side == Side::first ? "\x1b[1;31m" : "\x1b[1;36m") + text + "\x1b[0m";
  }

  /// For `x`, `o` and any other cell.
  std::string stone(char cell) const {
    if (cell == 'x' || cell == 'X') return (*this)(Side::first, {cell});
    return cell == 'o' || cell == 'O' ? (*this)(Side::second, {cell}) : std::string{cell};
  }
};

}  // namespace plywood
