"""Expected results from outside this project's code; see data/README.md."""

import json
from pathlib import Path

DATA = Path(__file__).parent / "data"


def read_cases(name):
    lines = (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]
