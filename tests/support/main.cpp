#include <gtest/gtest.h>

#include "parallel/runtime.hpp"

int main(int argc, char** argv) {
  const plywood::Runtime runtime(16);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
