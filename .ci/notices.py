"""Prints the licences of everything that is linked into the binary for a target.

Usage: python3 .ci/notices.py TARGET
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)

GLIBC = """\
The GNU C Library {version} is linked statically, under the GNU Lesser General Public License 2.1
or later. Its source is the package `glibc` of {distribution}, from
https://sourceware.org/glibc/. To link snake with another version of it, build snake's source
with `.ci/dist`, or with `cargo build --release` to use the system's own. You may modify the
binary, and reverse engineer it to debug such changes.

GCC's runtime library is linked under the GCC Runtime Library Exception 3.1.

"""

RUST = """\
The standard library of {version}, copyright The Rust Project Contributors, is
linked under the MIT licence, whose terms follow. https://github.com/rust-lang/rust lists the
authors of its parts.

"""


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()


def crate_notices(target: str) -> Iterator[tuple[str, str]]:
    """Each linked crate's name, once with each of its licence texts."""
    tree = output(
        *("cargo", "tree", "--locked", "--target", target),
        *("--edges=normal,no-proc-macro", "--prefix=none", "--format={p}"),
    )
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = output(
        "cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", target
    )
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] is None or (crate["name"], "v" + crate["version"]) not in linked:
            continue
        name = f"{crate['name']} {crate['version']} ({crate['license']})"
        folder = Path(crate["manifest_path"]).parent
        files = [p for p in folder.iterdir() if p.is_file() and LICENCE_FILE.match(p.name)]
        for file in sorted(files):
            yield name, read(file)
        if not files:
            authors = ", ".join(crate["authors"]) or "its contributors"
            yield name, f"Copyright {authors}. The crate has no licence file of its own."


def system_notices(target: str) -> Iterator[tuple[str, str]]:
    """The notices of what the compiler and the linker add."""
    mit = read(Path("LICENSE"))
    terms = mit[mit.index("Permission is hereby granted") :]
    yield "Rust", RUST.format(version=output("rustc", "--version").strip()) + terms
    if "linux" in target:
        version = output("dpkg-query", "-Wf", "${Version}", "libc-dev-bin")
        distribution = output("sh", "-c", '. /etc/os-release && printf %s "$PRETTY_NAME"')
        notice = GLIBC.format(version=version, distribution=distribution)
        yield "glibc", notice + read(Path("/usr/share/doc/libc6-dev/copyright"))
        yield "glibc", read(Path("/usr/share/common-licenses/LGPL-2.1"))


def main(target: str) -> None:
    users_of: dict[str, list[str]] = defaultdict(list)
    for name, text in [*system_notices(target), *crate_notices(target)]:
        users_of[text].append(name)
    print("The snake binary holds code from these projects, under these terms.")
    for text, names in users_of.items():
        print("", "=" * 80, *names, "=" * 80, "", text, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
