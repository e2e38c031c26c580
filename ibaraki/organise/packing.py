"""What the kit and the bundle share: templates, the scorer's source, and zips that repeat byte for byte."""

import json
import zipfile
from collections.abc import Mapping
from importlib import metadata, resources
from io import BytesIO

import jinja2

from ibaraki.report.escaping import markdown_text

Files = dict[str, str | bytes]

TEMPLATES = resources.files("ibaraki.organise") / "templates"


def filled(template: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("ibaraki.organise"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    # A JSON string is a YAML string too.
    environment.filters |= {"markdown": markdown_text, "yaml": lambda text: json.dumps(text, ensure_ascii=False)}
    return environment.get_template(template).render(values)


def scorer_files() -> Files:
    """The `senseval_scorer` package as it is installed, with its licence."""
    sources = [file for file in resources.files("senseval_scorer").iterdir() if file.name.endswith(".py")]
    files: Files = {f"senseval_scorer/{file.name}": file.read_bytes() for file in sources}
    for distribution in metadata.distributions(name="ibaraki"):
        if licence := distribution.read_text("licenses/LICENSE"):
            files["senseval_scorer/LICENSE"] = licence
    return files


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    out = BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)  # dated 1980
            member.external_attr, member.create_system = 0o100644 << 16, 3
            method = zipfile.ZIP_STORED if name.endswith((".zip", ".gz")) else zipfile.ZIP_DEFLATED
            data = content.encode("utf-8", "surrogateescape") if isinstance(content, str) else content
            archive.writestr(member, data, method)
    return out.getvalue()
