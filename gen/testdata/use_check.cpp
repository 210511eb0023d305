// What a caller of the check relies on, beyond the interpreter's verdicts. It is linked with conv2d.cpp.
#include "conv2d.h"

#include <array>
#include <cmath>
#include <numeric>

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

// "legal", or the argument and the condition, or else the rule, of each violation.
static std::string verdict(const std::vector<tosa::Violation> &violations) {
  std::string text;
  for (const tosa::Violation &v : violations)
    text.append(text.empty() ? "" : ", ")
        .append(v.argument)
        .append(":")
        .append(v.condition.empty() ? name(v.rule) : v.condition);
  return violations.empty() ? "legal" : text;
}

template <typename Items> std::string numbers(const Items &items) {
  std::string text;
  for (std::int64_t n : items)
    text += (text.empty() ? "" : " ") + (n == tosa::unknown ? "?" : std::to_string(n));
  return text;
}

static void otherIntegers() {
  std::vector<std::int32_t> vector{4};
  std::array<std::uint16_t, 1> array{4};
  int plain[] = {4};
  long long wide[] = {4};
  const tosa::Value views[] = {
      tosa::tensor(DataType::Int32, vector), tosa::tensor(DataType::Int32, {vector.data(), vector.size()}),
      tosa::tensor(DataType::Int32, array),  tosa::tensor(DataType::Int32, plain),
      tosa::tensor(DataType::Int32, wide),
  };
  for (const tosa::Value &view : views)
    expect(lines(tosa::check(integer, Op::Abs, {four, view})), "");
  wide[0] = plain[0] = vector[0] = array[0] = 5;
  for (const tosa::Value &view : views)
    expect(lines(tosa::check(integer, Op::Abs, {four, view})),
           "ABS output: shape: has the shape [5], but must have that of input1, [4]");
  expect(numbers(tosa::infer(integer, Op::Abs, {views[0], {}})[0].dimensions), "5");
  expect(numbers(tosa::infer(integer, Op::Abs, {tosa::unrankedTensor(DataType::Int32), views[0]})[0].dimensions), "5");

  const std::vector<std::int32_t> vast{1 << 30, 4};
  const tosa::Value large = tosa::tensor(DataType::Int32, vast);
  expect(verdict(tosa::check(integer, Op::Abs, {large, large})), "input1:size, output:size");
}

static void names() {
  const std::string input = "input1";
  const std::vector<tosa::NamedValue> kept = {{input, four}, {std::string_view("output"), four}};
  expect(lines(tosa::check(integer, Op::Abs, kept)), "");
  // In a call, a temporary lives long enough.
  expect(lines(tosa::check(integer, Op::Abs, {{std::string("input1"), four}, {std::string("output"), four}})), "");
}

static void inference() {
  const tosa::Value image = tosa::tensor(DataType::Int8, {tosa::unknown, 8, 8, 3}), two = tosa::ints({2, 2});
  auto pool = [&](const tosa::Value &stride) {
    return tosa::infer(integer, Op::MaxPool2D, {image, two, stride, tosa::ints({0, 0, 0, 0}), tosa::opaque(), {}});
  };
  const tosa::Output pooled = pool(two)[0]; // it outlives what infer() returned
  expect(std::string(name(pooled.type)) + " " + numbers(pooled.dimensions), "i8_t ? 4 4 3");
  expect(lines(tosa::check(integer, Op::Reverse, {pooled.value(), tosa::ints(3), pooled.value()})), "");
  const tosa::Inferred refused = pool(tosa::ints({4, 2}));
  expect(verdict(refused.violations) + " " + numbers(refused[0].dimensions), ":exact-height ? ? 4 3");
  expect(std::to_string(tosa::infer(integer, Op::Abs, {{"input", four}}).size()), "0");

  // There are more dimensions than a Value can copy, and the caller's own stay as they are.
  const tosa::Target any = *tosa::parseTarget("TOSA-1.0+INT");
  const std::vector<std::int64_t> ten{1, 2, 1, 2, 1, 2, 1, 2, 1, 2};
  std::vector<std::int64_t> open(10, tosa::unknown);
  const tosa::Inferred deep =
      tosa::infer(any, Op::Abs, {tosa::tensor(DataType::Int32, ten), tosa::tensor(DataType::None, open)});
  const tosa::Inferred copy = deep;
  expect(numbers(open), "? ? ? ? ? ? ? ? ? ?");
  open.assign(10, 7);
  expect(lines(copy.violations) + numbers(copy[0].dimensions), numbers(ten));

  expect(lines(tosa::infer(integer, Op::Cast, {{"input", four}}).violations),
         "CAST output: types: needs a type; give bool_t, i8_t or i16_t");
  const tosa::Inferred cast =
      tosa::infer(integer, Op::Cast, {{"input", four}, {"output", tosa::unrankedTensor(DataType::Int8)}});
  expect(lines(cast.violations) + numbers(cast[0].dimensions), "4");
}

static std::string contentsOf(Op op) {
  std::string text;
  for (std::string_view argument : tosa::contentArguments(op))
    text.append(text.empty() ? "" : " ").append(argument);
  return text;
}

static_assert(tosa::contentArguments(Op::Abs).empty() && tosa::contentArguments(Op(9999)).empty());

static void contents() {
  expect(contentsOf(Op::Negate), "input1_zp output_zp");
  expect(contentsOf(Op::Conv2D), "input_zp weight_zp pad stride dilation acc_type");
}

