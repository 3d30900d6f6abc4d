// Another chess engine in the place of Plywood's search, driven by the Universal Chess Interface.
#pragma once

#include <map>

#include "library/engine/any_game.hpp"
#include "library/plywood/batch.hpp"
#include "library/process/child_process.hpp"
#include "library/uci/replies.hpp"

namespace plywood::uci {

/// An option, as the engine declares it.
struct Option {
  /// From what follows `option name`.
  static Option declared_as(std::string_view words);

  /// `wanted` as the engine spells it. Engines ignore a value that they do not take, without a
  /// word, so such a value throws InputError.
  std::string accepted(std::string_view wanted) const;

  std::string name;
  std::string type{};
  std::int64_t least = INT64_MIN;
  std::int64_t most = INT64_MAX;
  std::vector<std::string> choices{};
  std::optional<std::string> value{};  ///< once it has been set
};

/// One running engine. After a ChildError it is of no more use.
class Client {
 public:
  /// Throws UsageError if the engine lacks an option, or does not take its value.
  Client(const OtherEngine& command, int threads, const AbortFlag* stop);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  /// As the engine gives it.
  const std::string& name() const { return name_; }
  /// The request must have a limit.
  Analysis analyze(const Problem& problem, const AnalysisRequest& request, bool chess960);

 private:
  void await(std::string_view reply, const AbortFlag* stop);
  void take_introduction(std::string_view line);
  bool has_option(std::string_view name) const;
  void set(const std::string& name, const std::string& wanted);
  /// Returns whether the engine now writes castling as in Chess960.
  bool send_position(const Problem& problem, bool chess960);
  void ask_for_lines(std::size_t lines);
  /// Among all moves, or else `only_moves`. Adds the time and any warning to `notes`.
  Replies search(const AnalysisRequest& request, std::string_view only_moves, Analysis& notes);

  ChildProcess process_;
  std::string name_;
  std::map<std::string, Option> options_;  ///< by their names in lower case
  bool is_told_chess960_ = false;          ///< by the user, for every position
  std::size_t least_lines_ = 1;            ///< that the user has told it to search
};

/// A process for each job of `engine`, with as many threads as that job has.
class EnginePool {
 public:
  /// Starts the first process. Throws UsageError if that fails.
  EnginePool(OtherEngine command, const Engine& engine, const AbortFlag* stop);

  const std::string& name() const { return name_; }
  /// Calls that overlap must name different jobs. If the engine fails it throws InputError, and the
  /// job's next call starts another.
  Analysis analyze(const Problem& problem, const AnalysisRequest& request);

 private:
  OtherEngine command_;
  int threads_;
  bool chess960_;
  std::vector<std::optional<Client>> clients_;
  std::string name_;
};

}  // namespace plywood::uci
