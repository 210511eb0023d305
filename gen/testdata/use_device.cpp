// Asks the header of the device in TestADevicesHeaderHasOneAnswer.
#include "tosa.h"

using tosa::DataType;
using tosa::Op;

static int failures = 0;

// Each violation's rule and condition must be as wanted, and its message hold some words.
static void expect(const std::vector<tosa::Violation> &violations, const std::string &want, const char *words = "") {
  std::string got, messages;
  for (const tosa::Violation &violation : violations) {
    got.append(name(violation.rule)).append(":").append(violation.condition);
    messages += violation.message;
  }
  if (got != want || messages.find(words) == messages.npos) {
    std::fprintf(stderr, " got %s %s\nwant %s %s\n", got.c_str(), messages.c_str(), want.c_str(), words);
    ++failures;
  }
}

constexpr tosa::Target other = *tosa::parseTarget("TOSA-1.1+INT+FP+bf16");

static_assert(!tosa::allows(other, Op::Add, {DataType::FP32, DataType::FP32, DataType::FP32}));
static_assert(tosa::contentArguments(Op::Add).size() == 1 && tosa::contentArguments(Op::Add)[0] == "input2");

int main() {
  const tosa::Value real = tosa::tensor(DataType::FP32, {1, 2, 2}), whole = tosa::tensor(DataType::Int32, {2});
  const tosa::Value sum[] = {real, real, real};
  const tosa::Operation model[] = {{Op::Add, sum}};
  expect(tosa::check(other, model[0]), "backend:whole");
  failures += tosa::isLegal(other, model[0]) || !tosa::smallestTargets(model).targets.empty();

  // The other target has this type, and the device's own lacks it.
  const tosa::Value half = tosa::tensor(DataType::BF16, {2});
  expect(tosa::check(other, Op::Abs, {half, half}), "backend:", "(on the device's target, TOSA-1.0+INT+FP+fft+8k)");
  expect(tosa::infer(other, Op::Abs, {half, {}}).violations, "backend:");
  // Where the target lacks the types, the device's reason is beside the point.
  expect(tosa::check(tosa::backend, Op::Add, {half, half, half}), "types:");

  expect(tosa::check(tosa::backend, Op::Add, {whole, whole.withInts({1, 99}), whole}), "");
  expect(tosa::check(tosa::backend, Op::Add, {whole, whole.withInts({1, 100}), whole}), "backend:small");

  // A rule whose "if" divides by zero does not apply.
  const tosa::Value three = tosa::tensor(DataType::Int32, {3});
  expect(tosa::check(tosa::backend, Op::Abs, {whole, whole}), "");
  expect(tosa::check(tosa::backend, Op::Abs, {three, three}), "backend:third");

  const tosa::Value no = tosa::ints(false);
  expect(tosa::check(tosa::backend, Op::FFT2D, {real, real, no, {}, real, real}), "");
  expect(tosa::check(tosa::backend, Op::FFT2D, {real, real, no, no, real, real}), "backend:unbound");

  // Four loops over a table would take minutes.
  const std::vector<std::int8_t> entries(256, 1);
  const tosa::Value bytes = tosa::tensor(DataType::Int8, {2}), table = tosa::tensor(DataType::Int8, {256});
  expect(tosa::check(tosa::backend, Op::Table, {bytes, table.withInts(entries), bytes}), "backend:",
         "more rounds than the limit");
  return failures;
}
