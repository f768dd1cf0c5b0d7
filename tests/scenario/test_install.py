import subprocess
import sys

from tests.support import ROOT


def test_the_wheel_runs_a_session_from_a_folder_with_the_user_s_own_modules(launch, write, tmp_path):
    site = tmp_path / "site"
    install = ["pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target", site, ROOT]
    subprocess.run([sys.executable, "-m", *install], check=True)
    for name in ("config.py", "models/__init__.py", "simulator.py"):
        write(name, "raise SystemExit('the wrong module')")
    launcher = ["env", f"PYTHONPATH={site}", sys.executable, site / "bin/nao-companion"]
    app = launch(None, "--sim", "--dialogue", "quiz", console=True, launcher=launcher)
    app.shows(r"(?s)Console: .*arrives.*animals")
    app.stop()
    assert (site / "robot_app/console/page/index.html").exists()
    assert (site / "robot_app/data/models/weights/expression.onnx").exists()
