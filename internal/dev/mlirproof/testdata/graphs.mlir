// Whole graphs for the pass, with the target that each module declares. An "expected-error" marks each violation.

// The declared target counts, and each module has its own.
module {
  module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [int16]>} {
    func.func @f(%x: tensor<1x1x1x1x1x1x2xf32>) {
      // expected-error@+3 {{TANH: types: (input=fp32_t, output=fp32_t) requires FP}}
      // expected-error@+2 {{TANH input: }}
      // expected-error@+1 {{TANH output: }}
      %0 = tosa.tanh %x : (tensor<1x1x1x1x1x1x2xf32>) -> tensor<1x1x1x1x1x1x2xf32>
      return
    }
  }
  module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = none, profiles = [pro_fp], extensions = [int64]>} {
    func.func @f(%x: tensor<1x1x1x1x1x1x2xi64>) {
      %0 = tosa.abs %x : (tensor<1x1x1x1x1x1x2xi64>) -> tensor<1x1x1x1x1x1x2xi64>
      return
    }
  }
}

// -----

// A branch gives a computed value from around it.
func.func @f(%c: tensor<i1>, %x: tensor<3xf32>) {
  // expected-error@+1 {{computed outside}}
  %0 = "tosa.cond_if"(%c) ({
    %1 = "tosa.const"() <{values = dense<1.0> : tensor<3xf32>}> : () -> tensor<3xf32>
    tosa.yield %1 : tensor<3xf32>
  }, {
    tosa.yield %x : tensor<3xf32>
  }) : (tensor<i1>) -> tensor<3xf32>
  return
}

// -----

// A fault behind open dimensions.
func.func @f(%x: tensor<1x8x8x3xf32>, %y: tensor<1x5x4x3xf32>) {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x8x8x3xf32>) -> tensor<?x?x?x?xf32>
  %1 = tosa.abs %0 : (tensor<?x?x?x?xf32>) -> tensor<*xf32>
  // expected-error@+1 {{ADD}}
  %2 = tosa.add %1, %y : (tensor<*xf32>, tensor<1x5x4x3xf32>) -> tensor<*xf32>
  return
}

// -----

// A shape that is computed.
func.func @f(%x: tensor<2x6xf32>) {
  %rows = tosa.dim %x {axis = 0 : i32} : (tensor<2x6xf32>) -> !tosa.shape<1>
  %five = tosa.const_shape {values = dense<5> : tensor<1xindex>} : () -> !tosa.shape<1>
  %six = tosa.dim %x {axis = 1 : i32} : (tensor<2x6xf32>) -> !tosa.shape<1>
  %good = tosa.concat_shape %six, %rows : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %bad = tosa.concat_shape %five, %rows : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.reshape %x, %good : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  // expected-error@+1 {{RESHAPE}}
  %1 = tosa.reshape %x, %bad : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

// Shapes go into a branch, and come out of it.
func.func @f(%c: tensor<i1>, %x: tensor<3xf32>) {
  %open = tosa.abs %x : (tensor<3xf32>) -> tensor<?xf32>
  %0 = "tosa.cond_if"(%c, %open) ({
  ^bb0(%a: tensor<?xf32>):
    %four = "tosa.const"() <{values = dense<1.0> : tensor<4xf32>}> : () -> tensor<4xf32>
    // expected-error@+1 {{SUB}}
    %unused = tosa.sub %a, %four : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
    tosa.yield %a : tensor<?xf32>
  }, {
  ^bb0(%a: tensor<?xf32>):
    tosa.yield %a : tensor<?xf32>
  }) : (tensor<i1>, tensor<?xf32>) -> tensor<?xf32>
  %two = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  // expected-error@+1 {{ADD}}
  %1 = tosa.add %0, %two : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

// Of a loop that may change a shape, only what it passes on untouched is known.
func.func @f(%x: tensor<3xf32>, %two: tensor<2xf32>) {
  %open = tosa.abs %x : (tensor<3xf32>) -> tensor<?xf32>
  %0:2 = "tosa.while_loop"(%open, %open) ({
  ^bb0(%a: tensor<?xf32>, %b: tensor<?xf32>):
    %no = "tosa.const"() <{values = dense<false> : tensor<i1>}> : () -> tensor<i1>
    tosa.yield %no : tensor<i1>
  }, {
  ^bb0(%a: tensor<?xf32>, %b: tensor<?xf32>):
    %other = tosa.custom %a {operator_name = "o", domain_name = "d", implementation_attrs = ""} : (tensor<?xf32>) -> tensor<?xf32>
    tosa.yield %other, %b : tensor<?xf32>, tensor<?xf32>
  }) : (tensor<?xf32>, tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  %1 = tosa.add %0#0, %two : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  // expected-error@+1 {{SUB}}
  %2 = tosa.sub %0#1, %two : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

// A branch takes a computed value from around it.
func.func @f(%c: tensor<i1>, %x: tensor<3xf32>) {
  "tosa.cond_if"(%c) ({
    // expected-error@+1 {{computed outside}}
    %1 = tosa.abs %x : (tensor<3xf32>) -> tensor<3xf32>
    "tosa.yield"() : () -> ()
  }, {
    "tosa.yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  return
}

// -----

// Constants of another dialect, and in a resource, are read. Helpers and other dialects are passed over.
func.func @f(%x: tensor<2xi32>, %n: i32, %s: i8) {
  %multiplier = arith.constant dense<[1, -1]> : tensor<2xi32>
  %shift = "tosa.const"() <{values = dense_resource<shifts> : tensor<2xi8>}> : () -> tensor<2xi8>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error@+2 {{RESCALE multiplier: condition: }}
  // expected-error@+1 {{RESCALE shift: condition: }}
  %0 = tosa.rescale %x, %multiplier, %shift, %zero, %zero {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %1 = tosa.apply_scale %n, %n, %s {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  %2 = arith.addi %n, %n : i32
  return
}
{-# dialect_resources: { builtin: { shifts: "0x010000001E3F" } } #-}

// -----

// Types that TOSA does not have.
func.func @f(%x: tensor<2xui8>, %y: tensor<2xf64>, %z: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error@+1 {{CAST input: types: has the element type ui8}}
  %0 = tosa.cast %x : (tensor<2xui8>) -> tensor<2xi32>
  // expected-error@+1 {{CAST input: types: has the element type f64}}
  %1 = tosa.cast %y : (tensor<2xf64>) -> tensor<2xf32>
  // expected-error-re@+1 {{CAST input: types: has the element type !quant{{.*}}; use the type that stores it}}
  %2 = tosa.cast %z : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xi32>
  return
}

// -----

// A variable is read with the shape that it is declared with.
tosa.variable @state : tensor<2x?xf32>
func.func @f(%x: tensor<2x7xf32>, %y: tensor<5x3xf32>) {
  %0 = tosa.variable_read @state : tensor<?x?xf32>
  %1 = tosa.add %0, %x : (tensor<?x?xf32>, tensor<2x7xf32>) -> tensor<?x?xf32>
  // expected-error@+1 {{SUB}}
  %2 = tosa.sub %0, %y : (tensor<?x?xf32>, tensor<5x3xf32>) -> tensor<?x?xf32>
  return
}
