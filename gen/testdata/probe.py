"""Answers the questions of package cases with the module tosa, one on each line.

It also answers "target TEXT", "type NAME" and the look-ups of the Go probe in testenv.
"""

import struct
import sys
from functools import cache

import tosa

ABSENT, TENSOR, UNRANKED, INTS, SHAPE, SCALAR, ENUM, LIST, OPAQUE, GRAPH = range(10)
UNKNOWN = -(2**63)
LISTS = (tosa.Kind.TENSOR_LIST, tosa.Kind.SHAPE_LIST)


def read_numbers(words):
    numbers = [int(next(words)) for _ in range(int(next(words)))]
    return [None if n == UNKNOWN else n for n in numbers]


def read_values(words, arguments=None):
    count = int(next(words))
    return [read_value(words, arguments and arguments[i]) for i in range(count)]


def read_value(words, argument):
    """Return what a user would write; where nobody could, use the module's insides."""
    form, constant, name = int(next(words)), next(words) == "1", next(words)
    dimensions, numbers = read_numbers(words), read_numbers(words)
    bits = [int(next(words)) for _ in range(int(next(words)))]
    reals = [struct.unpack("d", struct.pack("q", n))[0] for n in bits]
    members = read_values(words)
    takes_list = argument is not None and argument.kind in LISTS
    if form == ABSENT:
        return tosa._LEFT_OUT
    if form == ENUM:
        enum = argument.enum
        return enum(numbers[0]) if numbers[0] in list(enum) else tuple(numbers)
    if form == INTS and takes_list:
        return tosa._row(tosa._INTS, tosa._whole_numbers(tuple(numbers)))
    if form == INTS:
        is_one = argument is not None and len(numbers) == 1 and numbers[0] is not None
        return numbers[0] if is_one else tuple(numbers)
    if form == LIST and takes_list and not constant:
        return members
    if form == SHAPE:
        value, numbers = tosa.shape(*numbers), []
    elif form == TENSOR:
        value = tosa.tensor(name, *dimensions)
    elif form == UNRANKED:
        value = tosa.unranked_tensor(name)
    elif form == SCALAR:
        value = tosa.scalar(name)
    elif form == LIST:
        value = tosa._list(members)
    elif form == GRAPH:
        value = tosa.graph(members[0].members, members[1].members)
    else:
        value = tosa.opaque()
    if reals and not tosa._TYPES[value.type].is_floating:
        return value.holding((), reals[0])
    if numbers or reals:
        return value.const(numbers or reals)
    return value.const() if constant else value


def read_operation(words):
    op = parse(tosa.parse_op, next(words))
    pairs = zip(op.arguments, read_values(words, op.arguments), strict=True)
    return op, {a.name: value for a, value in pairs if value is not tosa._LEFT_OUT}


def describe(choice):
    text = ""
    for need in choice:
        profiles = "|".join(p for p in tosa.Profile if p in need.profiles)
        extensions = "|".join(e for e in tosa.Extension if e in need.extensions)
        text += f" ({need.version or ''};{profiles};{extensions})"
    return text


def check(words):
    target = parse(tosa.parse_target, next(words))
    op, arguments = read_operation(words)
    found = target.check(op, **arguments)
    return " | ".join(f"{v}{describe(v.needs)}" for v in found) or "ok"


def names(words):
    target = parse(tosa.parse_target, next(words))
    op, arguments = read_operation(words)
    return "|".join(v.condition or "-" for v in target.check(op, **arguments)) or "ok"


def infer(words):
    target = parse(tosa.parse_target, next(words))
    op, arguments = read_operation(words)
    try:
        outputs = target.infer(op, **arguments)
    except tosa.InferenceError as error:
        return " | ".join(f"{v}{describe(v.needs)}" for v in error.violations)
    return " ".join(map(str, ["ok", *write_values(outputs)]))


def write_values(values):
    yield len(values)
    for value in values:
        form = value.form.bit_length() - 1
        yield from (form, 0 if form == LIST else value.constant, value.data_type or "-")
        for numbers in (value.shape or (), value.numbers or (), ()):
            yield len(numbers)
            yield from (UNKNOWN if n is None else n for n in numbers)
        yield from write_values(value.members)


def smallest(words):
    next(words)
    op, arguments = read_operation(words)
    try:
        targets = tosa.smallest_targets([tosa.Operation(op, **arguments)])
    except tosa.NoTargetError:
        return "none"
    return " ".join(map(str, targets))


def look_up(text, op=None, *types):
    target = parse(tosa.parse_target, text)
    if target == "invalid":
        return target
    if op is None:
        signatures = sum(len(target.signatures(op)) for op in tosa.Op)
        return f"{target} {len(target.ops())} {signatures}"
    op = parse(tosa.parse_op, op)
    if len(types) != len(op.typed_arguments):
        return "0"  # where the other languages say no, Python raises TypeError
    return f"{target.allows(op, *types):d}{describe(op.requires(*types))}"


@cache
def parse(parser, text):
    try:
        return parser(text)
    except ValueError:
        return "invalid"


def answer(line):
    kind, _, rest = line.removesuffix("\n").partition(" ")
    if kind in ("check", "names", "infer", "smallest"):
        return globals()[kind](iter(rest.split()))
    if kind == "target":
        return parse(tosa.parse_target, rest)
    if kind == "type":
        return parse(tosa.parse_data_type, rest)
    return look_up(*line.split())


sys.stdout.reconfigure(encoding="utf-8")
sys.stdout.writelines([f"{answer(line)}\n" for line in sys.stdin])
