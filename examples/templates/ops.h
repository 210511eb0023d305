// Written by hand, but for the lines between the markers.
#pragma once

enum class Op {
  kUnknown,
  // tosagen:begin operators
  // tensor
  kArgmax,
  kAvgPool2D,
  kConv2D,
  kConv3D,
  kDepthwiseConv2D,
  kMatmul,
  kMaxPool2D,
  kTransposeConv2D,
  // activation
  kClamp,
  // elementwise-binary
  kAdd,
  kArithmeticRightShift,
  kBitwiseAnd,
  kBitwiseOr,
  kBitwiseXor,
  kIntdiv,
  kLogicalAnd,
  kLogicalLeftShift,
  kLogicalRightShift,
  kLogicalOr,
  kLogicalXor,
  kMaximum,
  kMinimum,
  kMul,
  kSub,
  kTable,
  // elementwise-unary
  kAbs,
  kBitwiseNot,
  kCLZ,
  kLogicalNot,
  kNegate,
  // elementwise-ternary
  kSelect,
  // comparison
  kEqual,
  kGreater,
  kGreaterEqual,
  // reduction
  kReduceAll,
  kReduceAny,
  kReduceMax,
  kReduceMin,
  kReduceSum,
  // data-layout
  kConcat,
  kPad,
  kReshape,
  kReverse,
  kSlice,
  kTile,
  kTranspose,
  // scatter-gather
  kGather,
  kScatter,
  // image
  kResize,
  // type-conversion
  kCast,
  kRescale,
  // data-node
  kConst,
  kIdentity,
  // shape
  kConstShape,
  // tosagen:end operators
  kCount,
};
