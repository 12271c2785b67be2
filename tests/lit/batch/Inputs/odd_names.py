import csv
import json
import shutil
import subprocess
from pathlib import Path
from xml.dom import minidom

names = sorted(
    ['<b>&"it\'s", $(so).mlir', "=1+1.mlir", "line\nbreak.mlir", "größe.mlir", "x" * 250 + ".mlir"]
)
for name in names:
    shutil.copy("one/m.mlir", Path("odd", name))
Path("odd/z\udcff.mlir").write_bytes(b"<script>\xfe")
assert (
    subprocess.run(["packsat", "batch", "odd", "-o", "even", "--profile", "bytes"], check=False).returncode
    == 1
)
assert all(Path("even", name).exists() for name in names)

files = json.loads(Path("even/summary.json").read_text("utf-8"))["files"]
assert [file["file"] for file in files] == [*names, "z?.mlir"]
with Path("even/summary.csv").open(encoding="utf-8", newline="") as table:
    rows = list(csv.DictReader(table, restkey="extra", restval=None))
assert [row["file"] for row in rows[:-1]] == ["'" + name if name[0] == "=" else name for name in names]
assert all("extra" not in row and None not in row.values() for row in rows)
assert rows[-1]["error"] == files[-1]["error"]
page = minidom.parse("even/summary.html")
assert not page.getElementsByTagName("b") and not page.getElementsByTagName("script")
bars = [bar.firstChild.firstChild.data for bar in page.getElementsByTagName("rect")]
assert [bar.rpartition(":")[0] for bar in bars] == names
