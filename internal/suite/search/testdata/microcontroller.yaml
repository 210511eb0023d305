# An imaginary accelerator for microcontrollers, with the kinds of rule that real ones have. The numbers are made up.
format: 1
name: Small accelerator
target: TOSA-1.0+INT+int16+int4+doubleround+8k
maxima: {MAX_RANK: 4, MAX_TENSOR_LIST_SIZE: 10}
rules:
  - operators: all
    for: t in tensors, size in shape(t)
    require: size <= 65535
    reason: "1: A dimension has 16 bits."
  - operators: [ADD, SUB, MUL, CONV2D, MAX_POOL2D, RESHAPE]
    for: t in inputs
    require: "!is_unknown(rank(t)) && all(!is_unknown(size) for size in shape(t))"
    reason: "2: Shapes are static."
  - operators: [ADD, SUB, MUL, MAXIMUM, MINIMUM]
    require: rank(output) >= 1
    reason: "3: A result is no scalar."
  - operators: [CONV2D, DEPTHWISE_CONV2D, TRANSPOSE_CONV2D, AVG_POOL2D, MAX_POOL2D, RESIZE]
    require: N == 1
    reason: "4: One image at a time."
  - operators: [CONV2D, DEPTHWISE_CONV2D]
    require: 1 <= stride_y <= 3 && (stride_x <= 3 || OW == 1)
    reason: "5: Strides are small, unless there is one column."
  - operators: [CONV2D, DEPTHWISE_CONV2D]
    let: {height: (KH - 1) * dilation_y + 1}
    require: height <= 64
    reason: "6: The dilated kernel has at most 64 rows."
  - operators: [CONV2D, DEPTHWISE_CONV2D]
    let: {height: (KH - 1) * dilation_y + 1, width: (KW - 1) * dilation_x + 1}
    require: height * width <= 4096
    reason: "7: The dilated kernel fits its buffer."
  - operators: [CONV2D, DEPTHWISE_CONV2D, TRANSPOSE_CONV2D]
    require: is_constant(weight) && is_constant(bias)
    reason: "8: Weights are compressed ahead of time."
  - operators: [CONV2D]
    require: KH * KW * IC <= 70000
    reason: "9: The sum of one filter fits the accumulator."
  - operators: [DEPTHWISE_CONV2D]
    if: M > 1
    require: C == 1
    reason: "10: Only one channel is multiplied."
  - operators: [CONV2D, DEPTHWISE_CONV2D]
    require: weight_zp == 0
    reason: "11: Weights are symmetric."
  - operators: [TRANSPOSE_CONV2D]
    require: stride == [1, 1] || stride == [2, 2] || stride == [1, 2] && IH == 1 && KH == 1
    reason: "12: The upscaler doubles."
  - operators: [TRANSPOSE_CONV2D]
    require: OH <= IH * stride_y + max(KH - stride_y, 0)
    reason: "13: The output has no extra rows."
  - operators: [AVG_POOL2D]
    if: any(edge != 0 for edge in pad)
    require: kernel_y <= 8 && kernel_x <= 8
    reason: "14: Padded windows are small."
  - operators: [AVG_POOL2D, MAX_POOL2D]
    require: kernel_y <= 256 && kernel_y * kernel_x < 65536
    reason: "15: A window fits its counter."
  - operators: [MAX_POOL2D]
    require: pad_top <= kernel_y / 2 && abs(pad_left - pad_right) <= 1
    reason: "16: Padding is about even."
  - operators: [ADD, SUB]
    require: shape(input1) == shape(output) || shape(input2) == shape(output)
    reason: "17: Only one side is broadcast."
  - operators: [MUL]
    types: {in_t: [i8, i16]}
    reason: "18: The multiplier has 16 bits."
  - operators: [ARGMAX]
    require: axis == rank(input) - 1 && shape(input)[-1] <= 127
    reason: "19: Only a short last axis is searched."
  - operators: [REDUCE_SUM]
    require: shape(input)[axis] <= 4096 && tensor_size(input) / shape(input)[axis] <= 100000
    reason: "20: Sums are bounded in length and number."
  - operators: [RESIZE]
    if: mode == BILINEAR
    require: scale_y_n / scale_y_d in [2, 4, 8] && scale_y_n % scale_y_d == 0 && offset_y == 0
    reason: "21: Blending grows by a power of two."
  - operators: [RESIZE]
    require: OH * IW == OW * IH
    reason: "22: The aspect stays."
  - operators: [TRANSPOSE]
    if: rank(input1) == 4
    require: perms == [0, 2, 1, 3] || perms == [0, 1, 3, 2] || perms == [0, 3, 1, 2]
    reason: "23: Three permutations are wired."
  - operators: [PAD]
    if: rank(input1) == 4
    require: padding[0] == 0 && padding[1] == 0 && sum(padding) <= 300
    reason: "24: The batch is not padded."
  - operators: [CONCAT]
    for: t in input1
    if: axis == rank(output) - 1
    require: shape(t)[-1] % 16 == 0
    reason: "25: Channels are joined in bricks."
  - operators: [MATMUL]
    let: {depth: "shape(A)[-1]", rows: "shape(output)[-2]", columns: "shape(output)[-1]"}
    require: power_of_two(depth) && depth <= 1000 && rows * columns * bits(output) / 8 <= 50000
    reason: "26: The product fits one bank."
  - operators: [RESCALE]
    if: per_channel
    require: length(shift) <= 512 && all(n <= 40 for n in shift)
    reason: "27: The table of scales is short."
  - operators: [CLAMP]
    require: min_val >= -100 && max_val < 100
    reason: "28: The clamp has a narrow range."
  - operators: [SLICE]
    require: all(start[i] % 2 == 0 for i in indices(start)) && tensor_size(output) * 4 >= tensor_size(input1)
    reason: "29: A slice is aligned, and keeps a quarter."
  - operators: [GATHER, SCATTER, CONV3D]
    unsupported: true
    reason: "30: There is no unit for it."
