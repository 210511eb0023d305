"""Prints the CPU time of one job, in nanoseconds.

The job "import" imports the module. "conv2d" makes a legal CONV2D's arguments, and
checks it. "infer" prints instead how many times as long it takes to infer its output.
"""

import sys
import time
from collections.abc import Callable

start = time.process_time_ns()
import tosa

import_time = time.process_time_ns() - start
target = tosa.parse_target("TOSA-1.0+INT+8k")


def conv2d(run: Callable[..., object], output: tosa.Value | None) -> object:
    zero = tosa.tensor(tosa.DataType.INT8, 1).const(0)
    return run(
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
        output=output,
    )


def check() -> object:
    return conv2d(target.check, tosa.tensor(tosa.DataType.INT32, 1, 7, 7, 4))


def infer() -> object:
    return conv2d(target.infer, None)


def time_of(job: Callable[[], object], rounds: int) -> float:
    start = time.process_time_ns()
    for _ in range(rounds):
        job()
    return (time.process_time_ns() - start) / rounds


assert check() == []
if sys.argv[1] == "import":
    print(import_time)
elif sys.argv[1] == "conv2d":
    print(time_of(check, 5000))
else:
    turns = [(time_of(infer, 100), time_of(check, 100)) for _ in range(25)]
    print(sum(a for a, _ in turns) / sum(b for _, b in turns))
