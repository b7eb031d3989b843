"""Copies its input, and fails if that holds a control character but tab and newline."""

import re
import sys

text = sys.stdin.buffer.read()
for line in text.split(b"\n"):
    if re.search(rb"[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]", line):
        sys.exit(f"a control character in {line!r}")
sys.stdout.buffer.write(text)
