#include "app/engine/games.hpp"
#include "app/engine/simple_engine.hpp"
#include "app/errors.hpp"
#include "games/kalah/notation.hpp"

namespace plywood::app {

std::unique_ptr<Engine> make_kalah(const GameOptions& options) {
  using namespace kalah;
  const Size size = blaming("--size", [&] { return read_size(options.size.value_or("6x4")); });
  const Variant variant =
      blaming("--rules", [&] { return read_variant(options.rules.value_or("standard")); });
  const auto engine_for = []<class G>(G game) {
    return std::make_unique<SimpleEngine<Notation<G>>>(Notation<G>{game});
  };
  if (size.fits_one_word()) return engine_for(SmallKalah(size.pits, size.stones, variant));
  return engine_for(LargeKalah(size.pits, size.stones, variant));
}

}  // namespace plywood::app
