// Prints the nanoseconds of processor time that conv2d.cpp takes to build and check its operation.
#include "conv2d.h"

#include <ctime>

int main() {
  const tosa::Target target = *tosa::parseTarget("TOSA-1.0+INT+8k");
  const Convolution convolution;
  const int rounds = 200000;
  const std::clock_t start = std::clock();
  for (int i = 0; i < rounds; ++i)
    if (countViolations(target, convolution) != 0)
      return 1;
  std::printf("%f\n", 1e9 * double(std::clock() - start) / CLOCKS_PER_SEC / rounds);
}
