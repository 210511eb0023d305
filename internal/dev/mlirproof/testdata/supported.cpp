// A partitioner's use of the glue: a pass that has an error for each TOSA operation that the device cannot run. It asks
// about each by itself, and from the last to the first, so that nothing is known yet of its operands.
#include "tosa_mlir.h"

#include "mlir/IR/Iterators.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

struct Supported : PassWrapper<Supported, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Supported)

  StringRef getArgument() const override { return "supported"; }

  void runOnOperation() override {
    getOperation()->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
      // No other dialect's operation is supported.
      if (acme::npu::glue::isSupported(op) != acme::npu::glue::isTosa(op)) {
        emitError(op->getLoc(), "unsupported");
        signalPassFailure();
      }
    });
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Supported", "", [] { PassRegistration<Supported>(); }};
}
