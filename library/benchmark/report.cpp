#include "library/benchmark/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "core/text/text.hpp"
#include "library/page/page.hpp"

namespace plywood::bench {

std::string_view report_style();  // report.css

namespace {

constexpr std::string_view about_scaling =
    "The ideal is one thread's figure times the threads. The search “independent” is a serial one "
    "on each thread with nothing shared, so its rate is as near to the ideal as this machine can "
    "come.";
constexpr std::string_view about_whiskers =
    "A longer bar is faster. Its whisker shows how far another run on that machine may differ. "
    "Where two whiskers overlap by much, the order of their bars may be chance; the sentence above "
    "allows for that.";

/// Nothing if there is no text.
std::string block_of(std::string_view kind, std::vector<std::string> lines) {
  std::erase(lines, "");
  if (lines.empty()) return "";
  return fmt::format("<div class=\"{}\">{}</div>\n", kind, each_in("p", lines));
}

std::string warnings_block(std::vector<std::string> warnings) {
  for (std::string& warning : warnings) warning = fmt::format("Warning: {}.", warning);
  return block_of("warnings", warnings);
}

/// Each figure carries its heading, which a narrow screen shows beside it.
std::string html_row(const Table& table, const TableRow& row) {
  std::string html =
      fmt::format(R"(<tr><th scope="row">{}</th>)", escape_markup(row[table.section_columns]));
  for (std::size_t i = table.section_columns + 1; i < row.size(); ++i) {
    html +=
        fmt::format(R"(<td data-heading="{}">{}</td>)", table.headings[i], escape_markup(row[i]));
  }
  return html + "</tr>\n";
}

std::string html_table(const Table& table) {
  if (table.sections.empty()) return "";
  const TableRow headings(
      table.headings.begin() + static_cast<std::ptrdiff_t>(table.section_columns),
      table.headings.end());
  std::string html = fmt::format("<thead><tr>{}</tr></thead>\n", each_in("th", headings));
  for (const std::vector<TableRow>& section : table.sections) {
    const auto name = fmt::join(std::span(section[0]).first(table.section_columns), ", ");
    html += fmt::format(R"(<tbody><tr><th scope="rowgroup" colspan="{}">{}</th></tr>)",
                        headings.size(), escape_markup(fmt::to_string(name)));
    for (const TableRow& row : section) html += html_row(table, row);
    html += "</tbody>\n";
  }
  return fmt::format("<h2>Runs</h2>\n<table class=\"figures\">\n{}</table>\n{}", html,
                     block_of("aside", table.legend));
}

/// The link holds the chart itself, so saving it takes neither a script nor another file.
std::string figure_of(const auto& chart) {
  const std::string svg = draw(chart);
  std::string address = "data:image/svg+xml;charset=utf-8,";
  for (const char c : svg) {
    const bool is_safe = c > ' ' && c <= 'z' && !contains("\"#%&'<>?[\\]^`", c);
    address += is_safe ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return fmt::format(
      "<figure>{}<a download=\"plywood-{}.svg\" href=\"{}\">Save as SVG</a></figure>\n", svg,
      chart.name, address);
}

std::string headline_figure(const auto& chart, std::vector<std::string> explanation) {
  if (!chart) return "";
  if (chart->landmark) {
    explanation.insert(explanation.begin(),
                       fmt::format("The dashed line is Deep Blue's rate. {}", about_deep_blue));
  }
  return fmt::format("<section class=\"lead\">{}{}</section>\n", figure_of(*chart),
                     block_of("aside", explanation));
}

std::string charts_section(std::string_view heading, const auto& charts) {
  if (charts.empty()) return "";
  std::string figures;
  for (const auto& chart : charts) figures += figure_of(chart);
  return fmt::format("<h2>{}</h2>\n<div class=\"charts\">\n{}</div>\n", heading, figures);
}

}  // namespace

std::string html_report(const Results& results) {
  const std::string title =
      "Plywood benchmark" + (results.label.empty() ? "" : ": " + results.label);
  std::vector<std::string> opening = headline_lines(results);
  std::vector<std::string> explanation;
  if (results.options.score) {
    opening.insert(opening.begin(), score_text(results.score.value()));
  } else {
    explanation.emplace_back(about_scaling);
  }
  std::string body = each_in("h1", {title}) + block_of("headline", opening);
  body += warnings_block(results.warnings);
  const auto headline = headline_chart(results);
  body += headline ? headline_figure(headline, explanation) : block_of("aside", explanation);
  body += "<h2>Machine</h2>";
  body += each_in("p", setting_lines(results));
  body += charts_section("Scaling", other_charts(results));
  body += html_table(table_of(results));
  return to_html({title, report_style(), body});
}

std::string html_report(const Comparison& comparison) {
  const std::string title = "Plywood benchmarks compared";
  const Verdict& verdict = comparison.verdict;
  std::string body =
      each_in("h1", {title}) + block_of("headline", {verdict.sentence, verdict.basis});
  std::vector<std::string> cautions = verdict.caveats;
  cautions.push_back(doubt_text(comparison));
  body += block_of("warnings", cautions);
  body += headline_figure(headline_chart(comparison), {std::string(about_whiskers)});
  body += warnings_block(comparison.warnings);
  body += charts_section("Each workload", other_charts(comparison));
  body += html_table(table_of(comparison));
  body += "<h2>Machines</h2>\n";
  for (const auto& [name, results] : comparison.machines) {
    body += each_in("h3", {name});
    if (results.is_standard_score()) body += each_in("p", {score_text(*results.score)});
    body += each_in("p", setting_lines(results)) + '\n';
  }
  return to_html({title, report_style(), body});
}

}  // namespace plywood::bench
