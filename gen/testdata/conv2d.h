// A legal CONV2D, built anew in each call from views of the caller's numbers, as a compiler's pass would.
#include "tosa.h"

struct Convolution {
  std::int64_t input[4] = {1, 8, 8, 3}, weight[4] = {4, 2, 2, 3}, bias[1] = {4}, output[4] = {1, 7, 7, 4};
  std::int64_t pad[4] = {0, 0, 0, 0}, stride[2] = {1, 1}, dilation[2] = {1, 1};
};

std::size_t countViolations(const tosa::Target &target, const Convolution &c);
