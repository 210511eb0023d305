# What "make" writes into out/: the built-in specification in every language.
format: 1
xml: tosa.xml
outputs:
  - command: adoc
    outdir: out/adoc
  - command: compliance
    lang: go
    output: out/tosa/tosa.go
  - command: compliance
    lang: python
    output: out/python/tosa.py
  - command: compliance
    lang: cpp
    standalone: true
    output: out/cpp/tosa.h
  - command: compliance
    lang: cpp
    glue: tosa.h
    output: out/cpp/tosa_mlir.h
  - command: compliance
    lang: cpp
    output: out/mlir/TosaComplianceData.h.inc
  - command: compliance
    lang: cpp
    sections: true
    output: out/mlir/TosaSpec.h.inc
  - command: compliance
    lang: tablegen
    output: out/mlir/TosaSpec.td
  - command: compliance
    lang: json
    output: out/tosa.json
  - command: html
    output: out/tosa.html
