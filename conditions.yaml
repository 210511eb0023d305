# The rules of TOSA that tosa.xml does not hold: each ERROR_IF of the pseudocode, each REQUIRE that shapes or
# the numbers in constants decide, and what is only implied or said in a description. They follow the facts of Arm's
# commit d4140f07, in our own words. "departures" and "implied" say where they differ from the pseudocode.
# docs/conditions.md describes the language.
format: 1

arguments:
  - operators: [CAST]
    argument: input_unsigned
    since: 1.1
  - operators: [ROW_GATHER_BLOCK_SCALED]
    argument: values
    rank: 3
    note: The XML gives rank 4 to both lists, but their descriptions and the pseudocode have three dimensions.
  - operators: [ROW_GATHER_BLOCK_SCALED]
    argument: output
    rank: 3

conditions:
  # Every operator

  - operators: all
    rules:
      - name: whole-blocks
        for: t in tensors
        if: is_block_scale(t)
        require: rank(t) >= 1 && shape(t)[-1] % block_size(t) == 0
        message: has the shape {shape(t)}, but {type(t)} needs a last dimension that is a multiple of {block_size(t)}
        note: The pseudocode says this operator by operator, and leaves out the tensors for which it follows.
      - name: shape-range
        for: s in shapes, i in indices(s)
        require: bit_length(s[i]) <= MAX_LOG2_SIZE
        message: number {i} is {s[i]}, which is outside -2^{MAX_LOG2_SIZE} to 2^{MAX_LOG2_SIZE} - 1
        note: The introduction gives this range for tensor_size_t.

  - operators: [ABS, BITWISE_NOT, CEIL, CLZ, COS, ERF, EXP, FLOOR, LOG, LOGICAL_NOT, RECIPROCAL, RSQRT, SIGMOID, SIN,
                TANH, CONST, IDENTITY, CUSTOM, VARIABLE_READ, VARIABLE_WRITE]
    note: These have no condition of their own. What concerns a variable's declaration is a rule of the graph.

  # Zero points

  - operators: [AVG_POOL2D, AVG_POOL2D_ADAPTIVE, AVG_POOL2D_V2, CONV2D, CONV3D, DEPTHWISE_CONV2D, TRANSPOSE_CONV2D,
                MATMUL, MATMUL_T, NEGATE]
    rules:
      - name: zero-point
        for: zp in named("*_zp")
        if: type(zp) != i8_t
        require: zp == 0
        message: is {zp}, but must be 0 for {type(zp)}; only i8_t has a free zero point
        note: In 1.0.2, MATMUL has this test inverted. Its comment and later revisions agree with the others.
      - name: zero-point-fits-type
        for: zp in named("*_zp")
        if: type(zp) == i8_t
        require: -128 <= zp <= 127 && is_whole(zp)
        message: is {zp}, but i8_t holds whole numbers from -128 to 127

  # Windows: convolutions and pools

  - operators: [CONV2D, CONV2D_BLOCK_SCALED, CONV3D, DEPTHWISE_CONV2D, TRANSPOSE_CONV2D, AVG_POOL2D,
                AVG_POOL2D_ADAPTIVE, AVG_POOL2D_V2, MAX_POOL2D, MAX_POOL2D_ADAPTIVE, MAX_POOL2D_V2]
    note: >-
      The adaptive pools have no pseudocode of their own; their chapters include that of the plain ones. Later
      revisions call them V2.
    rules:
      - name: stride
        for: step in stride
        require: step >= 1
        message: "{name(step)} is {step}, but must be at least 1"

  - operators: [CONV2D, CONV2D_BLOCK_SCALED, CONV3D, DEPTHWISE_CONV2D]
    let:
      span_y: IH - 1 + pad_top + pad_bottom - (KH - 1) * dilation_y
      span_x: IW - 1 + pad_left + pad_right - (KW - 1) * dilation_x
    rules:
      - name: dilation
        for: step in dilation
        require: step >= 1
        message: "{name(step)} is {step}, but must be at least 1"

  - operators: [AVG_POOL2D, AVG_POOL2D_ADAPTIVE, AVG_POOL2D_V2, MAX_POOL2D, MAX_POOL2D_ADAPTIVE, MAX_POOL2D_V2]
    let:
      span_y: IH + pad_top + pad_bottom - kernel_y
      span_x: IW + pad_left + pad_right - kernel_x
    rules:
      - name: kernel
        for: side in kernel
        require: side >= 1
        message: "{name(side)} is {side}, but must be at least 1"
      - name: pad-within-kernel
        for: edge in [[pad_top, kernel_y], [pad_bottom, kernel_y], [pad_left, kernel_x], [pad_right, kernel_x]]
        if: may(edge[1] >= 1)
        require: edge[0] < edge[1]
        argument: pad
        message: "{name(edge[0])} is {edge[0]}, but must be less than {name(edge[1])} = {edge[1]}"

  - operators: [CONV2D, CONV2D_BLOCK_SCALED, CONV3D, DEPTHWISE_CONV2D, AVG_POOL2D, AVG_POOL2D_ADAPTIVE, AVG_POOL2D_V2,
                MAX_POOL2D, MAX_POOL2D_ADAPTIVE, MAX_POOL2D_V2]
    rules:
      - name: pad
        for: edge in pad
        require: edge >= 0
        message: "{name(edge)} is {edge}, but must not be negative"
      - name: exact-height
        if: stride_y >= 1
        require: span_y % stride_y == 0
        message: the height leaves a span of {span_y}, which stride_y = {stride_y} does not divide
      - name: exact-width
        if: stride_x >= 1
        require: span_x % stride_x == 0
        message: the width leaves a span of {span_x}, which stride_x = {stride_x} does not divide
      - name: output-height
        if: stride_y >= 1 && span_y % stride_y == 0
        output: OH
        equals: span_y / stride_y + 1
        message: OH is {OH}, but input, kernel, padding and stride give {expected}
      - name: output-width
        if: stride_x >= 1 && span_x % stride_x == 0
        output: OW
        equals: span_x / stride_x + 1
        message: OW is {OW}, but input, kernel, padding and stride give {expected}

  - operators: [CONV3D]
    let:
      span_d: ID - 1 + pad_d0 + pad_d1 - (KD - 1) * dilation_d
    rules:
      - name: exact-depth
        if: stride_d >= 1
        require: span_d % stride_d == 0
        message: the depth leaves a span of {span_d}, which stride_d = {stride_d} does not divide
      - name: output-depth
        if: stride_d >= 1 && span_d % stride_d == 0
        output: OD
        equals: span_d / stride_d + 1
        message: OD is {OD}, but input, kernel, padding and stride give {expected}

  - operators: [TRANSPOSE_CONV2D]
    rules:
      - name: out-pad
        for: edge in [[out_pad_top, KH], [out_pad_bottom, KH], [out_pad_left, KW], [out_pad_right, KW]]
        require: edge[0] > -edge[1]
        argument: out_pad
        message: "{name(edge[0])} is {edge[0]}, but must be greater than -{name(edge[1])} = {-edge[1]}"
      - name: transposed-height
        if: stride_y >= 1
        output: OH
        equals: (IH - 1) * stride_y + out_pad_top + out_pad_bottom + KH
        message: OH is {OH}, but input, kernel, padding and stride give {expected}
      - name: transposed-width
        if: stride_x >= 1
        output: OW
        equals: (IW - 1) * stride_x + out_pad_left + out_pad_right + KW
        message: OW is {OW}, but input, kernel, padding and stride give {expected}

  - operators: [CONV2D_BLOCK_SCALED]
    let:
      channels: known(shape(weight_data)[0], shape(weight_scale)[0])
  - operators: [CONV2D, CONV3D, TRANSPOSE_CONV2D]
    let:
      channels: shape(weight)[0]
  - operators: [DEPTHWISE_CONV2D]
    let:
      channels: C * M
  - operators: [CONV2D, CONV2D_BLOCK_SCALED, CONV3D, TRANSPOSE_CONV2D, DEPTHWISE_CONV2D]
    rules:
      - name: bias
        require: BC == channels || BC == 1
        argument: bias
        message: BC is {BC}, but must be 1 or the number of output channels, {channels}
      - name: bias-channels
        if: is_unknown(channels) && BC > 1
        output: shape(output)[-1]
        equals: BC
        argument: bias
        message: BC is {BC}, but must be 1 or the number of output channels, {shape(output)[-1]}
        note: This stands in for the rule before, where the weights do not give the channels.

  # Products and transforms

  - operators: [MATMUL]
    with: A_shape
    let:
      inner: shape(B)[-2]
      columns: shape(B)[-1]
    former-names:
      C: known(shape(A)[-1], shape(B)[-2])
      W: known(shape(output)[-1], shape(B)[-1])
  - operators: [MATMUL_T]
    with: A_shape
    let:
      inner: shape(B)[-1]
      columns: shape(B)[-2]
    former-names:
      C: known(shape(A)[-1], shape(B)[-1])
      W: known(shape(output)[-1], shape(B)[-2])
      D: product(shape(B)[:-2])
  - operators: [MATMUL, MATMUL_T]
    with: A_shape
    note: Before the operands could have any rank, the XML's shapes said this.
    let:
      A_batch: shape(A)[:-2]
      B_batch: shape(B)[:-2]
    former-names:
      N: known(product(broadcast(shape(A)[:-2], shape(B)[:-2])), product(shape(output)[:-2]))
      H: known(shape(output)[-2], shape(A)[-2])
    rules:
      - name: inner-dimension
        require: shape(A)[-1] == inner
        argument: B
        message: has the shape {shape(B)}, with C = {inner}, but A has {shape(A)}, with C = {shape(A)[-1]}
      - name: batches
        require: can_broadcast(A_batch, B_batch)
        argument: B
        message: >-
          has the shape {shape(B)}, and A has {shape(A)}; before the last two, their dimensions must be equal, or one
          be 1, counted from the right
      - name: product-shape
        if: rank(A) >= 2 && rank(B) >= 2 && may(can_broadcast(A_batch, B_batch))
        output: shape(output)
        equals: broadcast(A_batch, B_batch) + [shape(A)[-2], columns]
        message: >-
          has the shape {shape(output)}, but must have the broadcast batches of {shape(A)} and {shape(B)}, and then
          H = {shape(A)[-2]} and W = {columns}
      - name: product-with-unranked
        if: is_unknown(rank(A) + rank(B))
        require: >-
          shape(output)[-2] == shape(A)[-2] && shape(output)[-1] == columns
          && all(rank(output) >= rank(t) for t in [A, B])
          && all(i >= rank(t) - 2 || shape(t)[i] in [1, shape(output)[i + rank(output) - rank(t)]]
          for t in [A, B], i in axes(t))
        argument: output
        message: has the shape {shape(output)}, which no product of {shape(A)} and {shape(B)} has
        note: This stands in for the rule before, where an operand has no rank.
  - operators: [MATMUL]
    with: A_shape
    note: The XML of 1.0 says these by its shapes. The newer one has the wider ranks for its rows of 1.0 too.
    let:
      has_one_batch_axis: may(rank(A) == 3 && rank(B) == 3)
    rules:
      - name: one-batch-axis
        until: 1.0
        for: t in [A, B]
        require: rank(t) == 3
        message: has rank {rank(t)}, but needs rank 3
      - name: equal-batches
        until: 1.0
        if: has_one_batch_axis && may(can_broadcast(shape(A)[0], shape(B)[0]))
        require: shape(A)[0] == shape(B)[0]
        argument: B
        message: has a batch of {shape(B)[0]}, but needs that of A, {shape(A)[0]}
      - name: one-output-batch-axis
        until: 1.0
        if: has_one_batch_axis && is_unknown(rank(A) + rank(B))
        output: rank(output)
        equals: 3
        message: has rank {rank(output)}, but needs rank 3
        note: This and the next follow from the rules before, where the operands are known.
      - name: equal-output-batch
        until: 1.0
        if: has_one_batch_axis && may(rank(output) == 3) && is_unknown(shape(A)[0] + shape(B)[0])
        output: shape(output)[0]
        equals: known(shape(A)[0], shape(B)[0])
        message: has a batch of {shape(output)[0]}, but needs that of the operands, {expected}

  - operators: [MATMUL_T, MATMUL_T_BLOCK_SCALED]
    with: D
    rules:
      - name: batch
        require: D == N || D == 1
        argument: D
        message: D is {D}, but must be 1 or the batch size N = {N}
  - operators: [MATMUL_T_BLOCK_SCALED]
    rules:
      - name: batch-of-output
        if: is_unknown(known(shape(A_data)[0], shape(A_scale)[0])) && D > 1
        output: shape(output_data)[0]
        equals: D
        message: has a batch of {shape(output_data)[0]}, but needs that of B_data and B_scale, {expected}
        note: This stands in for the rule before, where A does not give the batch size.

  - operators: [FFT2D, RFFT2D]
    rules:
      - name: power-of-two
        for: side in [H, W]
        require: power_of_two(side)
        message: "{name(side)} is {side}, but must be a power of two"

  # Elementwise operators

  - operators: [ADD, ARITHMETIC_RIGHT_SHIFT, BITWISE_AND, BITWISE_OR, BITWISE_XOR, INTDIV, LOGICAL_AND,
                LOGICAL_LEFT_SHIFT, LOGICAL_RIGHT_SHIFT, LOGICAL_OR, LOGICAL_XOR, MAXIMUM, MINIMUM, MUL, POW, SUB,
                SELECT, EQUAL, GREATER, GREATER_EQUAL]
    let:
      operands: named("input?")
      common_rank: known(max(rank(t) for t in operands), known(rank(t) for t in operands))
    rules:
      - name: broadcast-rank
        for: t in operands
        require: rank(t) == common_rank
        message: has rank {rank(t)}, but must have rank {common_rank} like the others; reshape it first
      - name: broadcast
        for: t in operands, other in operands, i in axes(t)
        if: position(other) < position(t) && rank(t) == rank(other)
        require: shape(t)[i] == shape(other)[i] || shape(t)[i] == 1 || shape(other)[i] == 1
        message: >-
          has the shape {shape(t)}, and {name(other)} has {shape(other)}; at axis {i} they must be equal, or one be 1
      - name: broadcast-output-rank
        if: may(all(rank(t) == common_rank for t in operands))
        output: rank(output)
        equals: common_rank
        message: has rank {rank(output)}, but must have the inputs' rank, {expected}
      - name: broadcast-output
        for: i in axes(output)
        if: may(all(rank(t) == rank(output) for t in operands) && can_broadcast(shape(t)[i] for t in operands))
        output: shape(output)[i]
        equals: broadcast(shape(t)[i] for t in operands)
        message: dimension {i} is {shape[i]}, but the inputs broadcast to {expected}

  - operators: [ARITHMETIC_RIGHT_SHIFT]
    rules:
      - name: round
        since: 1.1
        if: round
        needs: PRO-INT
        argument: round
        message: rounding

  - operators: [ARITHMETIC_RIGHT_SHIFT, LOGICAL_LEFT_SHIFT, LOGICAL_RIGHT_SHIFT]
    let:
      amounts: elements(input2)
    rules:
      - name: shift-amount
        for: i in indices(amounts)
        require: 0 <= amounts[i] < bits(in_out_t)
        argument: input2
        message: number {i} is {amounts[i]}, but {in_out_t} is shifted by 0 to {bits(in_out_t) - 1} bits

  - operators: [INTDIV]
    let:
      dividends: elements(input1)
      divisors: elements(input2)
    rules:
      - name: divisor-is-not-zero
        for: i in indices(divisors)
        require: divisors[i] != 0
        argument: input2
        message: number {i} is 0, but nothing may be divided by 0
      - name: quotient-fits-type
        for: i in indices(dividends)
        if: dividends[i] == minimum(in_out_t) && (length(divisors) == 1 || shape(input1) == shape(input2))
        require: divisors[if(length(divisors) == 1, 0, i)] != -1
        argument: input1
        message: number {i} is {dividends[i]}, and divided by -1 it does not fit {in_out_t}

  - operators: [POW]
    rules:
      - name: finite-operands
        for: t in [input1, input2]
        require: is_finite(t)
        message: holds a NaN or an infinity, but must hold finite numbers
      - name: base-sign
        if: is_finite(input1)
        require: least_sign(input1) >= 0
        argument: input1
        message: holds a negative number, but no base may be negative
      - name: power-of-zero
        if: least_sign(input1) == 0 && is_finite(input2) && (tensor_size(input1) == 1 || tensor_size(input2) == 1)
        require: least_sign(input2) > 0
        argument: input2
        message: holds a number that is not positive, but a base of 0 needs a positive exponent

  - operators: [TABLE]
    note: A step between two entries must fit 16 bits only if the input's data reaches it.
    let:
      least: minimum(table)
      greatest: maximum(table)
    rules:
      - name: table-fits-type
        for: i in indices(table)
        require: least <= table[i] <= greatest
        argument: table
        message: number {i} is {table[i]}, but {type(table)} holds {least} to {greatest}

  - operators: [MUL]
    rules:
      - name: shift-range
        require: 0 <= shift <= 63
        argument: shift
        message: is {shift}, but must be from 0 to 63
      - name: shift-type
        if: in_t != i32_t
        require: shift == 0
        argument: shift
        message: is {shift}, but must be 0 for {in_t}; only a product of i32_t is shifted
        note: The pseudocode compares with int32_t, which is no type of a tensor.

  - operators: [CLAMP]
    rules:
      - name: bound-is-number
        for: bound in [min_val, max_val]
        require: "!is_nan(bound)"
        message: is a NaN, but must be a number
      - name: bound-fits-type
        for: bound in [min_val, max_val]
        if: is_integer(in_out_t) && !is_nan(bound)
        require: minimum(in_out_t) <= bound <= maximum(in_out_t) && is_whole(bound)
        message: is {bound}, but {in_out_t} holds whole numbers from {minimum(in_out_t)} to {maximum(in_out_t)}
      - name: bounds-in-order
        if: may(!is_nan(min_val) && !is_nan(max_val))
        require: min_val <= max_val
        argument: max_val
        message: is {max_val}, but must not be less than min_val = {min_val}

  # Operators along an axis

  - operators: [ARGMAX, ARGMIN]
    let:
      input_rank: known(rank(input), rank(output) + 1)
  - operators: [REDUCE_ALL, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, REDUCE_PRODUCT, REDUCE_SUM]
    let:
      input_rank: known(rank(input), rank(output))
  - operators: [REVERSE]
    let:
      input_rank: known(rank(input1), rank(output))
  - operators: [DIM]
    let:
      input_rank: rank(input1)
  - operators: [CONCAT]
    let:
      input_rank: known(rank(input1[0]), rank(output))
  - operators: [ARGMAX, ARGMIN, REDUCE_ALL, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, REDUCE_PRODUCT, REDUCE_SUM, REVERSE,
                DIM, CONCAT]
    let:
      has_axis: may(0 <= axis < input_rank)
    rules:
      - name: axis
        require: 0 <= axis < input_rank
        argument: axis
        message: is {axis}, but must be at least 0 and less than the input's rank, {input_rank}
        note: CONCAT's pseudocode allows axis 0 at rank 0, a rank that its arguments do not have.

  - operators: [ARGMAX, ARGMIN]
    rules:
      - name: argmax-rank
        output: rank(output)
        equals: rank(input) - 1
        message: has rank {rank(shape)}, but must have one dimension less than the input, {shape1}
      - name: argmax-shape
        for: i in axes(output)
        if: has_axis && rank(shape) == rank(shape1) - 1
        output: shape(output)[i]
        equals: if(i < axis, shape(input)[i], shape(input)[i + 1])
        message: has the shape {shape}, but must have that of the input, {shape1}, without axis {axis}

  - operators: [REDUCE_ALL, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, REDUCE_PRODUCT, REDUCE_SUM]
    rules:
      - name: reduced-axis
        output: shape(output)[axis]
        equals: 1
        message: dimension {axis} is {shape[axis]}, but must be 1, since it is reduced
      - name: kept-axes
        for: i in axes(output)
        if: has_axis && i != axis && rank(shape) == rank(shape1)
        output: shape(output)[i]
        equals: shape(input)[i]
        message: dimension {i} is {shape[i]}, but must stay {shape1[i]}, since only axis {axis} is reduced
        note: The pseudocode implies this, by reading the input at the output's positions.

  - operators: [REDUCE_ALL, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, REDUCE_PRODUCT, REDUCE_SUM, PAD, SLICE, TILE, TRANSPOSE]
    rules:
      - name: same-rank
        output: rank(output)
        equals: rank(shape1)
        message: has rank {rank(shape)}, but must have the input's rank, {rank(shape1)}
        note: For REDUCE_ALL, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, REDUCE_PRODUCT and REDUCE_SUM this is only implied.

  - operators: [CONCAT]
    note: The rule of arguments refuses an empty list.
    rules:
      - name: concat-rank
        for: t in input1
        require: rank(t) == rank(input1[0])
        message: has a tensor of rank {rank(t)}, but all must have rank {input_rank}
      - name: concat-other-axes
        for: t in input1, i in axes(t)
        if: has_axis && i != axis && rank(t) == input_rank
        require: shape(t)[i] == shape(input1[0])[i]
        message: >-
          has a tensor of the shape {shape(t)}, whose dimension {i} must be {shape(input1[0])[i]} like the others';
          only axis {axis} may differ
      - name: concat-output-rank
        for: t in input1
        if: may(rank(t) == rank(input1[0]))
        output: rank(output)
        equals: rank(t)
        message: has rank {rank(output)}, but must have the inputs' rank, {expected}
        note: The pseudocode only implies this.
      - name: concat-kept-axes
        for: t in input1, i in axes(t)
        if: has_axis && i != axis && rank(t) == rank(output) && may(shape(t)[i] == shape(input1[0])[i])
        output: shape(output)[i]
        equals: shape(t)[i]
        message: dimension {i} is {shape[i]}, but must be {expected} like the inputs'; only axis {axis} may differ
        note: The pseudocode only implies this.
      - name: concat-pairs
        for: t in input1, i in axes(t)
        if: >-
          is_unknown(known(shape(input1[0])[i], shape[i])) && has_axis && i != axis
          && may(length(input1) <= MAX_TENSOR_LIST_SIZE)
        require: all(shape(t)[i] == shape(other)[i] for other in input1[:MAX_TENSOR_LIST_SIZE])
        message: has a tensor of the shape {shape(t)}, and one with another dimension {i}; only axis {axis} may differ
        note: This stands in for the rules before, where neither the first input nor the output gives the dimension.
      - name: concat-sum
        if: length(input1) >= 1
        output: shape(output)[axis]
        equals: sum(shape(t)[axis] for t in input1)
        message: dimension {axis} is {shape[axis]}, but the inputs add up to {expected}
      - name: concat-at-least
        if: is_unknown(sum(shape(t)[axis] for t in input1))
        require: shape[axis] >= sum(known(shape(t)[axis], 1) for t in input1)
        argument: output
        message: >-
          dimension {axis} is {shape[axis]}, but the inputs add up to at least
          {sum(known(shape(t)[axis], 1) for t in input1)}
        note: This stands in for the rule before, where a part of the sum is unknown.

  # Data layout

  - operators: [PAD]
    let:
      by_axis: padding
      numbers_per_axis: 2
  - operators: [SLICE]
    let:
      by_axis: start
  - operators: [TILE]
    let:
      by_axis: multiples
  - operators: [TRANSPOSE]
    let:
      by_axis: perms
  - operators: [SLICE, TILE, TRANSPOSE]
    let:
      numbers_per_axis: 1
  - operators: [PAD, SLICE, TILE, TRANSPOSE]
    let:
      axis_count: length(by_axis) / numbers_per_axis
    rules:
      - name: axis-count
        if: is_unknown(rank(shape1))
        require: length(by_axis) % numbers_per_axis == 0 && 1 <= axis_count <= MAX_RANK
        argument: by_axis
        message: has {length(by_axis)} numbers, but needs {numbers_per_axis} for each of 1 to {MAX_RANK} axes
        note: The XML says this by the input's rank.
      - name: rank-by-count
        if: is_unknown(rank(shape1)) && length(by_axis) % numbers_per_axis == 0
        output: rank(output)
        equals: axis_count
        message: has rank {rank(output)}, but {name(by_axis)} = {by_axis} gives rank {expected}
        note: The XML says this by the input's rank, which is the output's too.

  - operators: [PAD]
    rules:
      - name: padding
        for: i in indices(padding)
        require: padding[i] >= 0
        argument: padding
        message: number {i} is {padding[i]}, but must not be negative
      - name: pad-const-fits-type
        if: "!is_floating_point(in_out_t)"
        require: minimum(in_out_t) <= pad_const <= maximum(in_out_t) && is_whole(pad_const)
        argument: pad_const
        message: is {pad_const}, but {in_out_t} holds whole numbers from {minimum(in_out_t)} to {maximum(in_out_t)}
      - name: padded-shape
        for: i in axes(output)
        if: may(rank(shape) == rank(shape1))
        output: shape(output)[i]
        equals: padding[2 * i] + shape(input1)[i] + padding[2 * i + 1]
        message: dimension {i} is {shape[i]}, but input and padding give {expected}
      - name: padded-at-least
        for: i in axes(output)
        if: is_unknown(padding[2 * i] + shape1[i] + padding[2 * i + 1]) && may(rank(shape) == rank(shape1))
        require: shape[i] >= known(padding[2 * i], 0) + known(shape1[i], 1) + known(padding[2 * i + 1], 0)
        argument: output
        message: >-
          dimension {i} is {shape[i]}, but input and padding give at least
          {known(padding[2 * i], 0) + known(shape1[i], 1) + known(padding[2 * i + 1], 0)}
        note: This stands in for the rule before, where a part of the sum is unknown.

  - operators: [RESHAPE]
    let:
      before: shape(input1)
      after: shape(output)
      wanted: shape
  - operators: [RESHAPE_BLOCK_SCALED]
    let:
      before: value_shape1
      after: value_shape2
      wanted: new_value_shape
  - operators: [RESHAPE, RESHAPE_BLOCK_SCALED]
    let:
      new_size: known(tensor_size(after), product(wanted))
      old_factor: product(known(n, 1) for n in before)
      new_factor: product(known(wanted[i], after[i], 1) for i in indices(wanted))
    rules:
      - name: new-shape-is-positive
        for: i in indices(wanted)
        require: wanted[i] >= 1
        argument: wanted
        message: number {i} is {wanted[i]}, but must be at least 1; TOSA infers no dimension
        note: This follows from the next rule, and holds even where the output's shape is unknown.
      - name: new-shape
        if: may(all(n >= 1 for n in wanted))
        output: after
        equals: wanted
        message: has the shape {after}, but must have the one that is asked for, {wanted}
        note: The descriptions say this. The pseudocode has one name for both.
      - name: same-count
        if: may(new_size >= 1)
        require: tensor_size(before) == new_size
        argument: output
        message: has {new_size} elements, but the input {before} has {tensor_size(before)}
      - name: count-of-open-input
        if: is_unknown(tensor_size(before)) && new_size >= 1 && old_factor >= 1
        require: new_size % old_factor == 0
        argument: output
        message: has {new_size} elements, but the input {before} has a multiple of {old_factor}
        note: This and the next stand in for the rule before, where one of the counts is unknown.
      - name: count-of-open-output
        if: is_unknown(new_size) && new_factor >= 1
        require: tensor_size(before) % new_factor == 0
        argument: output
        message: has a multiple of {new_factor} elements, but the input {before} has {tensor_size(before)}
      - name: new-shape-fits-level
        if: is_unknown(tensor_size(after)) && may(all(n >= 1 for n in wanted))
        require: length(wanted) <= MAX_RANK && bit_length(new_factor * ((bits(in_out_t) + 7) / 8)) <= MAX_LOG2_SIZE
        argument: wanted
        message: is {wanted}, but a tensor may have at most {MAX_RANK} dimensions and 2^{MAX_LOG2_SIZE} - 1 bytes
        note: These are the output's limits, which its own shape does not decide while it is unknown.

  - operators: [SLICE]
    note: The XML's shapes give start and size one number for each axis.
    rules:
      - name: slice-lengths
        if: is_unknown(rank(shape1))
        require: length(start) == length(size)
        argument: size
        message: has {length(size)} numbers, but start has {length(start)}
      - name: slice-start
        for: i in indices(start)
        require: start[i] >= 0
        argument: start
        message: number {i} is {start[i]}, but must not be negative
      - name: slice-size
        for: i in indices(size)
        require: size[i] >= 1
        argument: size
        message: number {i} is {size[i]}, but must be at least 1
      - name: slice-end
        for: i in axes(input1)
        require: known(start[i], 0) + known(size[i], shape[i], 1) <= shape1[i]
        argument: size
        message: >-
          at axis {i} the slice ends at {known(start[i], 0) + known(size[i], shape[i], 1)}, past the input's
          {shape1[i]}
      - name: slice-shape
        for: i in axes(output)
        if: size[i] >= 1
        output: shape(output)[i]
        equals: size[i]
        message: dimension {i} is {shape[i]}, but size gives {size[i]}
      - name: slice-at-block
        if: is_block_scale(in_out_t)
        require: start[-1] % block_size(in_out_t) == 0
        argument: start
        message: ends with {start[-1]}, but a slice of {in_out_t} must start at a multiple of {block_size(in_out_t)}

  - operators: [TILE]
    rules:
      - name: multiples
        for: i in indices(multiples)
        require: multiples[i] >= 1
        argument: multiples
        message: number {i} is {multiples[i]}, but must be at least 1
        note: This follows from the next rule, and holds even where a dimension is unknown.
      - name: tiled-shape
        for: i in axes(output)
        if: may(rank(shape) == rank(shape1) && multiples[i] >= 1)
        output: shape(output)[i]
        equals: shape(input1)[i] * multiples[i]
        message: dimension {i} is {shape[i]}, but input and multiples give {expected}
      - name: tiled-multiple
        for: i in axes(output)
        if: >-
          is_unknown(shape1[i] * multiples[i]) && known(shape1[i], multiples[i]) >= 1
          && may(rank(shape) == rank(shape1))
        require: shape[i] % known(shape1[i], multiples[i]) == 0
        argument: output
        message: dimension {i} is {shape[i]}, but must be a multiple of {known(shape1[i], multiples[i])}
        note: This stands in for the rule before, where one factor is unknown.

  - operators: [TRANSPOSE]
    rules:
      - name: perms-range
        for: i in indices(perms)
        require: 0 <= perms[i] < known(rank(shape1), length(perms))
        argument: perms
        message: >-
          is {perms}, but {perms[i]} is no axis; use each of 0 to {known(rank(shape1), length(perms)) - 1} once
      - name: perms-distinct
        for: i in indices(perms)
        if: may(i < MAX_RANK)
        require: all(j >= i || perms[i] != perms[j] for j in indices(perms[:MAX_RANK]))
        argument: perms
        message: is {perms}, but must name axis {perms[i]} only once
        note: Other rules refuse more than MAX_RANK numbers, so a vast list is not compared pair by pair.
      - name: permuted-shape
        for: i in axes(output)
        output: shape(output)[i]
        equals: shape(input1)[perms[i]]
        message: dimension {i} is {shape[i]}, but perms takes it from the input's axis {perms[i]}, {expected}
      - name: same-size
        if: is_unknown(sum(perms))
        require: tensor_size(shape) == tensor_size(shape1)
        argument: output
        message: has {tensor_size(shape)} elements, but the input has {tensor_size(shape1)}
        note: Where perms is known, this follows from the rule before.
      - name: blocks-stay-innermost
        if: is_block_scale(in_out_t)
        require: perms[-1] == length(perms) - 1
        argument: perms
        message: is {perms}, but the last axis of {in_out_t} must stay the last

  # Gathering and scattering

  - operators: [GATHER, SCATTER, ROW_GATHER, ROW_GATHER_BLOCK_SCALED]
    let:
      places: elements(indices)
  - operators: [GATHER, SCATTER]
    rules:
      - name: index-range
        for: i in indices(places)
        require: 0 <= places[i] < K
        argument: indices
        message: number {i} is {places[i]}, but must be at least 0 and less than K = {K}

  - operators: [SCATTER]
    let:
      repeated: first_repeat(indices, W)
    rules:
      - name: scatter-once
        require: W <= K
        argument: indices
        message: has W = {W} indices for K = {K} places, but no place may be written twice
        note: The pseudocode requires that of the indices' values. With more indices than places, none can meet it.
      - name: distinct-indices
        if: may(W <= K)
        require: repeated < 0
        argument: indices
        message: >-
          number {repeated} is {places[repeated]}, which its batch has already, but no place may be written twice

  - operators: [ROW_GATHER]
    let:
      rows: K
  - operators: [ROW_GATHER_BLOCK_SCALED]
    let:
      rows: shape(values[0])[1]
      blocked: shape(values[0])[2]
      batch: known(N, shape(values[0])[0])
    rules:
      - name: gathered-batch
        require: shape(values[0])[0] == N
        argument: values
        message: has the shape {shape(values[0])}, but its first dimension must be that of indices, N = {N}
        note: The descriptions give the shapes of both lists.
      - name: gathered-shape
        if: may(row_count >= 1)
        output: shape(output[0])
        equals: "[batch, W * row_count, blocked]"
        message: has the shape {shape(output[0])}, but must be {batch} batches of {W * row_count} rows of {blocked}
  - operators: [ROW_GATHER, ROW_GATHER_BLOCK_SCALED]
    rules:
      - name: row-count
        require: 1 <= row_count <= rows
        argument: row_count
        message: is {row_count}, but must be from 1 to the number of rows, {rows}
        note: The upper bound follows from what the pseudocode requires of every index.
      - name: row-range
        for: i in indices(places)
        if: may(1 <= row_count <= rows)
        require: 0 <= places[i] <= rows - known(row_count, 1)
        argument: indices
        message: number {i} is {places[i]}, but the {row_count} rows from there must lie within the {rows} of values

  # Values with their scales in a tensor of their own

  - operators: [CONV2D_BLOCK_SCALED]
    let:
      blocked: IC
  - operators: [MATMUL_T_BLOCK_SCALED]
    let:
      blocked: C
  - operators: [CAST_FROM_BLOCK_SCALED, CAST_TO_BLOCK_SCALED]
    let:
      blocked: known(shape(input_data)[-1], shape(output_data)[-1])
  - operators: [CONV2D_BLOCK_SCALED, MATMUL_T_BLOCK_SCALED, CAST_FROM_BLOCK_SCALED, CAST_TO_BLOCK_SCALED]
    rules:
      - name: real-blocks
        require: block_size != 1
        argument: block_size
        message: is 1, but the values have scales, so a block must hold more than one
  - operators: [CONV2D_BLOCK_SCALED, MATMUL_T_BLOCK_SCALED, CAST_FROM_BLOCK_SCALED, CAST_TO_BLOCK_SCALED,
                ROW_GATHER_BLOCK_SCALED]
    rules:
      - name: block-size-divides
        require: blocked % block_size == 0
        argument: block_size
        message: is {block_size}, which does not divide the values' last dimension, {blocked}

  - operators: [CAST_FROM_BLOCK_SCALED]
    let:
      in_data: input_data
      in_scales: input_scale
  - operators: [CAST_TO_BLOCK_SCALED]
    let:
      out_data: output_data
      out_scales: output_scale
  - operators: [RESHAPE_BLOCK_SCALED]
    let:
      source: input
  - operators: [ROW_GATHER_BLOCK_SCALED]
    let:
      source: values
      in_data: values[0]
      in_scales: values[1]
  - operators: [RESHAPE_BLOCK_SCALED, ROW_GATHER_BLOCK_SCALED]
    note: The rule of arguments allows one or two tensors in each list.
    let:
      out_data: output[0]
      out_scales: output[1]
    rules:
      - name: scales-stay
        output: length(output)
        equals: length(source)
        message: has {length(output)} tensors, but the input has {length(source)}
      - name: block-size-fits-list
        require: (length(source) == 1) == (block_size == 1)
        argument: block_size
        message: is {block_size}, but must be 1 for values alone, and more for values with scales
  - operators: [RESHAPE_BLOCK_SCALED]
    rules:
      - name: reshaped-blocks
        for: t in [input[0], output[0]]
        if: length(input) == 2
        require: rank(t) >= 1 && shape(t)[-1] % block_size == 0
        message: has values of the shape {shape(t)}, whose last dimension must be a multiple of {block_size + 0}
      - name: scales-to-reshape
        if: may(value_shape1[-1] % block_size == 0)
        require: >-
          rank(scale_shape1) == rank(value_shape1)
          && scale_shape1[-1] * block_size == value_shape1[-1]
          && tensor_size(scale_shape1) * block_size == known(tensor_size(value_shape1), new_size)
        argument: input
        message: >-
          the scales have the shape {scale_shape1}, but must have the rank of the values, {value_shape1}, and one scale
          for every {block_size + 0} values, both along the last axis and in all
        note: The scales are read in row-major order, so their other dimensions need not be those of the values.
  - operators: [CAST_FROM_BLOCK_SCALED, ROW_GATHER_BLOCK_SCALED]
    rules:
      - name: scale-shape
        if: may(shape(in_data)[-1] % block_size == 0)
        require: shape(in_scales) == shape(in_data)[:-1] + [shape(in_data)[-1] / block_size]
        argument: in_scales
        message: >-
          the scales have the shape {shape(in_scales)}, but must have that of the values, {shape(in_data)}, with the
          last dimension divided by {block_size + 0}
        note: >-
          Only CAST_FROM_BLOCK_SCALED says all of this. The other says a part, and implies the rest by where it reads
          scales.
  - operators: [CAST_TO_BLOCK_SCALED, RESHAPE_BLOCK_SCALED, ROW_GATHER_BLOCK_SCALED]
    rules:
      - name: output-scale-shape
        if: may(shape(out_data)[-1] % block_size == 0)
        output: shape(out_scales)
        equals: shape(out_data)[:-1] + [shape(out_data)[-1] / block_size]
        message: >-
          the scales have the shape {shape(out_scales)}, but must have that of the values, {shape(out_data)}, with the
          last dimension divided by {block_size + 0}
        note: The pseudocode says a part of this, and implies the rest by where it writes scales.

  # Images

  - operators: [RESIZE]
    let:
      span_y: (IH - 1) * scale_y_n - offset_y + border_y
      span_x: (IW - 1) * scale_x_n - offset_x + border_x
    rules:
      - name: image-size
        for: side in [IH, IW, OH, OW]
        require: side < 16384
        message: "{name(side)} is {side}, but must be less than 16384"
      - name: scale-is-positive
        for: part in scale
        require: part >= 1
        message: "{name(part)} is {part}, but must be at least 1"
      - name: scale-numerator
        for: numerator in [scale_y_n, scale_x_n]
        require: numerator <= 2048
        message: "{name(numerator)} is {numerator}, but must be at most 2048; reduce the fraction"
      - name: downscale
        for: ratio in [[scale_y_n, scale_y_d], [scale_x_n, scale_x_d]]
        if: ratio[0] >= 1
        require: ratio[1] < 16 * ratio[0]
        argument: scale
        message: "{name(ratio[0])}/{name(ratio[1])} is {ratio[0]}/{ratio[1]}, but must be more than 1/16"
      - name: offset
        for: axis in [[offset_y, scale_y_n], [offset_x, scale_x_n]]
        if: axis[1] >= 1
        require: -axis[1] <= axis[0] < 16 * axis[1]
        argument: offset
        message: "{name(axis[0])} is {axis[0]}, but must be from {-axis[1]} to {16 * axis[1] - 1}"
      - name: border
        for: axis in [[border_y, scale_y_n], [border_x, scale_x_n]]
        if: axis[1] >= 1
        require: -16 * axis[1] <= axis[0] < axis[1]
        argument: border
        message: "{name(axis[0])} is {axis[0]}, but must be from {-16 * axis[1]} to {axis[1] - 1}"
      - name: exact-resized-height
        if: scale_y_d >= 1
        require: span_y % scale_y_d == 0
        message: the height leaves a span of {span_y}, which scale_y_d = {scale_y_d} does not divide
      - name: exact-resized-width
        if: scale_x_d >= 1
        require: span_x % scale_x_d == 0
        message: the width leaves a span of {span_x}, which scale_x_d = {scale_x_d} does not divide
      - name: resized-height
        if: scale_y_d >= 1 && span_y % scale_y_d == 0
        output: OH
        equals: span_y / scale_y_d + 1
        message: OH is {OH}, but input, scale, offset and border give {expected}
      - name: resized-width
        if: scale_x_d >= 1 && span_x % scale_x_d == 0
        output: OW
        equals: span_x / scale_x_d + 1
        message: OW is {OW}, but input, scale, offset and border give {expected}
      - name: resized-image-size
        for: axis in [[OH, span_y, scale_y_d], [OW, span_x, scale_x_d]]
        if: is_unknown(axis[0]) && axis[2] >= 1
        require: axis[1] / axis[2] + 1 < 16384
        argument: output
        message: "{name(axis[0])} would be {axis[1] / axis[2] + 1}, but must be less than 16384"
        note: This stands in for image-size, where the output's size is unknown but follows from the rest.
      - name: mode-fits-types
        if: is_integer(in_t)
        require: (mode == NEAREST_NEIGHBOR) == (out_t == in_t)
        argument: mode
        message: >-
          is {mode}, which does not take {in_t} to {out_t}; NEAREST_NEIGHBOR keeps a whole type, and BILINEAR widens it
        note: >-
          Only the labels of the rows say this. That any other type stays, as the pseudocode demands, follows from the
          rows.
      - name: blocks-are-not-blended
        if: is_block_scale(in_t)
        require: mode == NEAREST_NEIGHBOR
        argument: mode
        message: is {mode}, but {in_t} takes only NEAREST_NEIGHBOR

  # Type conversion

  - operators: [CAST]
    note: >-
      The pseudocode refuses a floating-point input for a block-scaled output. Its comment and the rows allow only
      that, so the rule of types decides.
    rules:
      - name: unsigned-is-whole
        for: flag in optional("input_unsigned")
        if: flag
        require: is_integer(in_t)
        message: is true, but {in_t} is no whole type

  - operators: [RESCALE]
    let:
      sides: "[[input_zp, in_t, input_unsigned], [output_zp, out_t, output_unsigned]]"
      channels: if(per_channel, known(shape(input)[-1], shape(output)[-1]), 1)
      greatest_multiplier: maximum(multiplier)
    rules:
      - name: rescale-zero-point
        for: side in sides
        if: side[1] != i8_t && !(side[1] == i16_t && side[2])
        require: side[0] == 0
        argument: side[0]
        message: is {side[0]}, but must be 0 for a signed {side[1]}
      - name: rescale-zero-point-fits-type
        for: side in sides
        if: side[1] == i8_t
        require: -128 <= side[0] <= if(side[2], 255, 127)
        argument: side[0]
        message: is {side[0]}, but a signed i8_t holds -128 to 127, and an unsigned one 0 to 255
        note: The bits of an unsigned zero point above 127 read as a negative number, and files store them so.
      - name: whole-parameters
        for: t in [multiplier, shift, input_zp, output_zp]
        require: is_whole(t)
        message: holds a fraction, but {type(t)} holds whole numbers
      - name: unsigned-16-zero-point
        for: side in sides
        if: side[1] == i16_t && side[2]
        require: side[0] in [0, 32768, -32768]
        argument: side[0]
        message: is {side[0]}, but must be 0 or 32768 for an unsigned i16_t
        note: The bits of 32768 read as -32768 in a signless i16_t, and files store them so.
      - name: scale32-input
        if: scale32
        require: in_t != i48_t
        argument: scale32
        message: is true, but an input of i48_t takes only a 16-bit multiplier
      - name: double-round
        if: rounding_mode == DOUBLE_ROUND
        require: scale32
        argument: rounding_mode
        message: is DOUBLE_ROUND, which needs scale32
      - name: one-unsigned-side
        require: "!(input_unsigned && output_unsigned)"
        argument: output_unsigned
        message: is true, and so is input_unsigned; only one side may be unsigned
      - name: unsigned-is-narrow
        for: unsigned in [input_unsigned, output_unsigned]
        if: unsigned
        require: in_t != i32_t && in_t != i48_t && out_t != i32_t
        message: is true, but then both types must have 8 or 16 bits, and they are {in_t} and {out_t}
      - name: per-channel-rank
        if: per_channel
        require: rank(input) >= 1
        argument: per_channel
        message: is true, but an input of rank 0 has no channels
      - name: multiplier-type
        require: type(multiplier) == if(scale32, i32_t, i16_t)
        argument: multiplier
        message: has the type {type(multiplier)}, but scale32 makes it {if(scale32, i32_t, i16_t)}
        note: The description of scale32 says this.
      - name: channel-count
        for: t in [multiplier, shift]
        require: length(t) == channels
        message: has {length(t)} numbers, but per_channel and the input's shape make that {channels}
        note: The description of per_channel says this.
      - name: multiplier-sign
        for: i in indices(multiplier)
        require: multiplier[i] >= 0
        argument: multiplier
        message: number {i} is {multiplier[i]}, but must not be negative
      - name: multiplier-fits-type
        for: i in indices(multiplier)
        require: multiplier[i] <= greatest_multiplier
        argument: multiplier
        message: number {i} is {multiplier[i]}, but {type(multiplier)} holds at most {greatest_multiplier}
      - name: rescale-shift
        for: i in indices(shift)
        require: 2 <= shift[i] <= 62
        argument: shift
        message: number {i} is {shift[i]}, but must be from 2 to 62

  # Control flow and variables

  - operators: [COND_IF]
    let:
      matched: "[[inputs(then_graph), input_list], [inputs(else_graph), input_list]]"
      sources: "[outputs(then_graph), outputs(else_graph)]"
    rules:
      - name: one-condition
        require: all(n == 1 for n in shape(condition))
        argument: condition
        message: has the shape {shape(condition)}, but must have one element
  - operators: [WHILE_LOOP]
    let:
      matched: >-
        [[inputs(cond_graph), input_list], [inputs(body_graph), input_list], [outputs(body_graph), input_list]]
      sources: "[input_list]"
      verdict: outputs(cond_graph)[0]
    rules:
      - name: one-verdict
        require: length(outputs(cond_graph)) == 1
        argument: cond_graph
        message: has {length(outputs(cond_graph))} outputs, but must have one
      - name: verdict-is-one-truth
        require: type(verdict) == bool_t && all(n == 1 for n in shape(verdict))
        argument: cond_graph
        message: gives {shape(verdict)} of {type(verdict)}, but must give one element of bool_t
      - name: loop-output-shape
        for: source in [inputs(cond_graph), inputs(body_graph), outputs(body_graph)], i in indices(source)
        if: is_unknown(tensor_size(input_list[i])) && may(shape(source[i]) == shape(input_list[i]))
        output: shape(output_list[i])
        equals: shape(source[i])
        message: tensor {i} is {shape(output_list[i])} in output_list, but {shape(source[i])} in {name(source)}
        note: This follows from the next rules, where the inputs are known.
  - operators: [COND_IF, WHILE_LOOP]
    note: The depth of nesting is a rule of the graph, since one operation does not show it.
    rules:
      - name: list-lengths
        for: pair in matched
        require: length(pair[0]) == length(pair[1])
        argument: pair[0]
        message: "{length(pair[0])} tensors stand in {name(pair[0])}, but {length(pair[1])} in {name(pair[1])}"
      - name: list-members
        for: pair in matched, i in indices(pair[0])
        require: shape(pair[0][i]) == shape(pair[1][i]) && type(pair[0][i]) == type(pair[1][i])
        argument: pair[0]
        message: >-
          tensor {i} is {shape(pair[0][i])} of {type(pair[0][i])} in {name(pair[0])}, but
          {shape(pair[1][i])} of {type(pair[1][i])} in {name(pair[1])}
        note: The pseudocode compares shapes. It implies the types, since it passes the tensors on as they are.
      - name: output-count
        for: source in sources
        output: length(output_list)
        equals: length(source)
        message: "{length(output_list)} tensors stand in output_list, but {expected} in {name(source)}"
      - name: output-members
        for: source in sources, i in indices(source)
        output: output_list[i]
        equals: source[i]
        message: >-
          tensor {i} is {shape(output_list[i])} of {type(output_list[i])} in output_list, but
          {shape(source[i])} of {type(source[i])} in {name(source)}
        note: The pseudocode compares shapes. It implies the types, since it passes the tensors on as they are.

  - operators: [VARIABLE]
    rules:
      - name: initial-type
        require: type(initial_value) == type(type)
        argument: initial_value
        message: has the type {type(initial_value)}, but the variable has {type}
      - name: initial-shape
        require: shape(initial_value) == var_shape
        argument: initial_value
        message: has the shape {shape(initial_value)}, but the variable has {var_shape}
      - name: variable-shape
        for: i in indices(var_shape)
        require: var_shape[i] >= 1
        argument: var_shape
        message: number {i} is {var_shape[i]}, but must be at least 1
        note: Every tensor's dimensions are positive, and these are those of the variable.
      - name: variable-size
        if: may(all(n >= 1 for n in var_shape))
        require: bit_length(product(known(n, 1) for n in var_shape) * ((bits(type(type)) + 7) / 8)) <= MAX_LOG2_SIZE
        argument: var_shape
        message: "{var_shape} of {type} takes more than the 2^{MAX_LOG2_SIZE} - 1 bytes that a tensor may have"
        note: The introduction limits every tensor, and a variable is one even with no initial value.

  # Shape operators. "result" gives the numbers of the output, so that a model's shapes can be computed.

  - operators: [CONST_SHAPE]
    let:
      result: "[n for n in values]"
      result_length: length(values)
  - operators: [DIM]
    let:
      result: "[shape[axis]]"
      result_length: 1
  - operators: [ADD_SHAPE]
    let:
      result: "[input1[i] + input2[i] for i in indices(input1)]"
  - operators: [SUB_SHAPE]
    let:
      result: "[input1[i] - input2[i] for i in indices(input1)]"
  - operators: [MUL_SHAPE]
    let:
      result: "[input1[i] * input2[i] for i in indices(input1)]"
  - operators: [DIV_FLOOR_SHAPE]
    let:
      result: "[input1[i] / input2[i] for i in indices(input1)]"
  - operators: [DIV_CEIL_SHAPE]
    let:
      result: "[input1[i] / input2[i] + min(input1[i] % input2[i], 1) for i in indices(input1)]"
  - operators: [MOD_SHAPE]
    let:
      result: "[input1[i] % input2[i] for i in indices(input1)]"
  - operators: [MAX_SHAPE]
    let:
      result: "[max(input1[i], input2[i]) for i in indices(input1)]"
  - operators: [MIN_SHAPE]
    let:
      result: "[min(input1[i], input2[i]) for i in indices(input1)]"

  - operators: [ADD_SHAPE, SUB_SHAPE, MUL_SHAPE, DIV_FLOOR_SHAPE, DIV_CEIL_SHAPE, MOD_SHAPE, MAX_SHAPE, MIN_SHAPE,
                ASSERT_EQUAL_SHAPE]
    let:
      result_length: known(length(input1), length(input2))
    rules:
      - name: same-length
        require: length(input2) == length(input1)
        argument: input2
        message: has {length(input2)} numbers, but input1 has {length(input1)}

  - operators: [ADD_SHAPE, SUB_SHAPE, MUL_SHAPE]
    rules:
      - name: result-range
        for: n in result
        require: bit_length(n) <= MAX_LOG2_SIZE
        argument: output
        message: would hold {n}, which is outside -2^{MAX_LOG2_SIZE} to 2^{MAX_LOG2_SIZE} - 1
        note: The pseudocode lets a product wrap, but requires of a sum and a difference that it fit.

  - operators: [DIV_FLOOR_SHAPE, DIV_CEIL_SHAPE, MOD_SHAPE]
    rules:
      - name: dividend
        for: i in indices(input1)
        require: input1[i] >= 0
        argument: input1
        message: number {i} is {input1[i]}, but must not be negative
      - name: divisor
        for: i in indices(input2)
        require: input2[i] >= 1
        argument: input2
        message: number {i} is {input2[i]}, but must be at least 1

  - operators: [ASSERT_EQUAL_SHAPE]
    rules:
      - name: equal-shapes
        for: i in indices(input1)
        require: input1[i] == input2[i] || allow_broadcast && (input1[i] == 1 || input2[i] == 1)
        argument: input2
        message: is {input2}, which differs from input1, {input1}, at number {i}
        note: The pseudocode reads an "input" that the operator does not have, where it means input1.

  - operators: [EXP2_SHAPE]
    let:
      result: "[pow2(n) for n in input]"
    rules:
      - name: exponent
        for: i in indices(input)
        require: 0 <= input[i] < MAX_LOG2_SIZE
        argument: input
        message: number {i} is {input[i]}, but must be at least 0 and less than MAX_LOG2_SIZE = {MAX_LOG2_SIZE}
  - operators: [LOG2_FLOOR_SHAPE]
    let:
      result: "[bit_length(n) - 1 for n in input]"
  - operators: [LOG2_CEIL_SHAPE]
    let:
      result: "[bit_length(n - 1) for n in input]"
  - operators: [LOG2_FLOOR_SHAPE, LOG2_CEIL_SHAPE]
    rules:
      - name: logarithm
        for: i in indices(input)
        require: input[i] >= 1
        argument: input
        message: number {i} is {input[i]}, but must be at least 1
  - operators: [EXP2_SHAPE, LOG2_FLOOR_SHAPE, LOG2_CEIL_SHAPE]
    let:
      result_length: length(input)

  - operators: [CONCAT_SHAPE]
    note: The introduction wants a list's shapes equally long, but the pseudocode takes each with its own length.
    let:
      result: "[n for s in input, n in s]"
      result_length: sum(length(s) for s in input)
    rules:
      - name: some-shapes
        require: length(input) >= 1
        argument: input
        message: is empty, but needs at least one shape
      - name: no-empty-shape
        for: i in indices(input)
        require: length(input[i]) >= 1
        argument: input
        message: shape {i} is empty, but needs at least one number

  - operators: [SLICE_SHAPE]
    let:
      result: "[input[start + i] for i in indices(output)]"
      result_length: size
    rules:
      - name: shape-slice-start
        require: start >= 0
        argument: start
        message: is {start}, but must not be negative
      - name: shape-slice-size
        require: size >= 1
        argument: size
        message: is {size}, but must be at least 1
      - name: shape-slice-end
        require: known(start, 0) + known(size, 1) <= length(input)
        argument: size
        message: the slice ends at {known(start, 0) + known(size, 1)}, past the input's {length(input)} numbers

  - operators: [CONST_SHAPE, DIM, ADD_SHAPE, SUB_SHAPE, MUL_SHAPE, DIV_FLOOR_SHAPE, DIV_CEIL_SHAPE, MOD_SHAPE,
                MAX_SHAPE, MIN_SHAPE, EXP2_SHAPE, LOG2_FLOOR_SHAPE, LOG2_CEIL_SHAPE, CONCAT_SHAPE, SLICE_SHAPE]
    rules:
      - name: result-length
        output: length(output)
        equals: result_length
        message: has {length(output)} numbers, but the operator gives {result_length}
        note: Only CONCAT_SHAPE says this. The others imply it by the numbers that they write.

