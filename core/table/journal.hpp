// The findings that took the most work, as bytes for the table of another process of this build.
#pragma once

#include <string>
#include <string_view>

#include "core/table/proof_table.hpp"

namespace plywood {

struct Journal {
  template <class Key>
  void note(Key key, Finding finding) {
    if (finding.effort() < least_effort) return;
    bytes.append(reinterpret_cast<const char*>(&key), sizeof key);
    bytes.append(reinterpret_cast<const char*>(&finding), sizeof finding);
  }

  /// `bytes` are those of any number of journals, one after another.
  template <class Key>
  static void replay(std::string_view bytes, ProofTable<Key>& table) {
    constexpr std::size_t size = sizeof(Key) + sizeof(Finding);
    constexpr std::size_t lead = 16 * size;
    for (std::size_t at = 0; at + size <= bytes.size(); at += size) {
      if (at + lead + size <= bytes.size()) table.prefetch(read<Key>(bytes, at + lead));
      const auto key = read<Key>(bytes, at);
      const auto finding = read<Finding>(bytes, at + sizeof key);
      finding.is_notable() ? table.store(key, finding) : table.squeeze_in(key, finding);
    }
  }

  template <class Part>
  static Part read(std::string_view bytes, std::size_t at) {
    Part part{};
    bytes.copy(reinterpret_cast<char*>(&part), sizeof part, at);
    return part;
  }

  int least_effort = 0;
  std::string bytes{};
};

}  // namespace plywood
