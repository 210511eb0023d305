format: 1
name: kernels
templates:
  - template: registry.go.tmpl
    output: registry.go
  - template: kernel.go.tmpl
    each: operator
    output: "{{snake .Operator.Name}}_op.go"
