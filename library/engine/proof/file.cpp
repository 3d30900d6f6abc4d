#include "library/engine/proof/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "core/text/bytes.hpp"
#include "core/text/text.hpp"

namespace plywood::proof {
namespace {

constexpr std::string_view format_name = "plywood proof ";
constexpr std::string_view format_version = "1";

std::string game_line(const BuiltInGame& game) {
  const GameProperties& is = game.properties();
  std::string line = "game " + game.options().name;
  if (!is.size.empty()) line += " size=" + is.size;
  if (!is.rules.empty()) line += " rules=" + is.rules;
  if (is.moves_are_columns) line += fmt::format(" inarow={}", is.in_a_row);
  return game.options().zero_based ? line + " zero_based=1" : line;
}

std::string bounds_text(Bounds bounds) {
  return (bounds.lower == unbounded.lower ? "" : std::to_string(bounds.lower)) + ".." +
         (bounds.upper == unbounded.upper ? "" : std::to_string(bounds.upper));
}

std::string text_of(Tree& tree) {
  std::string text = fmt::format("{}{}\n{}\n", format_name, format_version, game_line(tree.game()));
  std::unordered_map<const Node*, std::size_t> line_of;
  visit_splits_below(*tree.root(), [&](Node& node) {
    node.back_up();
    text += fmt::format("{}\t{}\t{}\t{}", node.position, bounds_text(node.bounds()),
                        bounds_text(node.by_solver), node.nodes);
    for (const auto& [move, child, surcharge] : node.edges) {
      text += child->edges.empty()
                  ? fmt::format("\t{} {} {}", move, bounds_text(child->by_solver), child->nodes)
                  : fmt::format("\t{} @{}", move, line_of.at(child.get()));
    }
    text += '\n';
    line_of.emplace(&node, line_of.size() + 3);
  });
  return text + fmt::format("end {:08x}\n", crc32_of(text));
}

Bounds read_bounds(std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto side = [&](std::string_view number, Score none) {
    const auto score = number.empty() ? none : to_integer(number);
    if (!score || *score < unbounded.lower || *score > unbounded.upper)
      throw InputError(quote(text) + " is not a range of scores");
    return *score;
  };
  if (dots == std::string_view::npos) throw InputError(quote(text) + " is not a range of scores");
  return {side(text.substr(0, dots), unbounded.lower),
          side(text.substr(dots + 2), unbounded.upper)};
}

std::uint64_t read_nodes(std::string_view text) {
  if (const auto nodes = to_integer<std::uint64_t>(text)) return *nodes;
  throw InputError(quote(text) + " is not a count of nodes");
}

/// The tree finds transpositions and works out bounds for itself, so it takes only the solvers'
/// claims from a line. What else the line says is for `verify`.
NodePointer read_split(Tree& tree, std::string_view line) {
  const auto fields = split(line, "\t");
  if (fields.size() < 5) throw InputError("this is not a position with its moves");
  const Position position(tree.game(), fields[0], TextForm::bare);
  const NodePointer node = tree.node_of(position);
  std::vector<std::string> missing = position.legal_moves();
  std::vector<Edge> edges;
  for (std::string_view field : std::span(fields).subspan(4)) {
    std::string move(take_word(field));
    if (std::erase(missing, move) == 0) throw InputError(quote(move) + " is not a further move");
    NodePointer child = tree.node_of(position.after(move));
    if (const std::string_view claim = take_word(field); !claim.starts_with('@')) {
      child->by_solver = child->by_solver & read_bounds(claim);
      child->nodes = read_nodes(trim(field));
    }
    edges.push_back({std::move(move), std::move(child)});
  }
  node->position = position.text();
  node->by_solver = node->by_solver & read_bounds(fields[2]);
  node->nodes = read_nodes(fields[3]);
  node->edges = std::move(edges);
  node->has_all_moves = missing.empty();
  node->back_up();
  return node;
}

/// Throws InputError unless they are a whole proof file of this game.
void check_frame(std::span<const std::string_view> lines, const BuiltInGame& game) {
  if (!lines[0].starts_with(format_name)) throw InputError("this is not a proof file");
  if (const auto version = lines[0].substr(format_name.size()); version != format_version) {
    throw InputError("its format has the unknown version " + quote(version));
  }
  std::uint32_t checksum = 0;
  for (const std::string_view line : lines.first(lines.size() - 1)) {
    checksum = crc32_of("\n", crc32_of(line, checksum));
  }
  if (lines.size() < 4 || lines.back() != fmt::format("end {:08x}", checksum)) {
    throw InputError("the file is cut short or has been changed");
  }
  if (lines[1] != game_line(game)) {
    throw InputError(fmt::format("it is a proof for {}, and not for {}", quote(lines[1]),
                                 quote(game_line(game))));
  }
}

}  // namespace

/// A run that saves puts a new file in the old one's place, so a lock counts only if the name still
/// leads to the file that it is on. NFS locks only a file that is open for writing.
ProofFile::ProofFile(const std::string& name) : name_(name) {
  const auto refuse = [&](const std::string& cause) {
    throw UsageError(fmt::format("`proof`: {}: {}", printable(name), cause));
  };
  struct stat held{};
  struct stat named{};
  do {
    const int descriptor = open(name.c_str(), O_RDWR | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0666);
    if (descriptor < 0) refuse(std::generic_category().message(errno));
    locked_.reset(fdopen(descriptor, "r"));
    if (fstat(descriptor, &held) != 0 || !S_ISREG(held.st_mode)) refuse("this is not a plain file");
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
      refuse(errno == EWOULDBLOCK
                 ? "another run is working on it"
                 : "it cannot be locked: " + std::generic_category().message(errno));
    }
  } while (stat(name.c_str(), &named) != 0 || named.st_ino != held.st_ino);
  path_ = std::filesystem::canonical(name);
}

