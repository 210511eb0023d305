"""Prints the CPU time of one job, in nanoseconds.

The job "import" imports the module. "conv2d" makes a legal CONV2D's arguments, and
checks it.
"""

import sys
import time

start = time.process_time_ns()
import tosa

import_time = time.process_time_ns() - start
target = tosa.parse_target("TOSA-1.0+INT+8k")


def check_conv2d() -> list[tosa.Violation]:
    zero = tosa.tensor(tosa.DataType.INT8, 1).const(0)
    return target.check(
        tosa.Op.CONV2D,
        input=tosa.tensor(tosa.DataType.INT8, 1, 8, 8, 3),
        weight=tosa.tensor(tosa.DataType.INT8, 4, 2, 2, 3),
        bias=tosa.tensor(tosa.DataType.INT32, 4),
        input_zp=zero,
        weight_zp=zero,
        pad=(0, 0, 0, 0),
        stride=(1, 1),
        dilation=(1, 1),
        acc_type=tosa.AccType.INT32,
        output=tosa.tensor(tosa.DataType.INT32, 1, 7, 7, 4),
    )


def time_conv2d(rounds: int) -> float:
    assert check_conv2d() == []
    start = time.process_time_ns()
    for _ in range(rounds):
        check_conv2d()
    return (time.process_time_ns() - start) / rounds


print(import_time if sys.argv[1] == "import" else time_conv2d(5000))
