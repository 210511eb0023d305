// mlir-opt for the TOSA dialect, with our table and sections in place of those in MLIR's library. The name by which it
// is run chooses one of the tables.
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TargetEnv.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/IR/TosaProfileCompliance.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/Path.h"

static llvm::StringRef table;

TosaProfileCompliance::TosaProfileCompliance() {
#define GET_TYPE_INFOS
#include "TosaSpec.h.inc"
#include "tables.inc"
}

namespace ours {
#define GET_MIN_VERSIONS
#define GET_LEVELS
#include "TosaSpec.h.inc"

struct Compliance {
#define GET_COOPERATIVE_PROFILES
#include "TosaSpec.h.inc"
};
} // namespace ours

// The library's copy has MLIR's own getMinVersion compiled into it. The pass calls this one instead.
FailureOr<TargetEnv> TargetEnv::createTargetEnvFromAttr(TargetEnvAttr target, Location location) {
  const TosaSpecificationVersion version(target.getSpecificationVersion());
  auto isOldEnough = [&](auto part) { return version.isBackwardsCompatibleWith(ours::getMinVersion(part)); };
  if (!isOldEnough(target.getLevel()) || !llvm::all_of(target.getProfiles(), isOldEnough) ||
      !llvm::all_of(target.getExtensions(), isOldEnough))
    return emitError(location, "a part of the target is newer than its version");
  return TargetEnv(target.getSpecificationVersion(), target.getLevel(), target.getProfiles(), target.getExtensions());
}

// The pass has the levels and the cooperative profiles compiled into it, where no linker can replace them. So these
// are compared with MLIR's, value by value.
static void compareSections() {
  auto say = [](llvm::StringRef section, llvm::StringRef name, bool isSame) {
    llvm::outs() << section << " " << name << (isSame ? " same\n" : " differs\n");
  };
  auto compareVersions = [&](auto value) {
    say("version", stringifyEnum(value),
        stringifyVersion(ours::getMinVersion(value)) == stringifyVersion(mlir::tosa::getMinVersion(value)));
  };
  TosaProfileCompliance stock;
  for (unsigned i = 0; i <= getMaxEnumValForExtension(); ++i) {
    auto a = ours::Compliance().getCooperativeProfiles(Extension(i));
    auto b = stock.getCooperativeProfiles(Extension(i));
    say("profiles", stringifyEnum(Extension(i)), std::is_permutation(a.begin(), a.end(), b.begin(), b.end()));
    compareVersions(Extension(i));
  }
  for (unsigned i = 0; i <= getMaxEnumValForProfile(); ++i)
    compareVersions(Profile(i));
  for (unsigned i = 0; i <= getMaxEnumValForLevel(); ++i)
    compareVersions(Level(i));
  say("maxima", "8k", TosaLevel(ours::TOSA_LEVEL_EIGHTK).operator==(mlir::tosa::TOSA_LEVEL_EIGHTK));
  say("maxima", "none", TosaLevel(ours::TOSA_LEVEL_NONE).operator==(mlir::tosa::TOSA_LEVEL_NONE));
}

int main(int argc, char **argv) {
  table = llvm::sys::path::filename(argv[0]);
  if (table == "compare-sections") {
    compareSections();
    return 0;
  }
  mlir::DialectRegistry dialects;
  dialects.insert<mlir::func::FuncDialect, TosaDialect>();
  registerTosaPasses();
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "TOSA validator", dialects));
}
