"""Uses the module of the built-in specification as a backend would.

mypy checks this file too, which shows that the module's annotations allow these calls.
"""

import copy
import inspect
import pickle
import unittest
from collections.abc import Callable
from typing import Any

import numpy as np

import tosa
from tosa import DataType, Op, Operation, tensor

TARGET = tosa.parse_target("TOSA-1.0+INT+8k")
X = tensor(DataType.INT8, 1, 8, 8, 3)


def pool(**changes: Any) -> Operation:
    arguments: dict[str, Any] = {
        "input": X,
        "kernel": (2, 2),
        "stride": (2, 2),
        "pad": (0, 0, 0, 0),
        "nan_mode": tosa.NaNPropagationMode.PROPAGATE,
        "output": tensor(DataType.INT8, 1, 4, 4, 3),
    }
    return Operation(Op.MAX_POOL2D, **(arguments | changes))


def clamp(data_type: str, low: Any, high: Any) -> list[str]:
    target, x = tosa.parse_target("TOSA-1.0+INT+FP"), tensor(data_type, 4)
    found = target.check(
        Op.CLAMP, input=x, min_val=low, max_val=high, nan_mode="ignore", output=x
    )
    return [violation.rule for violation in found]


class PlainPython(unittest.TestCase):
    def test_dimensions_in_any_form(self) -> None:
        for same in [
            tensor(DataType.INT8, [1, 8, 8, 3]),
            tensor("int8", (1, 8, 8, 3)),
            tensor("i8_t", map(int, "1883")),
            tensor("I8", np.array([1, 8, 8, 3])),
            tensor(np.dtype(np.int8).name, np.int64(1), np.uint8(8), 8, 3),
        ]:
            self.assertEqual(same, X)
        self.assertNotEqual(tensor(DataType.INT8, 1, 8, 8, None), X)
        self.assertEqual(tensor(DataType.INT8, ()), tensor(DataType.INT8))

    def test_attributes_in_any_form(self) -> None:
        for stride in [[2, 2], np.array([2, 2]), (np.int32(2), 2), [2, None], None]:
            self.assertEqual(TARGET.check(pool(stride=stride)), [])
        for stride in [(2, 0), [2, 0], np.array([2, 0]), iter([2, 0]), [None, 0]]:
            (violation,) = TARGET.check(pool(stride=stride))
            self.assertEqual(violation.message, "stride_x is 0, but must be at least 1")
        for mode in ["propagate", 1, np.int64(1), None]:
            self.assertEqual(TARGET.check(pool(nan_mode=mode)), [])

    def test_numpy_integers_do_not_wrap_around(self) -> None:
        found = TARGET.check(pool(pad=np.full(4, 2**63 - 1)))
        self.assertIn("span_y overflows 64 bits", [v.message for v in found])

    def test_numbers_as_bounds(self) -> None:
        self.assertEqual(clamp("int8", -5, np.int8(5)), [])
        self.assertEqual(clamp("int8", 5, -5), ["condition"])
        self.assertEqual(clamp("float32", 0, np.float32(0.5)), [])
        self.assertEqual(clamp("float32", 0.5, 0), ["condition"])
        self.assertEqual(clamp("float32", 0.0, float("nan"))[0], "condition")
        self.assertEqual(clamp("int8", tosa.scalar("int16", 0), 5), ["types"])

    def test_constants(self) -> None:
        zero_point = tensor(DataType.INT8, 1)
        for same in [
            zero_point.const([3]),
            zero_point.const(np.int8(3)),
            zero_point.const(np.array([[3]])),
        ]:
            self.assertEqual(same, zero_point.const(3))
        self.assertNotEqual(zero_point.const(3), zero_point.const())
        self.assertEqual(zero_point, tensor(DataType.INT8, 1))

    def test_lists_and_shapes(self) -> None:
        both = tensor(DataType.INT8, 2, 8, 8, 3)
        self.assertEqual(
            TARGET.check(Op.CONCAT, input1=[X, X], axis=0, output=both), []
        )
        self.assertTrue(TARGET.check(Op.CONCAT, input1=(X,), axis=0, output=both))
        flat = tensor(DataType.INT8, 192)
        self.assertEqual(
            TARGET.check(Op.RESHAPE, input1=X, shape=[192], output=flat), []
        )
        found = TARGET.check(Op.RESHAPE, input1=X, shape=tosa.shape(192), output=flat)
        self.assertEqual([violation.rule for violation in found], ["constant"])

    def test_everything_can_be_copied_and_pickled(self) -> None:
        x = tensor(DataType.INT16, None, 8, None, 3)
        operation = pool(input=x, output=tensor(DataType.INT16, 1, 4, 4, 3))
        found = TARGET.check(operation)
        self.assertEqual(
            [str(need) for need in found[0].needs], ["version 1.0 and int16"]
        )
        everything = (TARGET, operation, found)
        for copied in [
            copy.deepcopy(everything),
            pickle.loads(pickle.dumps(everything)),
        ]:
            self.assertEqual(copied[0].check(copied[1]), found)
            self.assertEqual(copied[2], found)
            self.assertIn(copied[0], {TARGET})

    def test_names_print_as_words(self) -> None:
        mode = tosa.ResizeMode.BILINEAR
        text = f"{tosa.Rule.TYPES} {Op.ADD} {DataType.INT8} {mode} {mode:d} {TARGET}"
        self.assertEqual(text, "types ADD i8_t BILINEAR 2 TOSA-1.0+INT+8k")

    def test_repr_is_source_code(self) -> None:
        operation = pool(input=tensor(DataType.INT8, None, 8, 8, 3).const())
        self.assertEqual(repr(eval(repr(operation), vars(tosa))), repr(operation))

    def test_everything_public_has_a_docstring(self) -> None:
        public = [getattr(tosa, name) for name in tosa.__all__ if not name.isupper()]
        members = [
            member
            for owner in public
            for name, member in vars(owner).items()
            if not name.startswith("_")
            and (inspect.isfunction(member) or isinstance(member, property))
        ]
        self.assertIn(tosa.Target.check, members)
        self.assertEqual([one for one in public + members if not one.__doc__], [])


