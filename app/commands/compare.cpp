#include "app/commands/command.hpp"
#include "app/options/output_choice.hpp"
#include "app/options/values.hpp"
#include "app/process/messages.hpp"
#include "library/plywood/benchmark.hpp"

namespace plywood::app {
namespace {

class Compare final : public Command {
  Help help() const override {
    return {"compare", "Which machine is fastest, from benchmark results",
            "a file written by bench -o FILE.json; give two or more",
            R"(  plywood compare laptop.json server.json
  plywood compare *.json --report all.html)"};
  }

  Options options() override {
    return {{"--format", "NAME", "table, json (default: table)",
             [this](const std::string& value) {
               as_json_ = read_choice(value, {"table", "json"}) == 1;
             }},
            file_option("--report", "also write a page with charts", report_),
            flag("--force", "overwrite that page", force_),
            encoding_option(encoding_)};
  }

  ExitStatus run(const Invocation& call) override {
    if (call.arguments.size() < 2) {
      throw UsageError("compare takes two files or more, each written by bench -o FILE.json");
    }
    if (!call.given.contains("--report")) call.refuse({"--force"}, "without --report");
    const bench::Report report = bench::compare_files(call.arguments, encoding_);
    if (report_) File::claim(*report_, force_).replace_contents(report.html);
    print(as_json_ ? report.json : report.table);
    const bool has_shown_warnings = !as_json_ && is_output_a_terminal();
    if (!has_shown_warnings) std::ranges::for_each(report.warnings, warn);
    return finished;
  }

  bool as_json_ = false;
  bool force_ = false;
  std::optional<std::string> report_;
  std::optional<std::string> encoding_;
};

}  // namespace

std::unique_ptr<Command> compare_command() { return std::make_unique<Compare>(); }

}  // namespace plywood::app
