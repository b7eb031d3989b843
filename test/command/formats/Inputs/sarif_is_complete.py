"""Fails unless a SARIF file has what code scanning needs. Prints the regions.

Usage: sarif_is_complete.py REPORT
"""

import json
import sys
from pathlib import Path

LONGEST_DESCRIPTION = 1024

(run,) = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["runs"]
rules = run["tool"]["driver"]["rules"]
for rule in rules:
    assert 0 < len(rule["fullDescription"]["text"]) <= LONGEST_DESCRIPTION, rule

for result in run["results"]:
    assert result["ruleId"] in [rule["id"] for rule in rules], result
    place = result["locations"][0]["physicalLocation"]
    name, region = place["artifactLocation"]["uri"], place["region"]
    start = region["startLine"], region["startColumn"]
    end = region["endLine"], region["endColumn"]
    lines = Path(name).read_text(encoding="utf-8").splitlines()
    assert start < end, region
    assert end[1] <= len(lines[end[0] - 1]) + 1, region
    print(f"{name}:{start[0]}:{start[1]} to {end[0]}:{end[1]}")
