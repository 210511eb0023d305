# A device with a rule on every kind of argument.
format: 1
name: Wide
target: TOSA-1.1+INT+FP+int16+bf16+fp8e4m3+mx_common+mx_fp8e4m3+doubleround+controlflow+variable+shape+8k
maxima: {MAX_RANK: 4, MAX_KERNEL: 6, MAX_STRIDE: 2, MAX_SCALE: 2, MAX_LOG2_SIZE: 12, MAX_TENSOR_LIST_SIZE: 3, MAX_SHAPE_LEN: 3}
rules:
  - {groups: [variable, control-flow], types: {tensors: [bool, i8, fp16]}, reason: Narrow state.}
  - {operators: [CONV2D, TRANSPOSE_CONV2D], require: local_bound && acc_type != FP32, reason: Exact sums.}
  - {operators: CAST, require: "!input_unsigned", reason: Signed.}
  - {operators: RESCALE, require: rounding_mode == DOUBLE_ROUND, reason: Two roundings.}
  - {operators: RESIZE, if: mode == BILINEAR, unsupported: true, reason: No blending.}
  - {operators: CONCAT, require: "shape(input1[-1])[-1] <= 3", reason: A short tail.}
  - {operators: CLAMP, require: min_val >= 0 && nan_mode == PROPAGATE, reason: ReLU.}
  - {operators: RESHAPE_BLOCK_SCALED, types: {scale_t: [fp8ue8m0], inputs: [fp8e4m3, fp8ue8m0]}, reason: Scaled.}
  - {groups: [shape, data-layout], for: "s in shapes, n in s", require: n <= 4, reason: Small numbers.}
  - {operators: all, except: [CONST, reduction], for: t in outputs, if: is_block_scale(t), unsupported: true, reason: Plain.}
