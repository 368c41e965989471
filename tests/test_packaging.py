import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_package_is_installed():
    """An editable install finds a package that pyproject.toml leaves out, and `pip install .` does not."""
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {module.parent.relative_to(ROOT) for module in (ROOT / "graphwsd").rglob("*.py")}
    assert {".".join(folder.parts) for folder in folders} <= set(listed)
