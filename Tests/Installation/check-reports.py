"""Run by `make check-reports`: gives keyproof's reports to readers that other people wrote."""

import json
import os
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import jsonschema
import yaml
from junitparser import Failure, JUnitXml, Skipped
from markdown_it import MarkdownIt
from sarif import loader

keyproof, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
folder.mkdir(parents=True, exist_ok=True)

schema = json.loads(Path("specs/keyproof.schema.json").read_text())
jsonschema.Draft7Validator.check_schema(schema)
for example in [*Path("specs/examples").glob("*.yaml"), *Path("specs/platform").glob("*.yaml")]:
    jsonschema.validate(yaml.safe_load(example.read_text()), schema)
assert not jsonschema.Draft7Validator(schema).is_valid({"items": {"x": {"accessible": "never"}}})

NAME = "<img src=x> & *a* | [b](c) `d` \"é\" ]]>"
(folder / "keyproof.yaml").write_text(f"""items:
  {json.dumps(NAME)}:
    expect: {{safe-from: backup-thief, readable: foreground}}
  vault: {{flags: biometryAny, expect: {{safe-from: passcode-thief}}}}
  token: {{accessible: afterFirstUnlock, expect: {{readable: locked}}}}
accept: {{token/readable/locked: Known.}}
""")


def report(form):
    command = [keyproof, "verify", "--format", form, "--output", f"report.{form}"]
    assert subprocess.run(command, cwd=folder, capture_output=True).returncode == 1
    return folder / f"report.{form}"


class Shown(HTMLParser):
    """The text and the tags of a page."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(html)

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)


sarif = report("sarif")
# From the root of the repository, though keyproof ran in the folder.
policy = str(folder.relative_to(Path.cwd()) / "keyproof.yaml")
records = loader.load_sarif_file(str(sarif)).get_records()
assert [(r["Location"], r["Line"], r["Severity"], r["Code"]) for r in records] == [
    (policy, 3, "error", "safe-from"),
    (policy, 4, "error", "safe-from"),
], records
if "SARIF_SCHEMA" in os.environ:
    oasis = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text())
    jsonschema.validate(json.loads(sarif.read_text()), oasis)

cases = [case for suite in JUnitXml.fromfile(str(report("junit"))) for case in suite]
assert [[type(r) for r in case.result] for case in cases] == [[Failure], [], [Failure], [Skipped]]
assert cases[0].name == f"{NAME}/safe-from/backup-thief"

markdown = Shown(MarkdownIt("commonmark").enable("table").render(report("markdown").read_text()))
assert f"{NAME} can be read" in markdown.text and not markdown.tags & {"img", "a", "em"}

# Chromium cannot use its sandbox as root, which is how containers often run it.
chromium = ["chromium", "--headless", f"--user-data-dir={folder}/profile"]
chromium += ["--no-sandbox"] if os.geteuid() == 0 else []
page = report("html").as_uri()
dom = Shown(subprocess.run([*chromium, "--dump-dom", page], capture_output=True, text=True).stdout)
assert f"{NAME} can be read" in dom.text and "table" in dom.tags and "img" not in dom.tags
screenshot = [f"--screenshot={folder}/report.png", "--window-size=1200,2400", page]
subprocess.run([*chromium, *screenshot], capture_output=True, check=True)
print(f"Every reader agrees. The page is pictured in {folder}/report.png.")
