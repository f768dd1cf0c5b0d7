"""The command line. Each command imports what it needs when it runs, which keeps `--help` quick."""

import typer

from robot_app.cli.analyze import analyze
from robot_app.errors import exit_on_user_error

app = typer.Typer(add_completion=False)
app.callback()(lambda: None)
for command in (analyze,):
    app.command()(command)


def main() -> None:
    with exit_on_user_error():
        app()
