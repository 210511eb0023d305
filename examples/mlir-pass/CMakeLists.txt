# Builds TosaCheck.so, a pass plugin for mlir-opt. See docs/mlir.md.
cmake_minimum_required(VERSION 3.20)
project(TosaCheck LANGUAGES C CXX)

set(TOSA_HEADERS "${CMAKE_CURRENT_SOURCE_DIR}/../../out/cpp" CACHE PATH "The folder with tosa.h and tosa_mlir.h")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# The hint is Debian's place. Elsewhere, give -DMLIR_DIR=PREFIX/lib/cmake/mlir.
find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22)

# The plugin links nothing: mlir-opt has MLIR's symbols when it loads the plugin.
add_library(TosaCheck MODULE TosaCheck.cpp)
set_target_properties(TosaCheck PROPERTIES PREFIX "" VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(TosaCheck PRIVATE cxx_std_17)
target_include_directories(TosaCheck PRIVATE "${TOSA_HEADERS}")
target_include_directories(TosaCheck SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(TosaCheck PRIVATE -fno-rtti)
endif()
