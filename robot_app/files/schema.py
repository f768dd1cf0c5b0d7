"""Validates a YAML document against a pydantic model and words the errors for its author."""

from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from robot_app.errors import BadFile, Problem, did_you_mean
from robot_app.files.yaml_file import Document, read_yaml


class Schema(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        str_strip_whitespace=True,
        use_attribute_docstrings=True,
        serialize_by_alias=True,
        defer_build=True,
    )


S = TypeVar("S", bound=Schema)

_EXPECTED = {
    "model_type": "keys with values, each as `key: value` on its own line",
    "dict_type": "keys with values, each as `key: value` on its own line",
    "list_type": "a list, such as [one, two]",
    "tuple_type": "a list, such as [one, two]",
    "string_type": "text (put quotes around text with ': ' or that starts with { or [)",
    "float_parsing": "a number, with a point for decimals and no unit",
    "float_type": "a number",
    "int_parsing": "a whole number",
    "bool_parsing": "true or false",
}


def load(path: Path, schema: type[S]) -> S:
    return validate(read_yaml(path), schema)


def validate(document: Document, schema: type[S]) -> S:
    try:
        return schema.model_validate({} if document.data is None else document.data)
    except ValidationError as error:
        json_schema = schema.model_json_schema()
        models = [json_schema, *json_schema.get("$defs", {}).values()]
        key_sets = [set(model["properties"]) for model in models if "properties" in model]
        problems = (_explain(details, document, key_sets) for details in error.errors()[:100])
        raise BadFile(*sorted(dict.fromkeys(problems), key=lambda problem: problem.line)) from error


def _explain(details: ErrorDetails, document: Document, key_sets: list[set[str]]) -> Problem:
    place = details["loc"]
    parent, key = _written_parent(document.data, place)
    if details["type"] == "extra_forbidden":
        # pydantic does not say which model refused the key: its neighbours tell.
        fitting = [keys for keys in key_sets if key not in keys]
        most = max(len(keys & set(parent)) for keys in fitting)
        known = set[str]().union(*(keys for keys in fitting if len(keys & set(parent)) == most))
        return document.problem(place, f"Unknown key '{key}'.", did_you_mean(key, known))
    if details["type"] == "missing":
        return document.problem(place, f"'{place[-1]}' is missing.", "Add it here.")
    subject = f"'{key}'" if key else "The file"
    if expected := _EXPECTED.get(details["type"]):
        state = "is empty. It needs" if details["input"] is None else "must be"
        return document.problem(place, f"{subject} {state} {expected}.")
    message = details["msg"].removeprefix("Value error, ").replace("Input should", "it should", 1)
    return document.problem(place, f"{subject}: {message}{'' if message[-1] in '.?' else '.'}")


def _written_parent(data: Any, place: tuple[str | int, ...]) -> tuple[dict[str, Any], str]:
    """The innermost mapping and key of `place` that the author really wrote."""
    parent: dict[str, Any] = {}
    key = ""
    for part in place:
        if isinstance(data, dict) and part in data:
            parent, key, data = data, str(part), data[part]
        elif isinstance(data, list) and isinstance(part, int) and part < len(data):
            data = data[part]
    return parent, key
