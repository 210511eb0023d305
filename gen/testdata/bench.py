"""Prints the CPU time of one legal CONV2D, with making its arguments, in nanoseconds."""

import sys
import time

import tosa
from tosa import AccType, DataType, Op, tensor

target = tosa.parse_target("TOSA-1.0+INT+8k")


def check_conv2d():
    zero = tensor(DataType.INT8, 1).const(0)
    return target.check(
        Op.CONV2D,
        input=tensor(DataType.INT8, 1, 8, 8, 3),
        weight=tensor(DataType.INT8, 4, 2, 2, 3),
        bias=tensor(DataType.INT32, 4),
        input_zp=zero,
        weight_zp=zero,
        pad=(0, 0, 0, 0),
        stride=(1, 1),
        dilation=(1, 1),
        acc_type=AccType.INT32,
        output=tensor(DataType.INT32, 1, 7, 7, 4),
    )


assert check_conv2d() == []
rounds = int(sys.argv[1])
start = time.process_time_ns()
for _ in range(rounds):
    check_conv2d()
print((time.process_time_ns() - start) / rounds)
