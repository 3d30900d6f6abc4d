#include "app/commands/command.hpp"
#include "app/records/line_reader.hpp"
#include "app/signals.hpp"
#include "app/uci/listener.hpp"

namespace plywood::app {

namespace {

ExitStatus run_uci(const Options& /*options*/) {
  // A `position` line holds the whole game, so it may be longer than a file's lines.
  constexpr std::size_t longest_command = 64 * mebibyte;
  Output output(File::standard_output());
  const uci::Say say = [&](const std::string& lines) {
    output.write(lines + '\n');
    output.flush();
  };
  AbortFlag quit(&interruption());
  uci::Listener listener(say, quit);
  LineReader lines(File::standard_input(), quit, longest_command);
  try {
    for (auto line = lines.next(); line && listener.hear(line->text); line = lines.next()) {
      if (line->defect) say("info string error: " + *line->defect);
    }
  } catch (const ReadStopped&) {  // NOLINT(bugprone-empty-catch): `finish` or the signal says why
  }
  listener.finish();
  return finished;
}

}  // namespace

Command uci_command() {
  return {"uci",   "A chess engine for GUIs; also what runs with no arguments and piped input",
          "chess", "",
          {},      R"(  printf 'position startpos moves e2e4\ngo depth 12\n' | plywood uci)",
          run_uci};
}

}  // namespace plywood::app
