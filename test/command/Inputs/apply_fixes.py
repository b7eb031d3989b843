"""Applies the fixes of a JSON or SARIF report, as a consumer of it would."""

import json
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote


def apply_json(report: dict[str, Any]) -> None:
    edits = [edit for found in report["findings"] for edit in found["fix"]["edits"]]
    for edit in sorted(edits, key=lambda edit: -edit["offset"]):
        path = Path(edit["file"])
        text = path.read_bytes()
        end = edit["offset"] + edit["length"]
        path.write_bytes(text[: edit["offset"]] + edit["text"].encode() + text[end:])


def apply_change(change: dict[str, Any]) -> None:
    path = Path(unquote(change["artifactLocation"]["uri"]))
    text = path.read_bytes().decode()
    lines = text.splitlines(keepends=True)
    for edit in reversed(change["replacements"]):
        region = edit["deletedRegion"]
        begin, end = (
            len("".join(lines[: region[side + "Line"] - 1]))
            + region[side + "Column"]
            - 1
            for side in ("start", "end")
        )
        text = text[:begin] + edit["insertedContent"]["text"] + text[end:]
    path.write_bytes(text.encode())


def main() -> None:
    report = json.loads(Path(sys.argv[1]).read_bytes())
    if "runs" not in report:
        apply_json(report)
        return
    for result in reversed(report["runs"][0]["results"]):
        for change in result["fixes"][0]["artifactChanges"]:
            apply_change(change)


if __name__ == "__main__":
    main()
