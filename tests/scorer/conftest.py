from pathlib import Path
from typing import NamedTuple

import pytest

from senseval_scorer.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def counts(self):
        """(correct, attempted, total), as printed."""
        precision, recall = (line.split("(")[1].split() for line in self.out.splitlines()[-4:-2])
        return float(precision[0]), float(precision[3]), float(recall[3])


@pytest.fixture
def scorer2(tmp_path, monkeypatch, capsysbinary):
    """Run the command on files named answers, key and sensemap, written from text or bytes; None leaves one out."""
    monkeypatch.chdir(tmp_path)

    def run(answers, key, sensemap=None, options=""):
        contents = {"answers": answers, "key": key, "sensemap": sensemap}
        files = {name: content for name, content in contents.items() if content is not None}
        for name, content in files.items():
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            status = main([*files, *options.split()])
        except SystemExit as stop:
            status = stop.code
        return Run(status, *(stream.decode("utf-8", "surrogateescape") for stream in capsysbinary.readouterr()))

    return run
