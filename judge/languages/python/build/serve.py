"""Runs the script of a build once for each request, as a `ServerCommand`. It compiles a solution, and never runs one."""
import io
import sys
from binascii import a2b_base64

code = compile(sys.argv[1], "<string>", "exec")
replies = sys.stdout
print("ready", flush=True)
for line in sys.stdin:
    sys.argv[1:] = a2b_base64(line).decode().split("\0")
    sys.stdout = sys.stderr = io.StringIO()
    try:
        exec(code, {})
        print("ok", file=replies, flush=True)
    except SystemExit:
        print("failed", file=replies, flush=True)
