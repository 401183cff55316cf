// Gives every test program a native cache of its own, away from the user's.
#include <gtest/gtest.h>

#include <cstdlib>

#include "support/support.h"

int main(int argc, char** argv) {
  const spar::testing::TemporaryFolder cache;
  setenv("SPAR_CACHE_DIR", cache.path().c_str(), 1);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
