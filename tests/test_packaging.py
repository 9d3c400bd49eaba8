import subprocess
import sys
import zipfile

from workspace import ROOT


def test_a_wheel_built_from_the_sdist_has_its_templates(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, ROOT], check=True, capture_output=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    program = "import adrtui.cli.main as cli; print(cli.__file__); cli.main(['demo', '--style', 'asciidoc'])"
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path / "site", check=True, capture_output=True, text=True
    )
    assert str(tmp_path / "site") in done.stdout
    assert "Skills name no engine" in done.stdout
    assert (tmp_path / "site/adrtui/tui/workbench.tcss").exists()
