"""Writes what follows from the declarations: the schemas, the manual's tables and the standard rules.

Run it as `python -m tools.build_reference`.
"""

import json
from pathlib import Path

import tomlkit
from pydantic_core import to_jsonable_python

from game.content.rules import presets
from game.definitions.rules import Rules
from tools.reference.schemas import by_rule, schemas
from tools.reference.tables import filled

_ROOT = Path(__file__).resolve().parents[1]


_RULES_HEADER = """\
# The standard rules. To change a value, start a rules file with `base = "standard"` and give only
# what differs. The numbers in the comments are sections of the rulebook.
# The part above [jump] is written from the mechanics' declarations, by tools/build_reference.py.

"""


def standard_rules(text: str) -> str:
    declared = {key: one for key, one in Rules.whole().model_fields.items() if one.description}
    lines = []
    for key in sorted(declared, key=lambda key: by_rule(str(declared[key].description))):
        (line := tomlkit.inline_table())[key] = to_jsonable_python(declared[key].default)
        lines.append(f"# {declared[key].description}\n{line.as_string()[1:-1]}\n")
    return _RULES_HEADER + "".join(lines) + text[text.index("\n[jump]\n") :]


def built() -> dict[Path, str]:
    """What each file should hold."""
    page, rules = _ROOT / "docs" / "scenarios.md", presets()["standard"]
    return {page: filled(page.read_text("utf-8")), rules: standard_rules(rules.read_text("utf-8"))} | {
        _ROOT / "assets" / "schemas" / f"{name}.json": json.dumps(schema, indent=1) + "\n"
        for name, schema in schemas().items()
    }


if __name__ == "__main__":
    for path, text in built().items():
        path.write_text(text, "utf-8", newline="\n")
