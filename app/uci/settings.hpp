// UCI's options.
#pragma once

#include "library/plywood/front_end.hpp"

namespace plywood::app::uci {

struct Settings {
  static constexpr std::size_t usual_table_bytes = 16 * mebibyte;

  GameOptions game{};
  EngineOptions engine{.algorithm = Algorithm::lazy_smp,
                       .threads = 1,
                       .table_bytes = usual_table_bytes,
                       .binds_threads = true};
  std::size_t lines = 1;
  Seconds overhead{0.01};
  bool own_book = true;
  bool shows_wdl = false;
  std::optional<int> level{};  ///< none for full strength
  std::uint64_t seed = 0;      ///< of its errors; 0 for a fresh one each time
};

/// UCI's `Spelling` of an option, such as `UCI_Chess960`.
std::string as_uci_option(std::string_view keyword, std::string_view value);

/// The `option` lines.
std::string describe_options();

/// Takes the arguments of `setoption`. Throws InputError for an unknown name or a bad value.
void set_option(std::string_view arguments, Settings& settings);

}  // namespace plywood::app::uci
