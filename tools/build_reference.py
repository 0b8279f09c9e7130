"""Writes assets/schemas and the tables of docs/scenarios.md. Run it as `python -m tools.build_reference`."""

import json
from pathlib import Path

from tools.reference.schemas import schemas
from tools.reference.tables import filled

_ROOT = Path(__file__).resolve().parents[1]


def built() -> dict[Path, str]:
    """What each file should hold."""
    page = _ROOT / "docs" / "scenarios.md"
    return {page: filled(page.read_text("utf-8"))} | {
        _ROOT / "assets" / "schemas" / f"{name}.json": json.dumps(schema, indent=1) + "\n"
        for name, schema in schemas().items()
    }


if __name__ == "__main__":
    for path, text in built().items():
        path.write_text(text, "utf-8", newline="\n")
