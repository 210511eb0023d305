// Prints how many times as long it takes to infer the output of conv2d.cpp's operation as to check that operation.
#include "conv2d.h"

#include <ctime>

[[gnu::noinline]] static bool infersItsOutput(const tosa::Target &target, const Convolution &c) {
  using tosa::DataType;
  const tosa::Value zero = tosa::tensor(DataType::Int8, {1}).withInts({0});
  const tosa::Inferred inferred = tosa::infer(target, tosa::Op::Conv2D,
                                              {{"input", tosa::tensor(DataType::Int8, c.input)},
                                               {"weight", tosa::tensor(DataType::Int8, c.weight)},
                                               {"bias", tosa::tensor(DataType::Int32, c.bias)},
                                               {"input_zp", zero},
                                               {"weight_zp", zero},
                                               {"pad", tosa::ints(c.pad)},
                                               {"stride", tosa::ints(c.stride)},
                                               {"dilation", tosa::ints(c.dilation)},
                                               {"acc_type", tosa::AccType::Int32}});
  return inferred.violations.empty() && inferred[0].dimensions[1] == c.output[1];
}

int main() {
  const tosa::Target target = *tosa::parseTarget("TOSA-1.0+INT+8k");
  const Convolution convolution;
  const int turns = 10, rounds = 20000;
  std::clock_t checking = 0, inferring = 0;
  for (int turn = 0; turn < turns; ++turn) {
    const std::clock_t start = std::clock();
    for (int i = 0; i < rounds; ++i)
      if (countViolations(target, convolution) != 0)
        return 1;
    const std::clock_t middle = std::clock();
    for (int i = 0; i < rounds; ++i)
      if (!infersItsOutput(target, convolution))
        return 1;
    checking += middle - start;
    inferring += std::clock() - middle;
  }
  std::printf("%f\n", double(inferring) / double(checking));
}