# What follows changes no rule. It tells "tosagen lint --conditions" where we differ from the pseudocode on purpose.
departures:
  - statement: 3d7d3826
    operators: [CAST]
    meant: "!is_floating_point<in_t>()"
    note: The test of what may be cast to blocks is inverted. Its comment and the rows allow only floating-point types.
  - statement: 206b2c32
    operators: [MUL]
    meant: shift == 0 || in_t == i32_t
    note: It names int32_t, which is no type of a tensor.
  - statement: 32dc4973
    operators: [CONV2D]
    meant: weight_zp != 0 && weight_t != i8_t
    note: In 1.0.2 it names int8_t, which is no type of a tensor.
  - statement: 2fa7baf2
    operators: [MATMUL]
    meant: in_t != i8_t && !(A_zp == 0 && B_zp == 0)
    note: In 1.0.2 the test of the type is inverted. Its comment and later revisions agree with the other operators.
  - statement: f820dfe5
    operators: [ASSERT_EQUAL_SHAPE]
    meant: "!(input2[index] == 1 || input2[index] == input1[index])"
    note: It reads an "input" that the operator does not have.
  - statement: "63620884"
    operators: [CONCAT_SHAPE]
    meant: length(flatten(input)) != length(output)
    note: The sum of the lengths is written in words.
  - statement: 860e592e
    meant: b_i64 <= 0 || a_i64 - b_i64 >= minimum_s<in_t>()
    note: The lower bound of apply_sub_s names int_t for in_t.
  - statement: 9b4819c1
    meant: b_i64 >= 0 || a_i64 - b_i64 <= maximum_s<in_t>()
    note: So does its upper bound.
  - statement: 6d717055
    operators: [POW]
    meant: tensor_size(shape1) > 1 && tensor_size(shape2) > 1 || !(value1 <= 0 && value2 <= 0)
    note: Rules cannot pair the numbers of two floating-point constants, so power-of-zero needs one of them to be single.
  - statement: 455525fd
    note: The depth of nesting is a rule of the graph. One operation alone stands at depth 0.
  - statement: f0d4ae1e
    note: Every caller of apply_broadcast passes a position of the output, whose rank is right.
  - statement: 01b1a743
    note: The batch shape of a product is never aligned to fewer axes than it has.
  - statement: 2a159dea
    note: No operator calls make_unsigned.
  - statement: bf978222
    note: A block-scaled type takes the other overload of access_elem_type.

