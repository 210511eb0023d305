# Conditions that mean nothing, and use every kind of expression and of message, so that each language's spelling of
# them is held to the interpreter's.
format: 1
conditions:
  - operators: [CONV2D]
    let:
      area: IH * IW
      class: if(stride_y > 1, pow2(stride_y * 20), bit_length(-pad_top))
    rules:
      - name: arithmetic
        require: (area - KH) / pad_top % pad_left != min(KW, max(OH, 2)) + known(N, 1)
        message: "{area} {(area - KH) / pad_top} {KH % pad_left} {class} {{braces}} {1 - -9223372036854775805}"
      - name: choose
        require: class < 3 || if(N == 1, in_t, out_t) == i8_t
        message: "{if(N == 1, in_t, out_t)} and {acc_type} in {pad} of {shape(weight)}"
      - name: totals
        require: sum(n for n in shape(input)) >= product(n + 1 for n in shape(output))
        message: "{sum(n * n for n in shape(input))} {tensor_size(output)}"
      - name: quantifiers
        if: any(a == b for a in shape(input), b in shape(weight)) && !all(n > 2 for n in shape(output))
        require: may(is_unknown(area)) || any(n == KH for n in shape(output))
        message: |
          "quotes" 'and' \back\n %d %s ??/ */ /* """ {{x}} <b> é 字 😀 $x `y`
      - name: types
        for: t in tensors
        require: bits(t) * block_size(t) <= MAX_LOG2_SIZE && (is_floating_point(t) || is_constant(t) || is_integer(t))
        message: "{name(t)} {type(t)} {bits(t)}"
      - name: needs
        if: given(local_bound) && local_bound
        needs: [PRO-FP, EXT-BF16]
        message: a bound
      - name: recent
        since: 1.1
        require: KH != KW
        argument: weight
        message: square
  - operators: [CLAMP]
    rules:
      - name: order
        require: min_val >= max_val || max_val <= 1 || 0 < min_val || is_nan(min_val)
        message: "{min_val} {max_val} {nan_mode}"
  - operators: [CONCAT]
    rules:
      - name: members
        for: t in input1, i in axes(t)
        require: shape(t)[i] <= shape(input1[length(input1) - 1])[-1] || shape(input1[axis])[i] == 1
        message: "{i} {shape(t)} {type(input1[9])} {shape(input1[-1])}"
  - operators: [RESHAPE]
    rules:
      - name: numbers
        require: shape[shape[0]] != 1 && length(shape) > 1
        message: "{shape} {shape[-1]}"
  - operators: [SCATTER]
    rules:
      - name: contents
        require: first_repeat(indices, N) < 1 && least_sign(indices) != 0
        message: "{first_repeat(indices, 2)} {first_repeat(indices, 0)} {length(elements(indices))} {maximum(input)}"
  - operators: [POW]
    rules:
      - name: reals
        for: t in inputs
        require: is_whole(t) && least_sign(t) > 0
        message: "{least_sign(t)}"
  - operators: [COND_IF]
    rules:
      - name: graphs
        for: t in inputs(then_graph)
        require: rank(t) > length(outputs(else_graph))
        message: "{shape(t)}"
  - operators: [ABS]
    rules:
      - name: never
        require: "false"
        message: no
  - operators: [NEGATE]
    rules:
      - name: constant-fault
        require: 1 / 0 == 1
        message: "{1 / 0}"
