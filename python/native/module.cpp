// plywood._native: the engine as the package's Python code sees it. _native.pyi has the types.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <unistd.h>

#include <future>

#include "library/plywood/generate.hpp"
#include "library/plywood/levels.hpp"
#include "library/plywood/tree.hpp"
#include "python/native/shared_engine.hpp"

namespace plywood::python {
namespace {

namespace py = pybind11;

/// How long a wait leaves the interpreter's signals unchecked.
constexpr Seconds between_signal_checks{0.01};

/// A child of `fork` has the object but not its threads, so only its maker may destroy it.
template <class T, class... Arguments>
std::shared_ptr<T> make_for_this_process(Arguments&&... arguments) {
  return {new T(std::forward<Arguments>(arguments)...), [maker = getpid()](const T* object) {
            if (getpid() == maker) delete object;
          }};
}

/// Lets Python's other threads run for as long as it lives.
class ReleasedLock {
 public:
  ReleasedLock() = default;
  ReleasedLock(const ReleasedLock&) = delete;
  ReleasedLock& operator=(const ReleasedLock&) = delete;

  /// Before 3.14, an interpreter that is shutting down ends a daemon thread here by unwinding its
  /// stack, which C++ does not survive. So the thread sleeps instead, as it does in later versions.
  ~ReleasedLock() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      while (true) pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

/// Only the main thread hears of signals, so work that may be long runs on another. `given_up` is
/// raised if a signal ends the call. This thread calls `meanwhile` between its looks at signals.
template <class Work>
auto interruptibly(AbortFlag& given_up, Work work, const std::function<void()>& meanwhile = [] {}) {
  auto done = std::async(std::launch::async, std::move(work));
  const auto is_ready = [&] {
    const ReleasedLock others_may_run;
    return done.wait_for(between_signal_checks) == std::future_status::ready;
  };
  while (!is_ready()) {
    meanwhile();
    if (PyErr_CheckSignals() == 0) continue;
    given_up.raise();
    throw py::error_already_set();
  }
  return done.get();
}

/// `earlier_stops` is the engine's count when the call began.
std::string long_record(SharedEngine& engine, const Query& query, const GivenInput& position,
                        unsigned earlier_stops) {
  AbortFlag given_up(&process_is_ending());
  AbortFlag stop(&given_up);  // after this one the call still wants its record
  const auto search = [&] { return engine.record(query, position, given_up, stop); };
  const auto pass_on_stop = [&] {
    if (engine.stops() != earlier_stops) stop.raise();
  };
  return interruptibly(given_up, search, pass_on_stop).value().json;
}

/// For a search that is sure to be short, and would take less than starting a thread. Nothing if
/// it would have to wait for a job.
std::optional<JsonRecord> short_record(SharedEngine& engine, const Query& query,
                                       const GivenInput& position) {
  const ReleasedLock others_may_run;
  AbortFlag never_waits;
  never_waits.raise();
  return engine.record(query, position, never_waits, process_is_ending());
}

constexpr std::uint64_t few_nodes = 20'000;

/// Most positions are easy, so each gets a few nodes first. What those prove stays in the table.
/// Returns the record of each attempt.
std::vector<std::string> solve_one(SharedEngine& engine, Given given, const SolveQuery& query) {
  const unsigned stops = engine.stops();
  const GivenInput position = as_given(std::move(given));
  SolveQuery brief = query;
  brief.request.limits.nodes = few_nodes;
  const bool is_one_attempt =
      query.request.limits.nodes || query.request.limits.time || query.request.proof;
  const auto first = is_one_attempt ? std::nullopt : short_record(engine, brief, position);
  std::vector<std::string> attempts;
  if (first) attempts.push_back(first->json);
  if (!first || first->status == Status::unsolved)
    attempts.push_back(long_record(engine, query, position, stops));
  return attempts;
}

std::string analyze_one(SharedEngine& engine, Given given, std::optional<std::string> played,
                        const AnalysisQuery& query) {
  const GivenInput position(as_given(std::move(given)), std::move(played));
  const bool is_short = query.request.limits.nodes.value_or(UINT64_MAX) <= few_nodes &&
                        engine.engine().options().algorithm != Algorithm::mcts;
  const auto record = is_short ? short_record(engine, query, position) : std::nullopt;
  return record ? record->json : long_record(engine, query, position, engine.stops());
}

std::string take_records(Stream& stream, std::size_t enough) {
  const ReleasedLock others_may_run;
  return stream.take(enough, between_signal_checks);
}

void warn_in_python(const std::string& message) {
  if (PyErr_WarnEx(PyExc_RuntimeWarning, respelled(message, as_keyword).c_str(), 3) != 0)
    throw py::error_already_set();
}

std::vector<std::string> annotate(SharedEngine& shared, const std::string& text,
                                  const AnalysisQuery& analysis, std::optional<std::string> player,
                                  const OutputOptions& files) {
  const InputOptions input{.player = std::move(player)};
  std::vector<std::string> records;
  std::vector<std::string> warnings;
  AbortFlag stop(&process_is_ending());
  interruptibly(stop, [&] {
    const auto delays_exit = delay_process_exit();
    Engine& engine = shared.engine();
    Query query = review_query(engine.game(), analysis);
    if (auto* solve = std::get_if<SolveQuery>(&query))
      solve->request.line = files.report.has_value();
    Recorder(engine, query, as_keyword)
        .stream_text(
            text, [&](JsonRecord record) { records.push_back(std::move(record.json)); }, stop,
            [&](const std::string& warning) { warnings.push_back(warning); }, input, files);
  });
  for (const std::string& warning : warnings) warn_in_python(warning);
  return records;
}

template <class T>
using Maybe = std::optional<T>;

void bind_games(py::module_& module) {
  py::class_<BuiltInGame>(module, "Game")
      .def(py::init([](const Keywords& keywords) {
        BuiltInGame game(keywords.game);
        for (const std::string& warning : game.warnings()) warn_in_python(warning);
        return game;
      }))
      .def("is_reviewed_by_solving",
           [](const BuiltInGame& game) {
             return std::holds_alternative<SolveQuery>(review_query(game));
           })
      .def("move_names", &BuiltInGame::move_names)
      .def("in_a_row", [](const BuiltInGame& game) { return game.properties().in_a_row; })
      .def("shape", [](const BuiltInGame& game) {
        return std::pair(game.properties().rows, game.properties().columns);
      });

  py::class_<Refusal>(module, "Refusal").def(py::init<std::string>());

  py::class_<Position>(module, "Position")
      .def(py::init([](const BuiltInGame& game, const Given& given) {
        Position position = position_of(game, as_given(given));
        for (const std::string& warning : position.warnings()) warn_in_python(warning);
        return position;
      }))
      .def("text", &Position::text)
      .def("draw", [](const Position& position) { return position.draw(); })
      .def("is_first_to_move",
           [](const Position& position) { return position.side_to_move() == Side::first; })
      .def("player",
           [](const Position& position) { return position.game().player(position.side_to_move()); })
      .def("outcome",
           [](const Position& position) -> Maybe<std::string_view> {
             const auto outcome = position.outcome();
             return outcome ? std::optional(name_of(*outcome)) : std::nullopt;
           })
      .def("phase", [](const Position& position) { return name_of(position.phase()); })
      .def("legal_moves", &Position::legal_moves)
      .def("after", &Position::after)
      .def("hash", &Position::hash)
      .def("equals", &Position::operator==);
}

void bind_options(py::module_& module) {
  const py::class_<EngineOptions> engine_options(module, "EngineOptions");
  const py::class_<SolveQuery> solve_query(module, "SolveQuery");
  const py::class_<AnalysisQuery> analysis_query(module, "AnalysisQuery");

  py::class_<Keywords>(module, "Keywords")
      .def(py::init<>())
      .def("plus",
           [](Keywords keywords, const std::vector<std::pair<std::string, KeywordValue>>& more) {
             for (const auto& [keyword, value] : more) keywords.set(keyword, value);
             return keywords;
           })
      .def("check",
           [](Keywords keywords, const BuiltInGame& game, bool has_played, bool reviews) {
             if (has_played) keywords.given.emplace_back("played");
             keywords.check(game, reviews);
           })
      .def("solve_query", &Keywords::solve_query)
      .def("analysis_query", &Keywords::analysis_query)
      .def("budget",
           [](const Keywords& keywords) {
             const auto& [depth, nodes, playouts, time] = keywords.limits;
             return std::tuple(depth, nodes, playouts, time.value_or(Seconds(0)).count());
           })
      .def(
          "plan_solving",
          [](const Keywords& wanted) { return plan_solving(wanted.engine, false, warn_in_python); })
      .def("plan_analysis", [](const Keywords& wanted, bool one_position) {
        return plan_analysis(wanted.engine, wanted.limits, one_position, warn_in_python);
      });

  py::class_<OutputOptions>(module, "ReviewFiles")
      .def(py::init([](Maybe<std::string> summary, const Maybe<std::string>& by,
                       Maybe<std::string> report, Maybe<std::string> puzzles, bool force) {
        return OutputOptions{
            .force = force,
            .summary = std::move(summary),
            .report = std::move(report),
            .puzzles = std::move(puzzles),
            .by = by ? blaming("`by`", [&] { return read_summary_split(*by); }) : SummarySplit()};
      }));
}

void bind_engine(py::module_& module) {
  using Shared = std::shared_ptr<SharedEngine>;
  py::class_<Stream, std::shared_ptr<Stream>>(module, "Stream")
      .def("push", &Stream::push)
      .def("take", take_records);

  py::class_<SharedEngine, Shared>(module, "Engine")
      .def(py::init([](const BuiltInGame& game, const EngineOptions& planned) {
        return make_for_this_process<SharedEngine>(game, planned);
      }))
      .def("has_options",
           [](SharedEngine& shared, const EngineOptions& planned) {
             return shared.engine().options() == planned;
           })
      .def("jobs", &SharedEngine::jobs)
      .def("stop", &SharedEngine::stop)
      .def("solve", solve_one)
      .def("analyze", analyze_one)
      .def("annotate", annotate)
      .def("solve_stream", make_for_this_process<Stream, const Shared&, const SolveQuery&>,
           py::keep_alive<0, 1>())
      .def("analysis_stream", make_for_this_process<Stream, const Shared&, const AnalysisQuery&>,
           py::keep_alive<0, 1>());
}

/// `work` gets a flag that is raised if a signal or the interpreter's exit ends the call.
auto until_stopped(auto work) {
  AbortFlag stop(&process_is_ending());
  return interruptibly(stop, [&] {
    const auto delays_exit = delay_process_exit();
    return work(&stop);
  });
}

std::string move_at_level(SharedEngine& shared, const Position& position, int level,
                          Maybe<std::uint64_t> seed) {
  if (!position.has_moves()) throw InputError("the game is over");
  return until_stopped([&](const AbortFlag* stop) {
    const Skill skill{level, seed ? *seed : fresh_seed()};
    return choose_move(shared.engine(), position, skill, {.stop = stop}).lines.at(0).best();
  });
}

py::dict as_dict(const SearchNode& node) {
  py::dict fields;
  if (!node.move.empty()) fields["move"] = node.move;
  fields["maximises"] = node.maximises;
  if (node.score) fields["score"] = *node.score;
  if (node.window) fields["window"] = std::vector{node.window->alpha, node.window->beta};
  if (node.visits > 0) fields["visits"] = node.visits;
  if (node.visits > 0) fields["win_rate"] = node.win_rate;
  py::list children;
  for (const SearchNode& child : node.children) children.append(as_dict(child));
  fields["children"] = children;
  return fields;
}

constexpr std::uint64_t most_tree_nodes = 100'000;

py::dict whole_tree(const SearchTree& tree) {
  if (!tree.finished) throw UsageError("the tree has more than 100,000 nodes; lower `depth`");
  return as_dict(tree.root);
}

void bind_learning(py::module_& module) {
  py::class_<Generator, std::shared_ptr<Generator>>(module, "Generator")
      .def(py::init([](const Position& start, int least_plies, int most_plies, std::uint64_t seed,
                       Maybe<int> level, std::size_t table_bytes, Maybe<int> jobs) {
        return make_for_this_process<Generator>(
            start, GenerateRequest{least_plies, most_plies, seed, level, table_bytes, jobs});
      }))
      .def("take", [](Generator& generator, std::size_t count) {
        return until_stopped([&](const AbortFlag* stop) { return generator.take(count, stop); });
      });
  module.def("engine_for_levels", [](const Position& position, int jobs) {
    return make_for_this_process<SharedEngine>(
        position.game(), EngineOptions{.jobs = jobs, .table_bytes = level_table_bytes});
  });
  module.def("choose_move", move_at_level);
  module.def("trace", [](const py::object& subject, Depth depth, bool prunes, bool ordering) {
    const TraceRequest request{depth, prunes, false, most_tree_nodes, nullptr, ordering};
    return whole_tree(py::isinstance<py::str>(subject)
                          ? trace_leaves(subject.cast<std::string>(), request)
                          : trace(subject.cast<const Position&>(), request));
  });
  module.def("trace_mcts", [](const Position& position, std::uint64_t playouts, bool evaluates,
                              std::uint64_t seed, float exploration, Depth depth) {
    const Leaves leaves = evaluates ? Leaves::evaluate : Leaves::playout;
    return whole_tree(until_stopped([&](const AbortFlag* stop) {
      return trace_mcts(position,
                        {playouts, leaves, seed, exploration, depth, most_tree_nodes, stop});
    }));
  });
}

/// The message may quote bytes that are not UTF-8.
void raise_value_error(const std::exception& error) {
  const std::string text = respelled(error.what(), as_keyword);
  const auto message = py::reinterpret_steal<py::object>(
      PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
  PyErr_SetObject(PyExc_ValueError, message.ptr());
}

void raise_value_errors(
    std::exception_ptr failure) {  // NOLINT(performance-unnecessary-value-param): pybind11's type
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const UsageError& error) {
    raise_value_error(error);
  } catch (const InputError& error) {
    raise_value_error(error);
  }
}

}  // namespace
}  // namespace plywood::python

#ifdef Py_GIL_DISABLED
PYBIND11_MODULE(_native, module, pybind11::mod_gil_not_used()) {
#else
PYBIND11_MODULE(_native, module) {
#endif
  plywood::python::process_is_ending();  // which must be set up before any fork
  Py_AtExit(plywood::python::end_searches);
  module.attr("version") = plywood::this_build().version;
  plywood::python::bind_games(module);
  plywood::python::bind_options(module);
  plywood::python::bind_engine(module);
  plywood::python::bind_learning(module);
  pybind11::register_local_exception_translator(plywood::python::raise_value_errors);
}
