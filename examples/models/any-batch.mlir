// A batch of any size, as a converter leaves it before shapes are inferred.
func.func @main(%image: tensor<?x224x224x3xf32>) -> tensor<*xf32> {
  %pooled = tosa.max_pool2d %image {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<?x224x224x3xf32>) -> tensor<*xf32> loc("stem/pool")
  %bias = "tosa.const"() <{values = dense<[[[[0.5, 0.25, 0.125]]]]> : tensor<1x1x1x3xf32>}> : () -> tensor<1x1x1x3xf32>
  %shifted = tosa.add %pooled, %bias : (tensor<*xf32>, tensor<1x1x1x3xf32>) -> tensor<*xf32> loc("stem/bias")
  %grey = tosa.reduce_sum %shifted {axis = 3 : i32} : (tensor<*xf32>) -> tensor<*xf32> loc("stem/grey")
  return %grey : tensor<*xf32>
}
