// Line and bar charts, as SVG.
#pragma once

#include <map>
#include <optional>

#include "library/benchmark/canvas.hpp"

namespace plywood::bench {

/// A value, and the ends of its whisker.
struct Measured {
  double value = 0;
  double least = value;
  double most = value;
};

/// A level to compare with. One far above the data would flatten them, so it gets a gauge of its
/// own below them.
struct Landmark {
  std::string name;
  double level;
  double reached;
  std::string caption;
};

struct LineChart {
  struct Series {
    std::string name;
    Ink ink = Ink::first;
    std::map<int, Measured> points{};
  };

  /// A line that rises by `slope` for each thread, until it runs out of CPUs.
  struct Ideal {
    double slope;
    int cpus;
  };

  std::string name{};  ///< of its file
  std::string title{};
  std::string note{};
  std::string x_name{};
  std::vector<Series> series{};  ///< earlier ones are drawn over later ones
  std::optional<Ideal> ideal{};
  std::optional<Measured> band{};
  bool is_ratio = false;
  std::optional<Landmark> landmark{};
};

struct BarChart {
  struct Bar {
    std::string name;
    std::string detail;
    Ink ink;
    Measured length;
    std::string length_text;
  };

  std::string name;  ///< of its file
  std::string title;
  std::string note;
  std::vector<Bar> bars{};
  std::optional<Landmark> landmark{};
};

std::string draw(const LineChart& chart);
std::string draw(const BarChart& chart);

}  // namespace plywood::bench
