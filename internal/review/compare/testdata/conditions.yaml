# The conditions of the small specification, which agree with the pseudocode beside this file.
format: 1

conditions:
  - operators: [BLUR2D]
    rules:
      - name: step
        for: side in step
        require: 1 <= side <= 9
        message: "{name(side)} is {side}, but must be from 1 to 9"
      - name: zero-point
        if: in_t != i8_t
        require: input_zp == 0
        argument: input_zp
        message: is {input_zp}, but must be 0
      - name: whole-steps
        if: step_x >= 1
        require: (W + 3) % step_x == 0
        message: step_x does not divide the width with its margin
      - name: area
        require: H * W < 5000
        message: the image is too large
      - name: whole-blocks
        if: is_block_scale(in_t)
        require: W % block_size(in_t) == 0
        message: W is no multiple of a block
      - name: mirror
        if: edge == MIRROR
        require: H > step_y
        message: the image is too low to mirror
      - name: batch
        require: N <= 64
        message: N is {N}, but must be at most 64
  - operators: [FLIP]
    rules:
      - name: some-axis
        require: rank(input) >= 1
        message: a scalar cannot be flipped
      - name: short-axes
        for: i in axes(input)
        if: i > 0
        require: shape[i] <= 300
        message: dimension {i} is too long

implied:
  - rules: [batch]
