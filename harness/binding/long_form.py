"""The keys of a binding that say how the code is called, read and checked against the role."""

from harness.binding.phrases import BadPhrase, names_in, read_arguments, read_step
from harness.errors import Mistake
from harness.roles import Role
from harness.spec.document import Node
from harness.spec.validate import Schema

Adapting = dict[str, str]  # each key's checked Python expression, and the value of `each`


def _phrase(description: str) -> Schema:
    item = {"type": ["string", "number", "boolean"]}
    choices = [{"type": "string", "minLength": 1}, {"type": "array", "items": item}]
    return {"description": description, "anyOf": choices}


LONG_FORM: dict[str, Schema] = {
    "args": _phrase("What `call` is given, such as [y_pred, y_true] or [k=n_neighbors]."),
    "fit": _phrase("The method that fits: a name, or a call such as train(X, column(y))."),
    "predict": _phrase("The method that predicts: a name, or a call."),
    "transform": _phrase("A scaler's method: a name, or a call."),
    "inverse_transform": _phrase("A scaler's method: a name, or a call."),
    "split": _phrase("A splitter's method: a name, or a call."),
    "coef": _phrase("Where the coefficients are, such as weights[1:]."),
    "intercept": _phrase("Where the intercept is, such as weights[0]."),
    "returns": _phrase("The answer within `result`, such as result[0]."),
    "each": {
        "type": "string",
        "enum": ["row", "column", "step"],
        "description": "The code handles only one of these in a call.",
    },
}

FIT_DATA = {"model": ("X", "y"), "scaler": ("X",), "splitter": ("X",)}
_METHODS = {
    "function": ("fit", "predict"),
    "model": ("fit", "predict"),
    "scaler": ("fit", "transform", "inverse_transform"),
    "splitter": ("split",),
}


def read_long_form(node: Node, role: Role, mistakes: list[Mistake]) -> Adapting:
    adapting: Adapting = {}
    known, before = keys_for(role), len(mistakes)
    for key in LONG_FORM:
        if (child := node.get(key)) is None:
            continue
        if key not in known:
            message = f"{key!r} does not apply to {role.name}, which takes {', '.join(known)}."
            mistakes.append(child.key_mistake(message))
            continue
        try:
            adapting[key] = _read(key, _text(child), role, has_fit="fit" in adapting)
        except BadPhrase as problem:
            mistakes.append(child.mistake(str(problem)))
    if len(mistakes) == before and (args := node.get("args")):
        mistakes += map(args.mistake, _unpassed(role, adapting))
    return adapting


def keys_for(role: Role) -> list[str]:
    attributes = [part.optional[:-1] for part in role.parts if part.optional.endswith("_")]
    each = ["each"] * bool(unit_of(role))
    return ["args", *_METHODS[role.shape], *attributes, "returns", *each]


def unit_of(role: Role) -> str:
    """What `each` can be for this role."""
    if role.shape == "model" or "window" in role.counts:
        return "row"
    if role.shape == "scaler" or "n_lags" in role.counts:
        return "column"
    return "step" if role.data == ("y",) and "horizon" in role.counts else ""


def used_names(adapting: Adapting) -> set[str]:
    return names_in(*(phrase for key, phrase in adapting.items() if key != "each"))


def _text(node: Node) -> str:
    """Joining a list also mends `[f(a, b)]`, which YAML splits at the comma."""
    items = node.value if isinstance(node.value, list) else [node]
    return ", ".join(str(item.value) for item in items)


def _read(key: str, text: str, role: Role, *, has_fit: bool) -> str:
    if key == "each":
        if text != unit_of(role):
            raise BadPhrase(f"for {role.name}, 'each' can only be {unit_of(role)!r}.")
        return text
    is_function = role.shape == "function"
    data = FIT_DATA.get(role.shape, role.data)
    settings = [*role.counts, *role.options]
    if key == "args":
        query = ["X_new"] * (role.shape in ("model", "scaler"))
        return read_arguments(text, [*data, *query, *settings])
    if not text:
        raise BadPhrase(f"{key!r} must not be empty.")
    made = ["result", *["fitted"] * (has_fit and key != "fit")]
    if key == "fit":
        return read_step(text, [*data, *settings, *made], ", ".join(data))
    if is_function:
        usual = "horizon" * ("horizon" in role.counts) if key == "predict" else None
        return read_step(text, [*data, *settings, *made], usual)
    if key in ("coef", "intercept"):
        return read_step(text, [*settings, *made], None)
    return read_step(text, ["X", *settings, *made], None if key == "returns" else "X")


def _unpassed(role: Role, adapting: Adapting) -> list[str]:
    used = used_names(adapting) | {*role.optional}
    if adapting.get("each") == "step":
        used.add("horizon")
    return [
        f"{role.name} needs {name}, but it is never passed. Add it, as in [their_name={name}]."
        for name in (*role.counts, *role.options)
        if name not in used
    ]
