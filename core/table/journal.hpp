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
    Key key{};
    Finding finding;
    const auto take = [&](auto& part) {
      bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&part), sizeof part));
    };
    while (bytes.size() >= sizeof key + sizeof finding) {
      take(key);
      take(finding);
      table.store(key, finding);
    }
  }

  int least_effort = 0;
  std::string bytes{};
};

}  // namespace plywood
