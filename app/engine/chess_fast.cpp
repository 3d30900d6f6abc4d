#include "app/engine/analyzers.hpp"
#include "app/engine/chess_binding.hpp"
#include "games/chess/searches.hpp"

namespace plywood::app {

std::unique_ptr<Analyzer> make_fast_analyzer(const ChessBinding& binding,
                                             const AnalysisSettings& settings, Team& team) {
  return settings.full_width ? analyzer_for<chess::FastFullWidth>(binding, settings, team)
                             : analyzer_for<chess::FastSelective>(binding, settings, team);
}

}  // namespace plywood::app