class Targets(unittest.TestCase):
    def test_a_target_that_is_not_valid_says_why(self) -> None:
        version, extensions = tosa.Version(1, 0), [tosa.Extension.BF16]
        target = tosa.Target(version, [tosa.Profile.INT], extensions)
        self.assertEqual(target.check(pool()), target.validate())
        self.assertEqual(
            str(target.validate()[0]), "target: the extension bf16 requires FP"
        )
        self.assertEqual(target.ops(), [])

    def test_smallest_targets_of_several_operations(self) -> None:
        x = tensor(DataType.FP32, 4)
        operations = [pool(), Operation(Op.SIN, input1=x, output=x)]
        smallest = tosa.smallest_targets(iter(operations))
        self.assertEqual(list(map(str, smallest)), ["TOSA-1.0+INT+FP+8k"])
        with self.assertRaisesRegex(tosa.NoTargetError, r"operations\[2\]") as raised:
            tosa.smallest_targets([*operations, pool(stride=(0, 2))])
        self.assertEqual(list(raised.exception.violations), [2])


class Misuse(unittest.TestCase):
    def refuses(
        self, kind: type[Exception], words: str, call: Callable[[], Any]
    ) -> None:
        with self.subTest(words), self.assertRaises(kind) as raised:
            call()
        self.assertIn(words, str(raised.exception))

    def test_wrong_kinds_of_object(self) -> None:
        loose: Any = tosa  # mypy refuses these calls too
        target: Any = TARGET
        calls: dict[str, Callable[[], Any]] = {
            "no argument 'strides'; did you mean 'stride'?": lambda: pool(strides=2),
            "MAX_POOL2D stride: 2.0 is neither a whole": lambda: pool(stride=(2.0, 2)),
            "takes whole numbers, not '2'": lambda: pool(stride="2"),
            "takes whole numbers, not the float 2.0": lambda: pool(stride=2.0),
            "takes whole numbers, not {2}": lambda: pool(stride={2}),
            "not an array; describe that with tensor()": lambda: pool(input=np.ones(3)),
            "whole numbers, not an array": lambda: pool(pad=np.ones((2, 2), int)),
            "an array is no tensor": lambda: pool(input=[X, np.ones((2, 2))]),
            "a list of inputs": lambda: loose.graph(X, X),
            "[1, 2] is neither a DataType": lambda: loose.tensor([1, 2], "int8"),
            "'N' is neither a whole number": lambda: loose.tensor("int8", "N", 3),
            "i8_t holds whole numbers": lambda: X.const(0.5),
            "None is no str": lambda: loose.parse_target(None),
            "8 is neither a DataType nor the name of one": lambda: loose.parse_data_type(8),
            "'1.0' is no Version": lambda: loose.Target("1.0", []),
            "a list of profiles": lambda: loose.Target((1, 0), tosa.Profile.INT),
            "None is no Op": lambda: target.check(None),
            "has its arguments already": lambda: target.check(pool(), input=X),
            "each of (input1, input2, output)": lambda: target.allows(Op.ADD, "i32"),
            "Op.ADD is no Operation": lambda: loose.smallest_targets([Op.ADD]),
        }
        for words, call in calls.items():
            self.refuses(TypeError, words, call)

    def test_wrong_values(self) -> None:
        calls: dict[str, Callable[[], Any]] = {
            "does not fit into 64 bits": lambda: tensor(DataType.INT8, 2**63),
            "'uint8' is no data type": lambda: tensor("uint8"),
            "did you mean 'propagate'?": lambda: pool(nan_mode="propagates"),
            "did you mean 'conv2d'?": lambda: tosa.parse_op("CONV_2D"),
            "has split mxfp up": lambda: tosa.parse_target("TOSA-1.1+FP+mxfp"),
            "bf16 requires FP": lambda: tosa.parse_target("TOSA-1.0+INT+bf16"),
        }
        for words, call in calls.items():
            self.refuses(ValueError, words, call)


if __name__ == "__main__":
    unittest.main()
