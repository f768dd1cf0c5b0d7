"""Times `analyze` and `listen`, on a usual amount and on ten times that: `python -m benchmarks.files DATA_ROOT`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.cost import HEADING, time_command


def main(data: Path, folder: Path) -> None:
    photos = sorted((data / "expression/london").glob("*/*.jpg"))
    video = data / "video/py_feat/WolfgangLanger_Pexels.mp4"
    words = sorted((data / "speech/speech_commands").rglob("*.wav"))
    grasp = data / "force/gelsight_grasp/2023-12-16/golf_ball_0.mp4"
    print(HEADING)
    for count in (1, 13, 130):
        time_command(folder, f"`analyze`, photos: {count}", "analyze", "--json", *photos[:count])
    for count in (1, 10):
        time_command(folder, f"`analyze`, videos of 20 s: {count}", "analyze", "--json", *[video] * count)
        time_command(
            folder, "The same with `--only faces`", "analyze", "--json", "--only", "faces", *[video] * count
        )
    for clip in ("intel/one-by-one-person-detection.mp4", "py_feat/face_noface.mov"):
        time_command(
            folder, f"`analyze --only faces {clip}`", "analyze", "--only", "faces", data / "video" / clip
        )
    force = ("analyze", "--only", "force", "--force-model", "synthetic")
    time_command(folder, "`analyze --only force`, 7 s", *force, grasp)
    for count in (10, 100):
        time_command(folder, f"`listen`, {count} words", "listen", "--expect", "yes,no", *words[:count])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
