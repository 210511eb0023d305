// A typical caller of the check.
#include "conv2d.h"

std::size_t countViolations(const tosa::Target &target, const Convolution &c) {
  using tosa::DataType;
  const tosa::Value zero = tosa::tensor(DataType::Int8, {1}).withInts({0});
  return tosa::check(target, tosa::Op::Conv2D,
                     {{"input", tosa::tensor(DataType::Int8, c.input)},
                      {"weight", tosa::tensor(DataType::Int8, c.weight)},
                      {"bias", tosa::tensor(DataType::Int32, c.bias)},
                      {"input_zp", zero},
                      {"weight_zp", zero},
                      {"pad", tosa::ints(c.pad)},
                      {"stride", tosa::ints(c.stride)},
                      {"dilation", tosa::ints(c.dilation)},
                      {"acc_type", tosa::AccType::Int32},
                      {"output", tosa::tensor(DataType::Int32, c.output)}})
      .size();
}
