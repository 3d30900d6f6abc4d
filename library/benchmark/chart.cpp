#include "library/benchmark/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "core/text/text.hpp"
#include "core/text/words.hpp"

namespace plywood::bench {
namespace {

using Type = Canvas::Type;

constexpr double left_edge = Canvas::margin;
constexpr double right_edge = Canvas::width - Canvas::margin;
constexpr std::string_view landmark_dashes = "5 3";

/// An axis from 0, in at most six steps of 1, 2 or 5 times a power of ten.
class Scale {
 public:
  /// It makes room for a level that is only for comparison if the data keep half of the axis.
  Scale(double highest_datum, const std::vector<double>& comparisons) {
    double highest = highest_datum;
    for (const double level : comparisons) {
      if (level <= 2 * highest_datum) highest = std::max(highest, level);
    }
    highest *= 1.04;
    const double power = std::pow(10, std::floor(std::log10(highest / 6)));
    for (const double factor : {10, 5, 2, 1}) {
      if (factor * power * 6 >= highest) step_ = factor * power;
    }
    end_ = step_ * std::ceil(highest / step_);
  }

  double end() const { return end_; }
  double share(double value) const { return value / end_; }
  std::vector<double> ticks() const {
    std::vector<double> all(std::lround(end_ / step_) + 1);
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<double>(i) * step_;
    return all;
  }

 private:
  double step_ = 1;
  double end_;
};

double level_of(const std::optional<Landmark>& landmark) { return landmark ? landmark->level : 0; }

/// This and the next return the baseline that follows what they draw.
double draw_title(Canvas& canvas, const std::string& title) {
  return canvas.paragraph(22, title, Ink::plain, Type::bold) + 4;
}

double draw_gauge(Canvas& canvas, double y, const Landmark& landmark) {
  constexpr double length = right_edge - left_edge;
  canvas.text({left_edge, y}, "start", "On a longer scale", Ink::pale, Type::small);
  canvas.text({right_edge - 5, y}, "end", landmark.name);
  canvas.box({left_edge, y + 6}, {length, 8}, Ink::faint);
  canvas.box({left_edge, y + 6}, {length * landmark.reached / landmark.level, 8}, Ink::first);
  canvas.line({{right_edge, y - 11}, {right_edge, y + 19}}, Ink::plain, 1.5, landmark_dashes);
  return y + 32;
}

/// Adds what stands below the plot, and gives the whole.
std::string finish(Canvas& canvas, double y, const auto& chart, const Scale& scale) {
  if (const auto& landmark = chart.landmark) {
    if (landmark->level > scale.end()) y = draw_gauge(canvas, y + 4, *landmark);
    y = canvas.paragraph(y, landmark->caption, Ink::plain, Type::plain) + 2;
  }
  return canvas.svg(chart.title, canvas.paragraph(y, chart.note, Ink::pale, Type::small) - 2);
}

class LinePlot {
 public:
  explicit LinePlot(const LineChart& chart) : chart_(chart) {}

  std::string svg() && {
    top_ = draw_legend(draw_title(canvas_, chart_.title)) + 6;
    draw_axes();
    draw_references();
    for (std::size_t i = chart_.series.size(); i-- > 0;) draw_series(i);
    return finish(canvas_, bottom() + 56, chart_, scale_);
  }

 private:
  static constexpr double left = 62;
  static constexpr double right = Canvas::width - 24;
  static constexpr std::string_view ideal_dashes = "2 3";

  std::set<int> all_places() const {
    std::set<int> places;
    for (const auto& series : chart_.series) {
      for (const auto& [place, measured] : series.points) places.insert(place);
    }
    return places;
  }

  double highest_datum() const {
    double highest = chart_.band ? chart_.band->most : 0;
    for (const auto& series : chart_.series) {
      for (const auto& [place, point] : series.points) highest = std::max(highest, point.most);
    }
    return highest;
  }

  double highest_ideal() const {
    return chart_.ideal ? chart_.ideal->slope * std::min(last_, chart_.ideal->cpus) : 0;
  }

  double bottom() const { return top_ + 190; }
  double y(double value) const { return std::lerp(bottom(), top_, scale_.share(value)); }
  double x(double place) const { return std::lerp(left, right, place / last_); }
  std::string figure(double value, int digits = 3) const {
    return chart_.is_ratio ? fmt::format("{:.3g}x", value) : abbreviated(value, digits);
  }

  double draw_legend(double row) {
    double at = left_edge + 5;
    for (const auto& series : chart_.series) {
      canvas_.mark({at, row - 4}, series.ink, series.name);
      canvas_.text({at + 9, row}, "start", series.name);
      at += 25 + Canvas::width_of(series.name);
    }
    if (chart_.ideal) {
      canvas_.line({{at - 5, row - 4}, {at + 12, row - 4}}, Ink::pale, 1.5, ideal_dashes);
      canvas_.text({at + 16, row}, "start", "ideal");
    }
    return row + Canvas::line_height;
  }

