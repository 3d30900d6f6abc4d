#include "app/uci/listener.hpp"

#include <fmt/core.h>

#include "app/version.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"

namespace plywood::app::uci {

Listener::Listener(Say say, AbortFlag& quit)
    : say_(std::move(say)),
      quit_(quit),
      root_(read_position("startpos", false)),
      thinker_(say_),
      worker_([this] { work(); }) {}

Listener::~Listener() {
  for_each_assignment(&Assignment::stop);
  close();
}

// The protocol asks that unknown words be skipped, and the rest of the line be tried.
bool Listener::hear(std::string_view line) {
  std::string_view rest = line;
  for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (word == "quit") {
      for_each_assignment(&Assignment::stop);
      return false;
    }
    try {
      if (obey(word, rest)) return true;
    } catch (const InputError& error) {
      say_(fmt::format("info string error: {}: {}", word, error.what()));
      return true;
    }
  }
  if (!trim(line).empty()) say_("info string unknown command " + quote(trim(line)));
  return true;
}

bool Listener::obey(std::string_view command, std::string_view arguments) {
  if (command == "uci") {
    say_(fmt::format("id name Plywood {}\nid author The Plywood authors\n{}uciok", version(),
                     describe_options()));
  } else if (command == "isready") {
    answer_when_ready();
  } else if (command == "setoption") {
    set(arguments);
  } else if (command == "ucinewgame") {
    queue([this] { thinker_.forget(); });
  } else if (command == "position") {
    root_.reset();  // a move for the position before would be worse than none
    root_ = read_position(arguments, settings_.equipment.chess960);
  } else if (command == "go") {
    go(arguments);
  } else if (command == "stop") {
    for_each_assignment(&Assignment::stop);
  } else if (command == "ponderhit") {
    for_each_assignment(&Assignment::ponder_hit);
  } else {
    return command == "debug" || command == "register";
  }
  return true;
}

void Listener::set(std::string_view arguments) {
  if (to_lower(trim(arguments)).starts_with("name clear hash")) {
    return queue([this] { thinker_.forget(); });
  }
  set_option(arguments, settings_);
}

void Listener::answer_when_ready() {
  bool thinking = false;
  for_each_assignment([&](Assignment& /*assignment*/) { thinking = true; });
  if (thinking) return say_("readyok");
  queue([this, wanted = settings_.equipment] {
    thinker_.equip(wanted);
    say_("readyok");
  });
}

void Listener::go(std::string_view arguments) {
  stop_open_ended();
  Go command =
      read_go(arguments, root_ ? root_->position : chess::Chess::start(), settings_.overhead);
  const auto assignment = std::make_shared<Assignment>(root_, std::move(command), settings_, quit_);
  {
    const std::scoped_lock lock(mutex_);
    unanswered_.push_back(assignment);
  }
  queue([this, assignment] {
    const std::string answer = thinker_.think(*assignment);
    assignment->wait_for_release();
    {
      const std::scoped_lock lock(mutex_);
      unanswered_.pop_front();
    }
    say_(answer);
  });
}

void Listener::for_each_assignment(const std::function<void(Assignment&)>& act) {
  const std::scoped_lock lock(mutex_);
  for (const auto& assignment : unanswered_) act(*assignment);
}

void Listener::stop_open_ended() {
  for_each_assignment([](Assignment& assignment) {
    if (assignment.is_open_ended()) assignment.stop();
  });
}

void Listener::finish() {
  stop_open_ended();
  close();
  if (failure_) std::rethrow_exception(failure_);
}

void Listener::queue(std::function<void()> chore) {
  const std::scoped_lock lock(mutex_);
  chores_.push_back(std::move(chore));
  queued_.notify_one();
}

void Listener::work() try {
  for (;;) {
    std::unique_lock lock(mutex_);
    queued_.wait(lock, [&] { return !chores_.empty(); });
    const std::function<void()> chore = std::move(chores_.front());
    chores_.pop_front();
    lock.unlock();
    if (!chore) return;
    chore();
  }
} catch (...) {
  failure_ = std::current_exception();
  quit_.raise();
}

void Listener::close() {
  if (!worker_.joinable()) return;
  queue({});
  worker_.join();
}

}  // namespace plywood::app::uci
