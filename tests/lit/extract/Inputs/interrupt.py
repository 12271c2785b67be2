"""Runs a command, and sends it Ctrl-C once it has computed for half a second."""

import os
import pathlib
import signal
import subprocess
import sys
import time


def processor_seconds(pid):
    fields = pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) / os.sysconf("SC_CLK_TCK")


# Tests that run in the background inherit an ignored signal.
signal.signal(signal.SIGINT, signal.SIG_DFL)
with subprocess.Popen(sys.argv[1:]) as process:
    while process.poll() is None and processor_seconds(process.pid) < 0.5:
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
sys.exit(process.returncode)
