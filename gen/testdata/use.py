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


EVERYTHING = tosa.parse_target("TOSA-1.1+INT+FP+variable+shape+controlflow+8k")


def rescale(multiplier: int = 1, zero_point: int = 0) -> Operation:
    return Operation(
        Op.RESCALE,
        input=X,
        multiplier=tensor("int32", 1).const(multiplier),
        shift=tensor("int8", 1).const(2),
        input_zp=tensor("int8", 1).const(zero_point),
        output_zp=tensor("int8", 1).const(0),
        scale32=True,
        rounding_mode="single_round",
        per_channel=False,
        input_unsigned=False,
        output_unsigned=False,
        output=X,
    )


class Contents(unittest.TestCase):
    def only_the_second_fails(self, argument: str, *pair: Operation) -> None:
        with self.subTest(pair[1]):
            self.assertEqual(EVERYTHING.check(pair[0]), [])
            self.assertEqual(EVERYTHING.check(pair[1])[0].argument, argument)
            self.assertIn(argument, pair[1].op.content_arguments)

    def test_numbers_that_do_not_fit_their_type(self) -> None:
        self.assertEqual(clamp("int8", 0, 127), [])
        for low, high in [(0, 255), (0.5, 6.5), (0, np.uint8(255)), (0, np.half(6.5))]:
            self.assertIn("condition", clamp("int8", low, high))
        self.only_the_second_fails("input_zp", rescale(1, 127), rescale(1, 300))
        self.only_the_second_fails("multiplier", rescale(2**31 - 1), rescale(2**31))

    def test_constant_data(self) -> None:
        values, rows = tensor("int8", 2, 3, 1), tensor("int8", 2, 2, 1)

        def gather(indices: Any) -> Operation:
            at = tensor("int32", 2, 2).const(indices)
            return Operation(Op.GATHER, values=values, indices=at, output=rows)

        def scatter(indices: Any) -> Operation:
            at = tensor("int32", 2, 2).const(indices)
            return Operation(
                Op.SCATTER, values_in=values, indices=at, input=rows, values_out=values
            )

        def binary(op: Op, data_type: str, first: Any, second: Any) -> Operation:
            x = tensor(data_type, 2)
            return Operation(op, input1=x.const(first), input2=x.const(second), output=x)

        fine = np.array([[0, 2], [2, 1]])
        self.only_the_second_fails("indices", gather(fine), gather(fine + 1))
        self.only_the_second_fails("indices", scatter(fine), scatter([[0, 2], [1, 1]]))
        for op, bad in [(Op.INTDIV, 0), (Op.LOGICAL_LEFT_SHIFT, 40)]:
            pair = [binary(op, "int32", None, [1, n]) for n in (31, bad)]
            self.only_the_second_fails("input2", *pair)
        pair = [binary(Op.POW, "fp32", [2.0, n], None) for n in (0.5, -0.5)]
        self.only_the_second_fails("input1", *pair)
        self.assertNotEqual(repr(pair[0]), repr(pair[1]))
        self.assertNotIn("weight", Op.CONV2D.content_arguments)

    def test_variables_and_dim(self) -> None:
        def variable(data_type: str, *sizes: int) -> Operation:
            return Operation(Op.VARIABLE, name="v", var_shape=sizes, type=data_type)

        six, seven = variable("int8", *[1] * 6), variable("int8", *[1] * 7)
        self.only_the_second_fails("var_shape", six, seven)
        self.only_the_second_fails("type", variable("fp32", 2), variable("bf16", 2))
        self.assertEqual(EVERYTHING.check(Op.DIM, input1=X, axis=3, output=(3,)), [])

    def test_a_vast_concat_gets_an_answer(self) -> None:
        """Comparing each input with each other would take many minutes."""
        inputs = [tensor("int8", None, None)] * 10_000
        with self.assertRaisesRegex(tosa.InferenceError, "MAX_TENSOR_LIST_SIZE"):
            EVERYTHING.infer(Op.CONCAT, input1=inputs, axis=0)


