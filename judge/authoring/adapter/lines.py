"""Compares line by line. It ignores CR, white space at the end of a line, and blank lines at the end."""

import itertools
import os
import sys


def clean(line):
    return line.replace(b"\r", b"").rstrip()


with open(sys.argv[2], "rb") as answer:
    pairs = itertools.zip_longest(sys.stdin.buffer, answer, fillvalue=b"")
    for number, (printed, expected) in enumerate(pairs, 1):
        if clean(printed) != clean(expected):
            with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
                print(f"Line {number} differs from the answer.", file=message)
            sys.exit(43)
sys.exit(42)