  void draw_axes() {
    canvas_.text({(left + right) / 2, bottom() + 34}, "middle", chart_.x_name, Ink::pale);
    for (const double tick : scale_.ticks()) {
      canvas_.line({{left, y(tick)}, {right, y(tick)}}, Ink::faint);
      canvas_.text({left - 6, y(tick) + 4}, "end", figure(tick, 2));
    }
    constexpr double least_gap = 32;
    double labelled = right + least_gap;
    for (const int place : std::views::reverse(places_)) {
      if (labelled - x(place) < least_gap) continue;
      labelled = x(place);
      canvas_.text({labelled, bottom() + 18}, "middle", std::to_string(place));
    }
  }

  void draw_references() {
    if (chart_.band) {
      const auto [value, least, most] = *chart_.band;
      canvas_.box({left, y(most)}, {right - left, y(least) - y(most)}, Ink::first, 0.15);
      canvas_.line({{left, y(value)}, {right, y(value)}}, Ink::first);
    }
    if (chart_.ideal) {  // it rises until it leaves the plot or runs out of CPUs
      const double highest = std::min(highest_ideal(), scale_.end());
      std::vector<Point> corners{{left, y(0)}, {x(highest / chart_.ideal->slope), y(highest)}};
      if (highest < scale_.end()) corners.push_back({right, y(highest)});
      canvas_.line(corners, Ink::pale, 1.5, ideal_dashes);
    }
    if (chart_.landmark && chart_.landmark->level <= scale_.end()) {
      const double level = y(chart_.landmark->level);
      canvas_.line({{left, level}, {right, level}}, Ink::plain, 1.5, landmark_dashes);
      canvas_.text({left + 4, level - 5}, "start", chart_.landmark->name);
    }
  }

  /// Series often have the same values, so each stands a little to one side.
  void draw_series(std::size_t index) {
    constexpr std::size_t most_marks = 24;
    const auto& [name, ink, points] = chart_.series[index];
    const double aside =
        7 * (static_cast<double>(index) - static_cast<double>(chart_.series.size() - 1) / 2);
    std::vector<Point> corners;
    corners.reserve(points.size());
    for (const auto& [place, point] : points) corners.push_back({x(place) + aside, y(point.value)});
    canvas_.line(corners, ink, ink == Ink::third ? 1.25 : 2);
    for (const auto& [place, point] : points) {
      const double at = x(place) + aside;
      canvas_.whisker({at, y(point.least)}, {at, y(point.most)}, ink);
      if (points.size() > most_marks) continue;
      canvas_.mark({at, y(point.value)}, ink,
                   fmt::format("{} at {}: {}", name, place, figure(point.value)));
    }
  }

  const LineChart& chart_;
  Canvas canvas_;
  double top_ = 0;
  std::set<int> places_ = all_places();
  int last_ = *places_.rbegin();
  Scale scale_{highest_datum(), {highest_ideal(), level_of(chart_.landmark)}};
};

/// A long name takes as many lines as it needs. Returns the last baseline.
double draw_label(Canvas& canvas, double y, const BarChart::Bar& bar) {
  constexpr double bold = 1.12;
  const std::string both = printable(bar.name) + ", " + bar.detail;
  if (Canvas::width_of(both) + bold * Canvas::width_of(bar.length_text) < right_edge - left_edge) {
    canvas.text({left_edge, y}, "start", both);
  } else {
    y = canvas.paragraph(y, bar.name, Ink::plain, Type::plain);
    canvas.text({left_edge, y}, "start", bar.detail, Ink::pale, Type::small);
  }
  canvas.text({right_edge, y}, "end", bar.length_text, Ink::plain, Type::bold);
  return y;
}

}  // namespace

std::string draw(const LineChart& chart) { return LinePlot(chart).svg(); }

std::string draw(const BarChart& chart) {
  double highest = 0;
  for (const BarChart::Bar& bar : chart.bars) highest = std::max(highest, bar.length.most);
  const double level = level_of(chart.landmark);
  const Scale scale(highest, {level});
  const auto x = [&](double value) { return std::lerp(left_edge, right_edge, scale.share(value)); };
  const bool shows_landmark = chart.landmark && level <= scale.end();

  Canvas canvas;
  double y = draw_title(canvas, chart.title) + 4;
  for (const BarChart::Bar& bar : chart.bars) {
    const auto& [name, detail, ink, length, length_text] = bar;
    y = draw_label(canvas, y, bar);
    canvas.box({left_edge, y + 6}, {x(length.value) - left_edge, 14}, ink, 0.45);
    canvas.whisker({x(length.least), y + 13}, {x(length.most), y + 13}, ink);
    if (shows_landmark) {
      canvas.line({{x(level), y + 3}, {x(level), y + 24}}, Ink::plain, 1.5, landmark_dashes);
    }
    y += 40;
  }
  if (shows_landmark) {
    const bool is_at_left = x(level) < Canvas::width / 2;
    canvas.line({{x(level), y - 13}, {x(level), y + 4}}, Ink::plain, 1.5, landmark_dashes);
    canvas.text({x(level) + (is_at_left ? 5 : -5), y}, is_at_left ? "start" : "end",
                chart.landmark->name);
    y += 24;
  }
  return finish(canvas, y, chart, scale);
}

}  // namespace plywood::bench