class Inference(unittest.TestCase):
    def test_unknown_dimensions_stay_unknown(self) -> None:
        (output,) = TARGET.infer(
            tosa.Op.MAX_POOL2D,
            input=tosa.tensor("int8", None, 8, 8, 3),
            kernel=(2, 2),
            stride=(2, 2),
            pad=(0, 0, 0, 0),
            nan_mode="propagate",
        )
        self.assertEqual(output.shape, (None, 4, 4, 3))
        self.assertEqual(output, tensor(DataType.INT8, None, 4, 4, 3))

    def test_a_given_output_is_completed_but_not_changed(self) -> None:
        given = tensor(DataType.NONE, 1, None, 4, None)
        self.assertEqual(TARGET.infer(pool(output=given))[0].shape, (1, 4, 4, 3))
        self.assertEqual(given.shape, (1, None, 4, None))

    def test_a_type_that_is_the_callers_choice(self) -> None:
        choices: list[Any] = ["int32", np.int32, tosa.unranked_tensor("int32")]
        for choice in choices:
            (output,) = TARGET.infer(Op.CAST, input=X, output=choice)
            self.assertEqual((output.data_type, output.shape), ("i32_t", X.shape))
        with self.assertRaises(tosa.InferenceError) as raised:
            TARGET.infer(Op.CAST, input=X)
        (violation,) = pickle.loads(pickle.dumps(raised.exception)).violations
        self.assertEqual(violation.message, "needs a type; give bool_t, i16_t or i32_t")

    def test_shapes_and_lists_feed_the_next_operation(self) -> None:
        (height,) = EVERYTHING.infer(Op.DIM, input1=X, axis=1)
        (shape,) = EVERYTHING.infer(Op.CONCAT_SHAPE, input=[height, (24,)])
        self.assertEqual(shape.numbers, (8, 24))
        (flat,) = EVERYTHING.infer(Op.RESHAPE, input1=X, shape=shape)
        branch = tosa.graph([X], [flat, X])
        (outputs,) = EVERYTHING.infer(
            Op.COND_IF,
            condition=tensor("bool"),
            input_list=[X],
            then_graph=branch,
            else_graph=branch,
        )
        self.assertEqual([one.shape for one in outputs.members], [(8, 24), X.shape])


class Frameworks(unittest.TestCase):
    def test_dtypes_are_names(self) -> None:
        class dtype:
            """As much of torch.dtype as the module may rely on."""

            def __repr__(self) -> str:
                return "torch.int8"

        names: list[Any] = [np.int8, np.dtype("int8"), dtype(), "torch.int8"]
        for name in names:
            self.assertEqual(tensor(name, 1, 8, 8, 3), X)
            self.assertEqual(tosa.parse_data_type(name), DataType.INT8)
            self.assertTrue(TARGET.allows(Op.REVERSE, name, name))
        self.assertEqual(tosa.parse_data_type(np.bool_), DataType.BOOL)
        self.assertEqual(tosa.parse_data_type(np.dtype(">f4")), DataType.FP32)
        self.assertEqual(tosa.parse_data_type("torch.float8_e4m3fn"), DataType.FP8E4M3)
        with self.assertRaisesRegex(ValueError, "'uint8' is no data type"):
            tensor(np.uint8)

    def test_a_dtype_as_an_attribute(self) -> None:
        zero = tensor(np.int8, 1).const(0)
        window: Any = {"kernel": (1, 1), "stride": (1, 1), "pad": (0, 0, 0, 0)}
        names: list[Any] = [np.int32, np.dtype("int32")]
        for acc_type in names:
            outputs = TARGET.infer(
                Op.AVG_POOL2D,
                input=X,
                input_zp=zero,
                output_zp=zero,
                acc_type=acc_type,
                **window,
            )
            self.assertEqual(outputs, (X,))


class Violations(unittest.TestCase):
    def test_a_violation_names_its_condition(self) -> None:
        (violation,) = TARGET.check(pool(stride=(2, 0)))
        for same in [
            violation,
            violation._replace(message=""),
            copy.copy(violation),
            pickle.loads(pickle.dumps(violation)),
        ]:
            self.assertEqual(same.condition, "stride")
        self.assertEqual(TARGET.check(pool(kernel=None, input=None))[0].condition, "")

    def test_it_is_still_a_tuple_of_five(self) -> None:
        (violation,) = TARGET.check(pool(stride=(2, 0)))
        op, argument, rule, message, needs = violation
        self.assertEqual(tosa.Violation(op, argument, rule, message), violation)
        self.assertEqual(tosa.Violation._make(violation).needs, needs)
        self.assertRegex(repr(violation), r"^Violation\(op=Op.MAX_POOL2D, argument=")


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
            "8 is neither a DataType": lambda: loose.parse_data_type(8),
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
