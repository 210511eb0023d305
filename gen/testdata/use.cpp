// A typical user of the header for the built-in specification.
#include "tosa.h"

using tosa::DataType;

constexpr tosa::Target integer = *tosa::parseTarget("TOSA-1.0+INT+8k");
static_assert(tosa::allows(integer, tosa::Op::Transpose, {DataType::Int16, DataType::Int16}));
static_assert(!tosa::allows(integer, tosa::Op::Transpose, {DataType::FP16, DataType::FP16}));
static_assert(!tosa::allows(integer, tosa::Op::Custom, {DataType::Int8}));
static_assert(tosa::allows(integer, tosa::Op::Custom, {}));
static_assert(!tosa::allows({tosa::Version::V1_0, tosa::Profile::FP, tosa::Extension::Int16}, tosa::Op::Custom, {}));
static_assert(tosa::requirements(tosa::Op::Abs, {DataType::BF16, DataType::BF16})[0].extensions == tosa::Extension::BF16);
static_assert(tosa::maximum(integer.level, tosa::Maximum::Rank) == 6);
static_assert(tosa::arguments(tosa::Op::Conv2D)[1].name == "weight" && tosa::typedArguments(tosa::Op::Conv2D)[5] == "acc_type");
static_assert(tosa::parseResizeMode("bilinear") == tosa::ResizeMode::Bilinear && tosa::name(tosa::BlockSize::B32) == "BLOCK_SIZE_32");
static_assert(tosa::name(tosa::Op(9999)).empty() && !tosa::parseTarget("") && !tosa::parseOp(""));

bool allowed(std::string_view target, std::string_view op, tosa::Span<DataType> types) {
  std::optional<tosa::Target> t = tosa::parseTarget(target);
  std::optional<tosa::Op> o = tosa::parseOp(op);
  return t && o && !tosa::arguments(*o).empty() && tosa::allows(*t, *o, types);
}
