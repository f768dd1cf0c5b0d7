"""`analyze`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from robot_app.cli.options import ConfigFile, Setting
from robot_app.errors import UserError
from robot_app.files.names import unused


class Only(StrEnum):
    faces = "faces"


def analyze(
    files: Annotated[list[Path], typer.Argument(help="Pictures, folders of pictures, and videos.")],
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON per picture or frame.")] = False,
    cropped: Annotated[bool, typer.Option("--cropped", help="Each picture is one tightly cut face.")] = False,
    only: Annotated[Only | None, typer.Option(help="faces leaves out body tracking.")] = None,
    annotate: Annotated[Path | None, typer.Option(help="Write annotated copies into this folder.")] = None,
    config: ConfigFile = None,
    setting: Setting = None,
) -> None:
    """Find faces, expressions and gestures in files, as a session would."""
    from robot_app.config import load_config
    from robot_app.files.media import expand_folders, is_image
    from robot_app.perception.analysis import Analysis
    from robot_app.perception.pipeline import Pipeline

    paths = expand_folders(files)
    no_bodies = only or cropped or all(map(is_image, paths))
    settings = load_config(config, setting=setting, perception={"gestures": False} if no_bodies else None)
    analysis = Analysis(Pipeline(settings.perception), cropped, as_json)
    if annotate:
        annotate.mkdir(parents=True, exist_ok=True)
    failed = False
    for path in paths:
        copy = annotate and unused(annotate / f"{path.stem}.{'png' if is_image(path) else 'mp4'}")
        try:
            for line in analysis.lines(path, copy):
                print(line)
        except UserError as error:
            failed = True
            print(f"Error: {error}", file=sys.stderr)
            if copy and copy.exists() and not copy.stat().st_size:
                copy.unlink()
    raise typer.Exit(UserError.exit_status if failed else 0)