implied:
  - rules: [whole-blocks]
    operators: [CUSTOM, COND_IF, WHILE_LOOP]
    note: Their lists take any type, and the introduction says what a block-scaled tensor is.
  - rules: [whole-blocks]
    operators: [RESCALE]
    argument: multiplier
  - rules: [shape-range, variable-shape, variable-size]
    note: The introduction limits every shape and every tensor.
  - rules: [kept-axes, concat-output-rank, concat-kept-axes, output-scale-shape]
    note: The input is read at the positions of the output.
  - rules: [same-rank]
    operators: [REDUCE_ALL, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, REDUCE_PRODUCT, REDUCE_SUM]
  - rules: [scale-shape, scales-stay]
    operators: [ROW_GATHER_BLOCK_SCALED]
  - rules: [new-shape, gathered-batch, gathered-shape, multiplier-type, channel-count, mode-fits-types]
    note: The descriptions of the arguments, or the labels of the rows, say this.
  - rules: [same-count, whole-blocks]
    operators: [RESHAPE]
    if: shape(output) != shape
    note: The pseudocode looks only at the shape that is asked for, and takes the output to have it.
  - rules: [same-count, reshaped-blocks]
    operators: [RESHAPE_BLOCK_SCALED]
    if: value_shape2 != new_value_shape
  - rules: [multiplier-sign, rescale-shift]
    if: "NC != (per_channel ? shape[-1] : 1)"
    note: The pseudocode reads no more numbers than there are channels.
  - rules: [multiplier-sign, rescale-shift, result-range]
    by: REQUIRE
  - rules: [result-range]
    operators: [MUL_SHAPE]
    note: A product wraps in the pseudocode.
  - rules: [zero-point-fits-type, rescale-zero-point-fits-type, multiplier-fits-type, whole-parameters,
            bound-fits-type, pad-const-fits-type, table-fits-type]
    note: The pseudocode's numbers have their types, where a caller of a validator can give any number.
  - rules: [quotient-fits-type]
    by: REQUIRE
  - rules: [scatter-once]
    note: No indices could meet the REQUIRE.
  - rules: [row-count]
    if: row_count > K
    note: No indices could meet the REQUIRE.
  - rules: [list-members, output-members]
    operators: [COND_IF]
    if: >-
      tensor_list_type(input_list) != tosa_input_type(then_graph)
      || tensor_list_type(input_list) != tosa_input_type(else_graph)
      || tensor_list_type(output_list) != tosa_output_type(then_graph)
      || tensor_list_type(output_list) != tosa_output_type(else_graph)
    note: The ERROR_IFs compare only shapes, but the tensors are passed on as they are.
  - rules: [list-members, output-members]
    operators: [WHILE_LOOP]
    if: >-
      tensor_list_type(input_list) != tensor_list_type(output_list)
      || tensor_list_type(input_list) != tosa_input_type(cond_graph)
      || tensor_list_type(input_list) != tosa_input_type(body_graph)
      || tensor_list_type(input_list) != tosa_output_type(body_graph)
  - rules: [initial-type, initial-shape]
    note: The REQUIREs are reached only at a variable's first declaration, which one operation does not show.

