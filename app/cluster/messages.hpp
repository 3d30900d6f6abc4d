// Items and records as bytes, to travel between the processes of one build.
#pragma once

#include <string>

#include "app/commands/record_writer.hpp"

namespace plywood::app {

std::string pack(const Layout& layout);
std::string pack(const Item& item);
std::string pack(const Finished& record);

Layout unpack_layout(const std::string& bytes);
Item unpack_item(const std::string& bytes);
Finished unpack_finished(const std::string& bytes);

}  // namespace plywood::app
