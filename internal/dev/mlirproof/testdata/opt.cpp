// mlir-opt for the TOSA dialect, with our table in place of the one in MLIR's library.
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TargetEnv.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/IR/TosaProfileCompliance.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

template <typename Type> static TypeInfo of(uint32_t bits) { return {Type::getTypeID(), bits}; }

TosaProfileCompliance::TosaProfileCompliance() {
  auto integer = of<mlir::IntegerType>;
  [[maybe_unused]] const TypeInfo boolT = integer(1), i4T = integer(4), i8T = integer(8), i16T = integer(16),
      i32T = integer(32), i48T = integer(48), i64T = integer(64), mxint8T = of<mxint8Type>(8),
      fp4e2m1T = of<mlir::Float4E2M1FNType>(4), fp6e2m3T = of<mlir::Float6E2M3FNType>(6),
      fp6e3m2T = of<mlir::Float6E3M2FNType>(6), fp8e4m3T = of<mlir::Float8E4M3FNType>(8),
      fp8e5m2T = of<mlir::Float8E5M2Type>(8), fp8ue8m0T = of<mlir::Float8E8M0FNUType>(8),
      bf16T = of<mlir::BFloat16Type>(16), fp16T = of<mlir::Float16Type>(16), fp32T = of<mlir::Float32Type>(32);
#include "table.h.inc"
}

int main(int argc, char **argv) {
  mlir::DialectRegistry dialects;
  dialects.insert<mlir::func::FuncDialect, TosaDialect>();
  registerTosaPasses();
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "TOSA validator", dialects));
}
