// A quantized convolution with a ReLU, whose scores then go through a sigmoid in floating point.
func.func @main(%image: tensor<1x9x9x3xi8>) -> tensor<1x32xf32> {
  %weights = "tosa.const"() <{values = dense<1> : tensor<2x3x3x3xi8>}> : () -> tensor<2x3x3x3xi8>
  %bias = "tosa.const"() <{values = dense<[5, -5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %zero8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<35> : tensor<1xi8>}> : () -> tensor<1xi8>
  %flat = tosa.const_shape {values = dense<[1, 32]> : tensor<2xindex>} : () -> !tosa.shape<2>

  %sums = tosa.conv2d %image, %weights, %bias, %zero8, %zero8
      {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
      : (tensor<1x9x9x3xi8>, tensor<2x3x3x3xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4x2xi32>
  %scaled = tosa.rescale %sums, %multiplier, %shift, %zero32, %zero8
      {rounding_mode = DOUBLE_ROUND, scale32 = true, per_channel = false,
       input_unsigned = false, output_unsigned = false}
      : (tensor<1x4x4x2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x4x4x2xi8>
  %relu = tosa.clamp %scaled {min_val = 0 : i8, max_val = 127 : i8} : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi8>
  %row = tosa.reshape %relu, %flat : (tensor<1x4x4x2xi8>, !tosa.shape<2>) -> tensor<1x32xi8>
  %real = tosa.cast %row : (tensor<1x32xi8>) -> tensor<1x32xf32>
  %scores = tosa.sigmoid %real : (tensor<1x32xf32>) -> tensor<1x32xf32>
  return %scores : tensor<1x32xf32>
}
