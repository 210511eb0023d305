// A partitioner's use of a header that was made for a device.
#include "tosa.h"

#include <iostream>

static_assert(tosa::isValid(tosa::backend));

int main() {
  const tosa::Value x = tosa::tensor(tosa::DataType::Int8, {1, 1, 1});
  const tosa::Value values[] = {x, tosa::tensor(tosa::DataType::Int32, {1, 1}), x};
  std::cout << tosa::backendName << '\n' << tosa::toString(tosa::backend) << '\n';
  for (const tosa::Violation &violation : tosa::check(tosa::backend, {tosa::Op::Gather, values}))
    std::cout << tosa::toString(violation) << '\n';
  int supported = 0;
  for (std::size_t op = 0; op < tosa::opCount; ++op)
    supported += tosa::offeredCount(tosa::backend, tosa::Op(op)) > 0;
  std::cout << tosa::offeredCount(tosa::backend, tosa::Op::Matmul) << '\n' << supported << '\n';
}