# The arguments, shapes and ranks that the conditions were written for. After the first revision stands only what is
# different. An operator with any others is reported, since a rule may have moved from the XML to the pseudocode.
written-for:
  2961168:
    - operators: [ARGMAX]
      arguments: input=shape1(1..MAX_RANK) axis nan_mode output=shape(0..MAX_RANK-1)
    - operators: [AVG_POOL2D, AVG_POOL2D_ADAPTIVE]
      arguments: input=[N,IH,IW,C] input_zp=[1] output_zp=[1] kernel=[2] stride=[2] pad=[4] acc_type output=[N,OH,OW,C]
    - operators: [CONV2D]
      arguments: >-
        input=[N,IH,IW,IC] weight=[OC,KH,KW,IC] bias=[BC] input_zp=[1] weight_zp=[1] pad=[4] stride=[2] dilation=[2]
        acc_type local_bound output=[N,OH,OW,OC]
    - operators: [CONV2D_BLOCK_SCALED]
      arguments: >-
        input_data=[N,IH,IW,IC] input_scale=[N,IH,IW,IC/block_size] weight_data=[OC,KH,KW,IC]
        weight_scale=[OC,KH,KW,IC/block_size] bias=[BC] pad=[4] stride=[2] dilation=[2] block_size output=[N,OH,OW,OC]
    - operators: [CONV3D]
      arguments: >-
        input=[N,ID,IH,IW,IC] weight=[OC,KD,KH,KW,IC] bias=[BC] input_zp=[1] weight_zp=[1] pad=[6] stride=[3]
        dilation=[3] acc_type local_bound output=[N,OD,OH,OW,OC]
    - operators: [DEPTHWISE_CONV2D]
      arguments: >-
        input=[N,IH,IW,C] weight=[KH,KW,C,M] bias=[BC] input_zp=[1] weight_zp=[1] pad=[4] stride=[2] dilation=[2]
        acc_type local_bound output=[N,OH,OW,C*M]
    - operators: [FFT2D]
      arguments: input_real=[N,H,W] input_imag=[N,H,W] inverse local_bound output_real=[N,H,W] output_imag=[N,H,W]
    - operators: [MATMUL]
      arguments: A=[N,H,C] B=[N,C,W] A_zp=[1] B_zp=[1] output=[N,H,W]
    - operators: [MATMUL_T]
      arguments: A=[N,H,C] B=[D,W,C] A_zp=[1] B_zp=[1] output=[N,H,W]
    - operators: [MATMUL_T_BLOCK_SCALED]
      arguments: >-
        A_data=[N,H,C] A_scale=[N,H,C/block_size] B_data=[D,W,C] B_scale=[D,W,C/block_size] block_size
        output_data=[N,H,W]
    - operators: [MAX_POOL2D, MAX_POOL2D_ADAPTIVE]
      arguments: input=[N,IH,IW,C] kernel=[2] stride=[2] pad=[4] nan_mode output=[N,OH,OW,C]
    - operators: [RFFT2D]
      arguments: input_real=[N,H,W] local_bound output_real=[N,H,W/2+1] output_imag=[N,H,W/2+1]
    - operators: [TRANSPOSE_CONV2D]
      arguments: >-
        input=[N,IH,IW,IC] weight=[OC,KH,KW,IC] bias=[BC] input_zp=[1] weight_zp=[1] out_pad=[4] stride=[2] acc_type
        local_bound output=[N,OH,OW,OC]
    - operators: [CLAMP]
      arguments: input=shape(0..MAX_RANK) min_val max_val nan_mode output=shape(0..MAX_RANK)
    - operators: [ERF, SIGMOID, TANH]
      arguments: input=shape(0..MAX_RANK) output=shape(0..MAX_RANK)
    - operators: [ADD, BITWISE_AND, BITWISE_OR, BITWISE_XOR, INTDIV, LOGICAL_AND, LOGICAL_LEFT_SHIFT,
                  LOGICAL_RIGHT_SHIFT, LOGICAL_OR, LOGICAL_XOR, POW, SUB, EQUAL, GREATER, GREATER_EQUAL]
      arguments: input1=shape1(0..MAX_RANK) input2=shape2(0..MAX_RANK) output=shape(0..MAX_RANK)
    - operators: [ARITHMETIC_RIGHT_SHIFT]
      arguments: input1=shape1(0..MAX_RANK) input2=shape2(0..MAX_RANK) round output=shape(0..MAX_RANK)
    - operators: [MAXIMUM, MINIMUM]
      arguments: input1=shape1(0..MAX_RANK) input2=shape2(0..MAX_RANK) nan_mode output=shape(0..MAX_RANK)
    - operators: [MUL]
      arguments: input1=shape1(0..MAX_RANK) input2=shape2(0..MAX_RANK) shift=[1] output=shape(0..MAX_RANK)
    - operators: [TABLE]
      arguments: input1=shape(0..MAX_RANK) table=[TABLE_SIZE] output=shape(0..MAX_RANK)
    - operators: [ABS, BITWISE_NOT, CEIL, CLZ, COS, EXP, FLOOR, LOG, LOGICAL_NOT, RECIPROCAL, RSQRT, SIN, IDENTITY]
      arguments: input1=shape(0..MAX_RANK) output=shape(0..MAX_RANK)
    - operators: [NEGATE]
      arguments: input1=shape(0..MAX_RANK) input1_zp=[1] output_zp=[1] output=shape(0..MAX_RANK)
    - operators: [SELECT]
      arguments: >-
        input1=shape1(0..MAX_RANK) input2=shape2(0..MAX_RANK) input3=shape3(0..MAX_RANK) output=shape(0..MAX_RANK)
    - operators: [REDUCE_ALL, REDUCE_ANY, REDUCE_PRODUCT, REDUCE_SUM]
      arguments: input=shape1(1..MAX_RANK) axis output=shape(1..MAX_RANK)
    - operators: [REDUCE_MAX, REDUCE_MIN]
      arguments: input=shape1(1..MAX_RANK) axis nan_mode output=shape(1..MAX_RANK)
    - operators: [CONCAT]
      arguments: input1=shapes1(1..MAX_RANK) axis output=shape(1..MAX_RANK)
    - operators: [PAD]
      arguments: input1=shape1(1..MAX_RANK) padding=[2*rank(shape1)] pad_const=[1] output=shape(1..MAX_RANK)
    - operators: [RESHAPE]
      arguments: input1=shape1(0..MAX_RANK) shape=[rank(shape)] output=shape(0..MAX_RANK)
    - operators: [RESHAPE_BLOCK_SCALED]
      arguments: >-
        input=(value_shape1,scale_shape1)(0..MAX_RANK) new_value_shape=[rank(new_value_shape)] block_size
        output=(value_shape2,scale_shape2)(0..MAX_RANK)
    - operators: [REVERSE]
      arguments: input1=shape(1..MAX_RANK) axis output=shape(1..MAX_RANK)
    - operators: [SLICE]
      arguments: input1=shape1(1..MAX_RANK) start=[rank(shape1)] size=[rank(shape1)] output=shape(1..MAX_RANK)
    - operators: [TILE]
      arguments: input1=shape1(1..MAX_RANK) multiples=[rank(shape1)] output=shape(1..MAX_RANK)
    - operators: [TRANSPOSE]
      arguments: input1=shape1(1..MAX_RANK) perms=[rank(shape1)] output=shape(1..MAX_RANK)
    - operators: [GATHER]
      arguments: values=[N,K,C] indices=[N,W] output=[N,W,C]
    - operators: [ROW_GATHER]
      arguments: values=[N,K,C] indices=[N,W] row_count=[1] output=[N,W*row_count,C]
    - operators: [ROW_GATHER_BLOCK_SCALED]
      arguments: values=shape(4) indices=[N,W] row_count=[1] block_size output=shape1(4)
    - operators: [SCATTER]
      arguments: values_in=[N,K,C] indices=[N,W] input=[N,W,C] values_out=[N,K,C]
    - operators: [RESIZE]
      arguments: input=[N,IH,IW,C] scale=[4] offset=[2] border=[2] mode output=[N,OH,OW,C]
    - operators: [CAST]
      arguments: input=shape(0..MAX_RANK) input_unsigned output=shape(0..MAX_RANK)
    - operators: [CAST_FROM_BLOCK_SCALED]
      arguments: >-
        input_data=shape(1..MAX_RANK) input_scale=in_scale_shape(1..MAX_RANK) block_size output_data=shape(1..MAX_RANK)
    - operators: [CAST_TO_BLOCK_SCALED]
      arguments: >-
        input_data=shape(1..MAX_RANK) block_size output_data=shape(1..MAX_RANK)
        output_scale=out_scale_shape(1..MAX_RANK)
    - operators: [RESCALE]
      arguments: >-
        input=shape(0..MAX_RANK) multiplier=[NC] shift=[NC] input_zp=[1] output_zp=[1] scale32 rounding_mode per_channel
        input_unsigned output_unsigned output=shape(0..MAX_RANK)
    - operators: [CONST]
      arguments: values=shape(0..MAX_RANK) output=shape(0..MAX_RANK)
    - operators: [CUSTOM]
      arguments: input_list operator_name domain_name implementation_attrs output_list
    - operators: [COND_IF]
      arguments: condition=shape(0..MAX_RANK) input_list then_graph else_graph output_list
    - operators: [WHILE_LOOP]
      arguments: input_list cond_graph body_graph output_list
    - operators: [VARIABLE]
      arguments: name var_shape type initial_value=shape(0..MAX_RANK)
    - operators: [VARIABLE_WRITE]
      arguments: input1=shape(0..MAX_RANK) name
    - operators: [VARIABLE_READ]
      arguments: name output1=shape(0..MAX_RANK)
    - operators: [ADD_SHAPE, DIV_CEIL_SHAPE, DIV_FLOOR_SHAPE, MAX_SHAPE, MIN_SHAPE, MOD_SHAPE, MUL_SHAPE, SUB_SHAPE]
      arguments: input1 input2 output
    - operators: [ASSERT_EQUAL_SHAPE]
      arguments: input1 input2 allow_broadcast
    - operators: [CONCAT_SHAPE, EXP2_SHAPE, LOG2_CEIL_SHAPE, LOG2_FLOOR_SHAPE]
      arguments: input output
    - operators: [CONST_SHAPE]
      arguments: values output
    - operators: [DIM]
      arguments: input1=shape(1..MAX_RANK) axis output
    - operators: [SLICE_SHAPE]
      arguments: input start=[1] size=[1] output
  v1.0.2:
    - operators: [CAST]
      arguments: input=shape(0..MAX_RANK) output=shape(0..MAX_RANK)
    - operators: [VARIABLE]
      arguments: name var_shape=var_shape(1) type initial_value=shape(0..MAX_RANK)
  efc88a1:
    - operators: [SLICE_SHAPE]
      arguments: input start size output
  d4140f07:
    - operators: [ARGMIN]
      arguments: input=shape1(1..MAX_RANK) axis nan_mode output=shape(0..MAX_RANK-1)
    - operators: [MATMUL, MATMUL_T]
      arguments: A=A_shape(2..MAX_RANK) B=B_shape(2..MAX_RANK) A_zp=[1] B_zp=[1] output=output_shape(2..MAX_RANK)
  pull request 102: # taken to change only the names
    - operators: [AVG_POOL2D_V2]
      arguments: input=[N,IH,IW,C] input_zp=[1] output_zp=[1] kernel=[2] stride=[2] pad=[4] acc_type output=[N,OH,OW,C]
    - operators: [MAX_POOL2D_V2]
      arguments: input=[N,IH,IW,C] kernel=[2] stride=[2] pad=[4] nan_mode output=[N,OH,OW,C]