void ProofFile::load(Tree& tree) const {
  std::string place = printable(name_);
  try {
    const std::string text = read_whole_file(path_);
    if (text.empty()) return;
    const auto lines =
        split(std::string_view(text).substr(text.starts_with("\ufeff") ? 3 : 0), "\r\n");
    if (lines.empty()) throw InputError("this is not a proof file");
    check_frame(lines, tree.game());
    const std::string_view root = split(lines[lines.size() - 2], "\t").at(0);
    if (Position(tree.game(), root, TextForm::bare) != tree.position_of(*tree.root())) {
      throw InputError("it is a proof of another position, " + quote(root));
    }
    std::vector<NodePointer> awaiting_parents;
    for (std::size_t index = 2; index + 1 < lines.size(); ++index) {
      place = fmt::format("{}:{}", printable(name_), index + 1);
      awaiting_parents.push_back(read_split(tree, lines[index]));
    }
  } catch (const InputError& error) {
    throw UsageError(fmt::format("`proof`: {}: {}", place, error.what()));
  }
}

void ProofFile::save(Tree& tree) {
  const std::string text = text_of(tree);
  const auto draft = path_.parent_path() / fmt::format(".{}.saving", path_.filename().string());
  unlink(draft.c_str());  // a killed run may have left one
  Handle file(std::fopen(draft.c_str(), "wxe"));
  struct stat old{};
  const bool is_saved = file && flock(fileno(file.get()), LOCK_EX | LOCK_NB) == 0 &&
                        fstat(fileno(locked_.get()), &old) == 0 &&
                        fchmod(fileno(file.get()), old.st_mode) == 0 &&
                        std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
                        std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0 &&
                        std::rename(draft.c_str(), path_.c_str()) == 0;
  if (!is_saved) {
    const int cause = errno;
    unlink(draft.c_str());
    throw std::system_error(cause, std::generic_category(), "cannot write " + printable(name_));
  }
  locked_ = std::move(file);
}

}  // namespace plywood::proof
