"""Prints a line for each finding of a JSON report, and one for each note.

Fails if two findings have one fingerprint. Reads the report from stdin.
"""

import json
import sys

findings = json.load(sys.stdin)["findings"]
fingerprints = [finding["fingerprint"] for finding in findings]
assert len(set(fingerprints)) == len(fingerprints), fingerprints
for finding in findings:
    print("finding {file}:{line} {check}".format_map(finding))
    for note in finding["notes"]:
        print("  note {file}:{line} {message}".format_map(note))
