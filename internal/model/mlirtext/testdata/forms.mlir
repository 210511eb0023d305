// One of each thing that MLIR 22 prints in more than one way. It need not be legal TOSA.
!pixels = tensor<1x?x8x3xi8>
!scaled = !quant.uniform<i8:f32, 0.5:-3>
#bias = dense<[-70000, 3]> : tensor<2xi32>
#target = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [int16]>
module @outer attributes {note.text = "a } brace // and no comment", tosa.target_env = #target} {
  tosa.variable @total = dense<[1.5, -0.1]> : tensor<2xf16>
  tosa.variable @"with \22quotes\22" : tensor<3x3xi8>
  func.func private @declared(tensor<f32> {note.unit}) -> tensor<f32>

  func.func @network(%image: !pixels {note.name = "in"}) -> (tensor<*xi8> {note.name = "out"}) {
    %weights = "tosa.const"() <{values = dense_resource<kernel> : tensor<2x1x1x3xi8>}> : () -> tensor<2x1x1x3xi8>
    %bias = "tosa.const"() {values = #bias} : () -> tensor<2xi32>
    %zero = arith.constant dense<0> : tensor<1xi8>
    %sum = tosa.conv2d %image, %weights, %bias, %zero, %zero
        {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
        : (!pixels, tensor<2x1x1x3xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x?x8x2xi32>
    %scale = "tosa.const"() <{values = dense<"0x00000040"> : tensor<1xi32>}> : () -> tensor<1xi32>
    %none = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %small = tosa.rescale %sum, %scale, %zero, %none, %zero {input_unsigned = false, output_unsigned = false,
        per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true}
        : (tensor<1x?x8x2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x?x8x2xi8>
    %held = tosa.clamp %small {min_val = 200 : i8, max_val = 0x7F : i8} : (tensor<1x?x8x2xi8>) -> tensor<1x?x8x2xi8>
    %shape = tosa.const_shape {values = dense<[-1, 16]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %flat = tosa.reshape %held, %shape : (tensor<1x?x8x2xi8>, !tosa.shape<2>) -> tensor<?x16xi8>
    %any = tensor.cast %flat : tensor<?x16xi8> to tensor<*xi8>
    return %any : tensor<*xi8>
  }

  func.func @control(%x: tensor<2xf16>, %go: tensor<i1>) -> tensor<2xf16> {
    %chosen = tosa.cond_if %go (%a = %x) : tensor<i1> (tensor<2xf16>) -> tensor<2xf16> {
    ^bb0(%a: tensor<2xf16>):
      %low = tosa.clamp %a {min_val = 0xFC00 : f16, max_val = 0.1 : f16, nan_mode = IGNORE} : (tensor<2xf16>) -> tensor<2xf16>
      tosa.yield %low : tensor<2xf16>
    } else {
    ^bb0(%a: tensor<2xf16>):
      tosa.yield %x : tensor<2xf16>
    } {note.unit}
    %end:2 = tosa.while_loop (%v = %chosen, %more = %go) : (tensor<2xf16>, tensor<i1>) -> (tensor<2xf16>, tensor<i1>) {
      tosa.yield %more : tensor<i1>
    } do {
    ^bb0(%v: tensor<2xf16>, %more: tensor<i1>):
      %old = tosa.variable_read @total : tensor<2xf16>
      tosa.variable_write @total, %v : tensor<2xf16>
      tosa.yield %old, %more : tensor<2xf16>, tensor<i1>
    } attributes {note.unit}
    return %end#0 : tensor<2xf16>
  }

  module @inner {
    func.func @mixed(%x: tensor<4xf32>, %q: tensor<4x!scaled>, %u: tensor<4xui8, "encoding">, %n: index) -> tensor<4xf32> {
      %one = arith.constant 1 : index
      %unused = arith.constant dense<[2, 2]> : tensor<2xi64>
      %looped = scf.for %i = %one to %n step %one
          iter_args(%carried = %x) -> (tensor<4xf32>) {
        %next = tosa.abs %carried : (tensor<4xf32>) -> tensor<4xf32>
        scf.yield %next : tensor<4xf32>
      }
      %mapped = linalg.generic {indexing_maps = [affine_map<(d) -> (d)>], iterator_types = ["parallel"]}
          outs(%looped : tensor<4xf32>) {
      ^bb0(%e: f32):
        linalg.yield %e : f32
      } -> tensor<4xf32>
      %q2 = tosa.identity %q : (tensor<4x!scaled>) -> tensor<4x!scaled>
      %u2 = tosa.identity %u : (tensor<4xui8, "encoding">) -> tensor<4xui8, "encoding">
      %last = tosa.maximum %mapped, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
      return %last : tensor<4xf32>
    }

    func.func @constants() {
      %0 = "tosa.const"() <{values = dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>}> : () -> tensor<9xi1>
      %1 = "tosa.const"() <{values = dense<[[-8], [7], [-1]]> : tensor<3x1xi4>}> : () -> tensor<3x1xi4>
      %2 = "tosa.const"() <{values = dense<[-140737488355328, 5]> : tensor<2xi48>}> : () -> tensor<2xi48>
      %3 = "tosa.const"() <{values = dense<[0.3, -1.0e-3, 464.0, 465.0]> : tensor<4xf8E4M3FN>}> : () -> tensor<4xf8E4M3FN>
      %4 = "tosa.const"() <{values = dense<[0.1, 65519.0, 65520.0, 1.0e-9]> : tensor<4xf16>}> : () -> tensor<4xf16>
      %5 = "tosa.const"() <{values = dense<[0.1, 0x7FC0]> : tensor<2xbf16>}> : () -> tensor<2xbf16>
      %6 = "tosa.const"() <{values = dense<[0.7, 5.0, -9.0]> : tensor<3xf4E2M1FN>}> : () -> tensor<3xf4E2M1FN>
      %7 = "tosa.const"() <{values = dense<[0.1, 1.0e+50]> : tensor<2xf32>}> : () -> tensor<2xf32>
      %8 = "tosa.const"() <{values = dense<[0.5, 4.0]> : tensor<2xf8E8M0FNU>}> : () -> tensor<2xf8E8M0FNU>
      %9 = "tosa.const"() <{values = dense<7> : tensor<1000x1000xi16>}> : () -> tensor<1000x1000xi16>
      %10 = "tosa.const"() <{values = dense_resource<__elided__> : tensor<64xf32>}> : () -> tensor<64xf32>
      return
    }
  }
}
{-#
  dialect_resources: { builtin: { kernel: "0x0100000001FF7F800002" } }
#-}
