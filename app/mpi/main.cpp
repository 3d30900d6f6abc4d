#include "app/command_line.hpp"
#include "app/mpi/mpi_cluster.hpp"

int main(int argc, char** argv) {
  plywood::app::MpiCluster cluster(argc, argv);
  const int status = plywood::app::run_command_line({argv + 1, argv + argc}, &cluster);
  cluster.end(status);
  return status;
}
