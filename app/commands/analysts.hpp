// The analyzers of a run: one for each job, set up from the options.
#pragma once

#include <memory>
#include <vector>

#include "app/commands/resources.hpp"

namespace plywood::app {

struct AnalysisPlan {
  Staffing staffing;
  AnalysisSettings settings;
  Limits limits;
};

/// Fills in the defaults. Throws WrongCall for options that do not go together or fit in memory.
AnalysisPlan plan_analysis(const Options& options, const Engine& engine, bool one_position);

class Analysts {
 public:
  Analysts(const Engine& engine, const AnalysisSettings& settings, int jobs)
      : engine_(engine), settings_(settings), analyzers_(static_cast<std::size_t>(jobs)) {}

  /// It is made on first use, by the thread that will use its memory.
  Analyzer& of(int job, Team& team) {
    auto& analyzer = analyzers_[static_cast<std::size_t>(job)];
    if (!analyzer) analyzer = engine_.make_analyzer(settings_, team);

    return *analyzer;
  }

 private:
  const Engine& engine_;
  AnalysisSettings settings_;
  std::vector<std::unique_ptr<Analyzer>> analyzers_;
};

}  // namespace plywood::app
