// A plugin for mlir-opt with the pass tosa-check, which reports every violation of the TOSA specification.
#include "tosa_mlir.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"

#include <map>

namespace {

class TosaCheck : public mlir::PassWrapper<TosaCheck, mlir::OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TosaCheck)

  TosaCheck() = default;
  TosaCheck(const TosaCheck &other) : PassWrapper(other) {}

  llvm::StringRef getArgument() const override { return "tosa-check"; }
  llvm::StringRef getDescription() const override { return "Report every violation of the TOSA specification"; }

  void runOnOperation() override {
    // Each module can declare a target of its own. One whose target is not valid has no checker.
    std::map<mlir::Operation *, std::optional<tosa::glue::Checker>> checkers;
    getOperation()->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
      if (!tosa::glue::isTosa(op))
        return;
      mlir::Operation *module = op->getParentOfType<mlir::ModuleOp>();
      auto [place, isNew] = checkers.try_emplace(module);
      std::optional<tosa::glue::Checker> &checker = place->second;
      if (isNew)
        if (const std::optional<tosa::Target> target = targetFor(module ? module : op))
          checker.emplace(*target);
      if (checker)
        for (const tosa::Violation &violation : checker->check(op))
          report(op, tosa::toString(violation));
    });
    markAllAnalysesPreserved();
  }

private:
  std::optional<tosa::Target> targetFor(mlir::Operation *module) {
    const std::string text = target_.empty() ? tosa::glue::declaredTarget(module) : target_.getValue();
    if (text.empty())
      return tosa::glue::defaultTarget;
    const std::optional<tosa::Target> target = tosa::parseTarget(text);
    if (!target)
      report(module, text + " is no valid target of TOSA " + std::string(tosa::specRelease));
    return target;
  }

  void report(mlir::Operation *op, const std::string &message) {
    mlir::emitError(op->getLoc(), message);
    signalPassFailure();
  }

  Option<std::string> target_{*this, "target",
                              llvm::cl::desc("Such as TOSA-1.0+INT+8k; by default the module's tosa.target_env")};
};

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "TosaCheck", LLVM_VERSION_STRING, [] { mlir::PassRegistration<TosaCheck>(); }};
}
