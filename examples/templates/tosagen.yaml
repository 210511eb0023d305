format: 1
xml: builtin
exclude: [CUSTOM]
names:
  numpy: {bool_t: bool, i8_t: int8, i16_t: int16, i32_t: int32, fp16_t: float16, fp32_t: float32}
outputs:
  - command: render
    template: enum.tmpl
    target: TOSA-1.0+INT
    region: operators
    output: ops.h
  - command: render
    template: operands.json.tmpl
    output: generated/operands.json
  - command: render
    template: casts.py.tmpl
    target: TOSA-1.0+INT+FP
    output: generated/casts.py
  - command: render
    template: kernels
    target: TOSA-1.0+INT
    set: {package: kernels}
    output: generated/kernels
