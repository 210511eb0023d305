# All that a vendor publishes, from one file: tosagen generate --config examples/backend/tosagen.yaml
format: 1
backend: npu.yaml
outputs:
  - command: html
    output: generated/npu.html
  - command: compliance
    lang: markdown
    output: SUPPORTED.md
  - command: compliance
    lang: go
    package: npu
    output: generated/npu/npu.go
  - command: compliance
    lang: cpp
    standalone: true
    namespace: npu
    output: generated/npu.h
  - command: compliance
    lang: python
    output: generated/npu.py
