#include "library/benchmark/canvas.hpp"

#include <fmt/format.h>

#include <array>

#include "core/text/text.hpp"
#include "library/page/page.hpp"

namespace plywood::bench {
namespace {

constexpr double letter_width = 7.2;  // in DejaVu Sans, the widest of the usual fonts

/// report.css knows the classes. The series' colours are Okabe and Ito's, which colour-blind
/// readers can tell apart.
std::string attributes_of(Ink ink) {
  constexpr std::array names{"paper", "plain", "pale", "faint", "first", "second", "third"};
  constexpr std::array colours{"#fff",    "#1f2328", "#59636e", "#d8dee4",
                               "#0072b2", "#d55e00", "#009e73"};
  const auto index = static_cast<std::size_t>(ink);
  return fmt::format(R"(class="{}" color="{}")", names.at(index), colours.at(index));
}

/// In letters of the usual width.
double letters_in(std::string_view text) {
  double letters = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80 && byte < 0xc0) continue;  // it continues a character
    letters += byte >= 0xe0 || contains("MWmw@%", c)       ? 1.8
               : is_upper(c) || is_digit(c) || byte > 0x7f ? 1.25
               : contains(" .,:;'()ijlft", c)              ? 0.65
                                                           : 1.1;
  }
  return letters;
}

}  // namespace

std::vector<std::string> wrapped(std::string_view text, double letters) {
  std::vector<std::string> lines(1);
  for (std::string_view word : split(text, " ")) {
    if (!lines.back().empty()) {
      if (letters_in(lines.back()) + 1 + letters_in(word) > letters) {
        lines.emplace_back();
      } else {
        lines.back() += ' ';
      }
    }
    while (!word.empty()) {
      const std::string_view character = first_bytes(word, 1);
      if (letters_in(lines.back()) + letters_in(character) > letters) lines.emplace_back();
      lines.back() += character;
      word.remove_prefix(character.size());
    }
  }
  return lines;
}

double Canvas::width_of(std::string_view text) { return letter_width * letters_in(text); }

void Canvas::text(Point at, std::string_view anchor, std::string_view text, Ink ink, Type type) {
  constexpr std::array types{"", R"( font-weight="bold")", R"( font-size="11")"};
  content_ += fmt::format(
      R"(<text {} fill="currentColor" x="{:.1f}" y="{:.1f}" text-anchor="{}"{}>{}</text>)"
      "\n",
      attributes_of(ink), at.x, at.y, anchor, types.at(static_cast<std::size_t>(type)),
      escape_markup(text));
}

double Canvas::paragraph(double y, std::string_view text, Ink ink, Type type) {
  constexpr double room = width - 2 * margin;
  const double size = type == Type::small ? 11.0 / 13 : 1;
  const double widening = type == Type::bold ? 1.12 : 1;
  for (const std::string& row : wrapped(printable(text), room / letter_width / size / widening)) {
    this->text({margin, y}, "start", row, ink, type);
    y += size * line_height;
  }
  return y;
}

void Canvas::line(const std::vector<Point>& points, Ink ink, double thickness,
                  std::string_view dashes) {
  std::string corners;
  for (const auto& [x, y] : points) corners += fmt::format("{:.1f},{:.1f} ", x, y);
  content_ += fmt::format(
      R"(<polyline {} fill="none" stroke="currentColor" stroke-width="{}" stroke-dasharray="{}" points="{}"/>)"
      "\n",
      attributes_of(ink), thickness, dashes, trim(corners));
}

void Canvas::whisker(Point from, Point to, Ink ink) {
  if (from.x == to.x && from.y == to.y) return;
  const std::string_view cap = from.y == to.y ? "m0,-4v8m0,-4" : "m-3,0h6m-3,0";
  content_ += fmt::format(
      R"(<path {} fill="none" stroke="currentColor" stroke-width="1.5" d="M{:.1f},{:.1f}{}L{:.1f},{:.1f}{}"/>)"
      "\n",
      attributes_of(ink), from.x, from.y, cap, to.x, to.y, cap);
}

void Canvas::box(Point corner, Point size, Ink ink, double opacity) {
  content_ += fmt::format(
      R"(<rect {} fill="currentColor" fill-opacity="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)"
      "\n",
      attributes_of(ink), opacity, corner.x, corner.y, size.x, size.y);
}

void Canvas::mark(Point at, Ink ink, std::string_view hint) {
  const std::string_view outline = ink == Ink::second ? "m-3,-3h6v6h-6z"
                                   : ink == Ink::third
                                       ? "m0,-4.5l4.5,8h-9z"
                                       : "m-3.5,0a3.5,3.5 0 1,0 7,0a3.5,3.5 0 1,0 -7,0";
  content_ +=
      fmt::format(R"(<path {} fill="currentColor" d="M{:.1f},{:.1f}{}"><title>{}</title></path>)"
                  "\n",
                  attributes_of(ink), at.x, at.y, outline, escape_markup(hint));
}

std::string Canvas::svg(std::string_view title, double height) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="chart" width="{0}" height="{1:.0f}" viewBox="0 0 {0} {1:.0f}" role="img" aria-label="{2}" font-family="system-ui, Helvetica, Arial, sans-serif" font-size="13">
<path {3} fill="currentColor" d="M0,0H{0}V{1:.0f}H0z"/>
{4}</svg>
)",
      width, height, escape_markup(title), attributes_of(Ink::paper), content_);
}

}  // namespace plywood::bench
