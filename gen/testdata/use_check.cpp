// What a caller of the check relies on, beyond the interpreter's verdicts. It is linked with conv2d.cpp.
#include "conv2d.h"

#include <array>

using tosa::DataType;
using tosa::Op;

static int failures = 0;

static void expect(const std::string &got, const std::string &want) {
  if (got != want) {
    std::fprintf(stderr, " got %s\nwant %s\n", got.c_str(), want.c_str());
    ++failures;
  }
}

template <typename T> std::string lines(const std::vector<T> &all) {
  std::string text;
  for (const T &item : all)
    text += (text.empty() ? "" : "\n") + tosa::toString(item);
  return text;
}

// Has what llvm::ArrayRef has.
struct Borrowed {
  const std::vector<std::int64_t> *owner;
  const std::int64_t *data() const { return owner->data(); }
  std::size_t size() const { return owner->size(); }
};

constexpr tosa::Target integer = *tosa::parseTarget("TOSA-1.0+INT+8k");
constexpr tosa::Value four = tosa::tensor(DataType::Int32, {4});

static_assert(tosa::parseDataType("f8E4M3FN") == DataType::FP8E4M3);
static_assert(tosa::parseDataType(" Float16 ") == DataType::FP16);
static_assert(tosa::parseDataType("int8_t") == DataType::Int8 && !tosa::parseDataType("uint8"));
static_assert(!tosa::parseDataType("t") && !tosa::parseDataType("") && !tosa::parseDataType("f16tt"));
static_assert(!std::is_constructible_v<tosa::View<tosa::Value>, tosa::Value (&&)[2]>);

[[gnu::noinline]] static tosa::Value writtenOut(int last) {
  return tosa::tensor(DataType::Int32, {std::size_t(2), tosa::unknown, last});
}

static void dimensions() {
  const tosa::Value a = writtenOut(3), b = writtenOut(5);
  expect(lines(tosa::check(integer, Op::Abs, {a, a})), "");
  expect(std::to_string(tosa::check(integer, Op::Abs, {a, b}).size()), "1");

  // A view sees what happens to the caller's numbers later.
  std::vector<std::int64_t> vector{4};
  std::array<std::int64_t, 1> array{4};
  const tosa::Value views[] = {
      tosa::tensor(DataType::Int32, vector),
      tosa::tensor(DataType::Int32, Borrowed{&vector}),
      tosa::tensor(DataType::Int32, {vector.data(), 1}),
      tosa::tensor(DataType::Int32, array),
  };
  for (std::int64_t size : {4, 5}) {
    vector[0] = array[0] = size;
    for (const tosa::Value &view : views)
      expect(tosa::isLegal(integer, Op::Abs, {four, view}) ? "legal" : "illegal", size == 4 ? "legal" : "illegal");
  }
}

static void attributes() {
  const tosa::Value x = tosa::tensor(DataType::Int8, {4}), index = tosa::tensor(DataType::Int32, {});
  const tosa::NamedValue mode{"nan_mode", tosa::NaNPropagationMode::Ignore};
  for (int axis : {0, 1}) {
    const auto found =
        tosa::check(integer, Op::Argmax, {{"input", x}, {"axis", tosa::ints(axis)}, mode, {"output", index}});
    expect(found.empty() ? "legal" : "illegal", axis == 0 ? "legal" : "illegal");
  }
  const tosa::Value bound = tosa::scalar(DataType::Int8);
  expect(lines(tosa::check(integer, Op::Clamp, {x, bound.withInts(0), bound.withInts(127), tosa::opaque(), x})), "");
  expect(lines(tosa::check(integer, Op::ArithmeticRightShift, {x, x, tosa::ints(true), x})), "");
  expect(lines(tosa::check(integer, Op::Reshape, {x, tosa::ints({4}), x})), "");
}

static void slips() {
  expect(lines(tosa::check(integer, Op::Abs, {{"input", four}, {"output", four}, {"output", four}})),
         "ABS: arguments: has no argument \"input\"; it has input1, output\nABS output: arguments: is given twice");
  expect(lines(tosa::check(integer, Op::Abs, {{"output", four}})),
         "ABS input1: arguments: is missing; it takes a tensor");
  expect(lines(tosa::check(integer, Op::Abs, {four})),
         "ABS: arguments: got 1 values for the 2 arguments input1, output");
  expect(lines(tosa::check(integer, Op(9999), {four})), "arguments: Op(9999) is no operator");
  const tosa::Value odd = tosa::tensor(DataType(255), {4});
  expect(lines(tosa::check(integer, Op::Abs, {odd, four})),
         "ABS input1: types: (input1=DataType(255), output=i32_t) is offered to no target; "
         "the nearest signature has input1=i32_t");
}

static void targets() {
  tosa::Target target = integer;
  target.level = tosa::Level(99);
  expect(lines(tosa::check(target, Op::Abs, {four, four})),
         "target: the target has a version, profile, extension or level that TOSA " +
             std::string(tosa::specRelease) + " lacks");
  target = {tosa::Version::V1_0, tosa::Profile::FP, tosa::Extension::Int16, tosa::Level::None};
  expect(lines(tosa::check(target, Op::Abs, {four, four})).substr(0, 41), "target: the extension int16 requires INT\n");
  target = {tosa::Version::V1_0, {}, {}, tosa::Level::None};
  expect(tosa::toString(tosa::check(target, Op::Abs, {four, four}).at(0)), "target: a target requires INT or FP");
}

static void smallest() {
  const tosa::Value half = tosa::tensor(DataType::BF16, {4});
  const tosa::Value sum[] = {four, four, four}, wrong[] = {four, half};
  const std::vector<tosa::NamedValue> power = {{"input1", half}, {"output", half}};
  std::vector<tosa::Operation> model = { {Op::Add, sum} };
  expect(lines(tosa::smallestTargets(model).targets), "TOSA-1.0+INT+8k\nTOSA-1.0+FP+8k");
  model.emplace_back(Op::Exp, power);
  expect(lines(tosa::smallestTargets(model).targets), "TOSA-1.0+FP+bf16+8k");
  model.emplace_back(Op::CLZ, wrong);
  const tosa::Smallest none = tosa::smallestTargets(model);
  expect(lines(none.targets) + lines(none.violations),
         "target: no target allows all of the operations\n"
         "operation 3: CLZ output: types: (input1=i32_t, output=bf16_t) is offered to no target; "
         "the nearest signature has output=i32_t");
}

int main() {
  Convolution convolution;
  expect(std::to_string(countViolations(integer, convolution)), "0");
  convolution.output[1] = 8;
  expect(std::to_string(countViolations(integer, convolution)), "1");
  dimensions();
  attributes();
  slips();
  targets();
  smallest();
  return failures;
}