// The usual slips of a quantizer. No number is cut to its tensor's type, or to 64 bits, before a rule sees it.
static void numbersThatDoNotFit() {
  const tosa::Value x = tosa::tensor(DataType::Int8, {4}), bound = tosa::scalar(DataType::Int8);
  auto clamp = [&](const tosa::Value &low, const tosa::Value &high) {
    return verdict(tosa::check(integer, Op::Clamp, {x, low, high, tosa::opaque(), x}));
  };
  expect(clamp(bound.withInts(-128), bound.withFloat(127)), "legal");
  expect(clamp(bound.withInts(0), bound.withInts(std::uint8_t(255))), "max_val:bound-fits-type");
  expect(clamp(bound.withFloat(0.5), bound.withFloat(6.5)), "min_val:bound-fits-type, max_val:bound-fits-type");
  expect(clamp(bound.withInts(0), bound.withFloat(1e300)), "max_val:bound-fits-type");

  const tosa::Value one = tosa::tensor(DataType::Int8, {1}), zero = one.withInts(0);
  auto negate = [&](const tosa::Value &point) {
    return verdict(tosa::check(integer, Op::Negate, {x, point, zero, x}));
  };
  const std::vector<std::uint64_t> vast{UINT64_MAX};
  const std::vector<std::uint8_t> unsignedByte{200};
  expect(negate(one.withInts(-128)), "legal");
  for (const tosa::Value &point : {one.withInts(300), one.withInts(UINT64_MAX), one.withInts(std::uint64_t(1) << 63),
                                   one.withInts(vast), one.withInts(unsignedByte), one.withFloat(0.5)})
    expect(negate(point), "input1_zp:zero-point-fits-type");

  auto rescale = [&](const tosa::Numbers &multiplier) {
    const tosa::Value no = tosa::ints(false), scale = tosa::tensor(DataType::Int32, {1}).withInts(multiplier);
    return verdict(tosa::check(integer, Op::Rescale,
                               {x, scale, one.withInts(30), zero, zero, tosa::ints(true),
                                tosa::RoundingMode::SingleRound, no, no, no, x}));
  };
  expect(rescale(INT32_MAX), "legal");
  expect(rescale(1U << 31), "multiplier:multiplier-fits-type");
}

static void constantData() {
  const tosa::Value divisor = four.asConstant();
  expect(verdict(tosa::check(integer, Op::Intdiv, {four, divisor, four})), "legal");
  expect(verdict(tosa::check(integer, Op::Intdiv, {four, divisor.withInts({1, 2, 0, 3}), four})),
         "input2:divisor-is-not-zero");
  expect(verdict(tosa::check(integer, Op::LogicalLeftShift, {four, divisor.withInts({1, 2, 31, 40}), four})),
         "input2:shift-amount");

  const tosa::Target floating = *tosa::parseTarget("TOSA-1.0+FP");
  const tosa::Value real = tosa::tensor(DataType::FP32, {3});
  auto power = [&](const tosa::Value &base) { return verdict(tosa::check(floating, Op::Pow, {base, real, real})); };
  expect(power(real.withFloats({1, 0.5, 2})), "legal");
  expect(power(real.withFloats(std::vector<float>{1, 2, -1})), "input1:base-sign");
  expect(power(real.withFloats({1, INFINITY, 2})), "input1:finite-operands");

  // A short row is compared pair by pair, and a long one is not.
  for (const std::int32_t width : {4, 200000}) {
    std::vector<std::int32_t> indices(2 * std::size_t(width));
    std::iota(indices.begin(), indices.begin() + width, 0);
    std::iota(indices.begin() + width, indices.end(), 0);
    const tosa::Value x = tosa::tensor(DataType::Int8, {2, width, 1});
    const tosa::Value index = tosa::tensor(DataType::Int32, {2, width}).withInts(indices);
    expect(verdict(tosa::check(integer, Op::Scatter, {x, index, x, x})), "legal");
    indices.back() = 1;
    expect(verdict(tosa::check(integer, Op::Scatter, {x, index, x, x})), "indices:distinct-indices");
    expect(verdict(tosa::check(integer, Op::Gather, {x, index, x})), "legal");
    indices.back() = width;
    expect(verdict(tosa::check(integer, Op::Gather, {x, index, x})), "indices:index-range");
  }
}

// These would take minutes if a rule compared each pair.
static void longLists() {
  const std::vector<tosa::Value> inputs(200000, tosa::tensor(DataType::Int8, {tosa::unknown, tosa::unknown}));
  const tosa::NamedValue concat[] = {{"input1", tosa::list(inputs)}, {"axis", tosa::ints(0)}, {"output", inputs[0]}};
  expect(verdict(tosa::check(integer, Op::Concat, concat)), "input1:level");
  expect(verdict(tosa::infer(integer, Op::Concat, {concat[0], concat[1]}).violations), "input1:level");
}

static void graphsAndShapes() {
  const tosa::Target target = *tosa::parseTarget("TOSA-1.1+INT+shape+variable+8k");
  const tosa::Inferred dim = tosa::infer(target, Op::Dim, {{"input1", four}, {"axis", tosa::ints(0)}});
  expect(verdict(dim.violations) + " " + numbers(dim[0].numbers), "legal 4");
  auto variable = [&](const tosa::Numbers &shape, tosa::Var type) {
    return verdict(tosa::check(target, Op::Variable,
                               {{"name", tosa::opaque()}, {"var_shape", tosa::ints(shape)}, {"type", type}}));
  };
  expect(variable({2, 3}, tosa::Var::Int8), "legal");
  expect(variable({1, 1, 1, 1, 1, 1, 1}, tosa::Var::Int8), "var_shape:rank");
  expect(variable({2, 3}, tosa::Var::FP32), "type:types");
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
  otherIntegers();
  names();
  inference();
  contents();
  numbersThatDoNotFit();
  constantData();
  longLists();
  graphsAndShapes();
  return failures;
}
