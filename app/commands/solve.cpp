#include "app/commands/batch_command.hpp"

namespace plywood::app {
namespace {

class Solve final : public BatchCommand {
 public:
  Solve() : BatchCommand("connect4") {}

 private:
  Help help() const override {
    return {"solve", "Exact values, in any game but chess and checkers", batch_arguments,
            R"(  plywood solve 4453                      the columns played so far, from 1
  plywood solve --all-moves start         the result of every column
  plywood solve games.txt -o scores.csv   a file with a position on each line
  plywood solve --size 6x5 start          another board
  plywood solve --proof p.proof 44        can be stopped, continued and verified)"};
  }

  Options options() override {
    return Options{
               flag("--all-moves", "a score for every legal move", query_.request.all_moves),
               flag("--pv", "a perfect line to the end of the game", query_.request.line),
               flag("--weak", "only win, draw or loss, which is faster", query_.request.weak),
               {"--proof", "FILE", "keep what is proven of one position there, and go on from it",
                [this](const std::string& path) { query_.request.proof = path; }},
               {"--retry", "FILE", "copy that earlier output, and try only its unsolved rows",
                [this](const std::string& path) { batch_.output.retry = path; }}} +
           limit_options(query_.request.limits).only({"--nodes", "--time"}) +
           game_options(game_).only(
               {"--game", "--size", "--inarow", "--rules", "--zero-based", "--book", "--no-book"}) +
           engine_options(batch_.engine).only({"--search", "--threads", "--jobs", "--hash"}) +
           file_options();
  }

  Query query(const BuiltInGame& /*game*/, const Invocation& /*call*/) override { return query_; }

  SolveQuery query_;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<Solve>(); }

}  // namespace plywood::app
