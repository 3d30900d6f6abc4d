// SVG that is whole as a file of its own. It has light colours, which a page's style may replace.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace plywood::bench {

/// The last three are for series.
enum class Ink : std::uint8_t { paper, plain, pale, faint, first, second, third };

struct Point {
  double x;
  double y;
};

/// `text` in lines of about so many letters. A word that is longer is broken, and nothing is lost.
std::vector<std::string> wrapped(std::string_view text, double letters);

class Canvas {
 public:
  /// Narrow enough for its text to be read on a phone.
  static constexpr double width = 380;
  static constexpr double margin = 12;
  static constexpr double line_height = 17;

  enum class Type : std::uint8_t { plain, bold, small };

  /// The most that it is likely to take, since the reader's font is unknown.
  static double width_of(std::string_view text);

  /// `at` is on the baseline, at the text's "start", "middle" or "end".
  void text(Point at, std::string_view anchor, std::string_view text, Ink ink = Ink::plain,
            Type type = Type::plain);
  /// Wrapped between the margins. Returns the baseline that would come next.
  double paragraph(double y, std::string_view text, Ink ink, Type type);
  void line(const std::vector<Point>& points, Ink ink, double thickness = 1,
            std::string_view dashes = "none");
  /// With a cap at each end, unless it has no length. It runs along one axis.
  void whisker(Point from, Point to, Ink ink);
  void box(Point corner, Point size, Ink ink, double opacity = 1);
  /// Each series has a shape of its own. A pointer that rests on it shows `hint`.
  void mark(Point at, Ink ink, std::string_view hint);

  std::string svg(std::string_view title, double height) const;

 private:
  std::string content_;
};

}  // namespace plywood::bench
