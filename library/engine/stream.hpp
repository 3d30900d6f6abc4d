// The one loop that keeps all of an engine's jobs busy with a stream of work.
#pragma once

#include "core/platform.hpp"
#include "library/engine/jobs.hpp"
#include "parallel/pipeline.hpp"

namespace plywood {

/// A thread for each job takes items from a pipeline, and `work` gets that job's number. Where idle
/// jobs help, those threads are the engine's own team, so a caller that shares the engine must
/// first reserve every job. `remote_jobs` adds threads, with later numbers, that work elsewhere.
template <class In, class Out>
void stream_through(Engine& engine, Stages<In, Out> stages, AbortFlag& stop, int remote_jobs = 0) {
  if constexpr (!platform::has_threads) {
    while (const auto item = stop.raised() ? std::nullopt : stages.read()) {
      if (auto result = stages.work(*item, 0)) stages.write(*result);
    }
    return stages.flush();
  }
  const bool helping = engine.options().idle_jobs_help;
  Team own(engine.options().jobs.value() + remote_jobs);
  Team& team = helping ? Internals::jobs_of(engine).team_to_solve(0) : own;
  Pipeline(team, std::move(stages), stop, helping).run();
}

}  // namespace plywood
