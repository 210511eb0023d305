# An imaginary device. docs/backend.md describes the format.
format: 1
name: Example NPU
target: TOSA-1.0+INT+int16+8k
maxima: {MAX_RANK: 4, MAX_KERNEL: 64}
rules:
  - name: indexing
    operators: [GATHER, SCATTER]
    unsupported: true
    reason: There is no indexed memory access.

  - name: matmul-bytes
    operators: [MATMUL]
    types: {A: [i8], B: [i8]}
    reason: The multiplier takes bytes.

  - name: pool-stride
    operators: [AVG_POOL2D, MAX_POOL2D]
    require: stride_y <= 3 && stride_x <= 3
    reason: The line buffer holds three rows.

  - name: padded-window
    operators: [AVG_POOL2D]
    if: any(edge > 0 for edge in pad)
    require: kernel_y <= 8 && kernel_x <= 8
    reason: The divisors of a padded window come from a table of 64.

  - name: narrow-reductions
    groups: [reduction]
    except: [REDUCE_SUM]
    types: {input: [i8, i16]}
    reason: The comparators are 16 bits wide, and there is no logic unit behind them.

  - name: filter-bank
    operators: [CONV2D, DEPTHWISE_CONV2D]
    let:
      window: KH * KW
    require: is_constant(weight) && window <= 256
    reason: The compiler packs each filter into one bank.

  - name: nearest-only
    operators: [RESIZE]
    if: mode == BILINEAR
    unsupported: true
    reason: The scaler only repeats pixels.

  - name: dimension-size
    operators: all
    except: [CONST]
    for: t in tensors, size in shape(t)
    require: size <= 16384
    reason: A descriptor has 14 bits for each dimension.
