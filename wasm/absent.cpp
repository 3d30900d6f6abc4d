// What a browser does not have, in place of the sources that need it: a machine to ask about, other
// programs, files, and the libraries zlib, libarchive and Fathom. No call of the board names a file
// or a program, so only a compressed file of games ever reaches one of the refusals.
#include "core/text/bytes.hpp"
#include "games/chess/syzygy.hpp"
#include "library/io/unpacking.hpp"
#include "library/uci/client.hpp"
#include "parallel/machine/system_limits.hpp"
#include "parallel/machine/topology.hpp"

namespace plywood {
namespace {

[[noreturn]] void refuse_in_browser() { throw UsageError("this needs the program, not a browser"); }

[[noreturn]] void refuse_to_unpack() {
  throw BadCompression("it is compressed; unpack it first, or drop it on plywood serve");
}

}  // namespace

int usable_cpus() { return 1; }
std::uint64_t usable_memory_bytes() { return std::uint64_t{1} << 30; }
bool is_address_space_limited() { return false; }

Topology::Topology(const std::string& /*synthetic*/) { refuse_in_browser(); }
bool Topology::bind_this_thread_to_node(int /*numa_node*/) const { refuse_in_browser(); }
int Machine::count(int Cpu::* /*field*/) const { refuse_in_browser(); }

std::uint32_t crc32_of(std::string_view /*bytes*/, std::uint32_t /*so_far*/) {
  refuse_in_browser();
}

ByteStream unpack_gzip(ByteStream /*packed*/) { refuse_to_unpack(); }
ByteStream unpack_other(ByteStream /*packed*/) { refuse_to_unpack(); }
Members members_of(ByteStream /*archive*/) { refuse_to_unpack(); }

namespace chess {

Tablebase::Tablebase(const std::string& /*folders*/) { refuse_in_browser(); }
Tablebase::~Tablebase() = default;
std::optional<Outcome> Tablebase::outcome(const Position& /*position*/) const { return {}; }
std::vector<TablebaseMove> Tablebase::moves(const Position& /*position*/) const { return {}; }

}  // namespace chess

ChildProcess::Pipe::~Pipe() = default;
ChildProcess::~ChildProcess() = default;
uci::Client::~Client() = default;

uci::EnginePool::EnginePool(OtherEngine /*command*/, const Engine& /*engine*/,
                            const AbortFlag* /*stop*/) {
  refuse_in_browser();
}

Analysis uci::EnginePool::analyze(const Problem& /*problem*/, const AnalysisRequest& /*request*/) {
  refuse_in_browser();
}

}  // namespace plywood
