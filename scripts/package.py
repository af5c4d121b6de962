#!/usr/bin/env python3
"""Build Qiyou and pack it into target/packages: a .deb, a Windows zip or a macOS app.

Usage: package.py [TARGET], where TARGET is Rust's name for another system than this one.
"""

from __future__ import annotations

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parent.parent
PACKAGING = ROOT / "resources" / "packaging"
OUT = ROOT / "target" / "packages"
# Not read with tomllib, which the oldest Linux that we build on lacks.
VERSION = re.split("[#@]", subprocess.check_output(["cargo", "pkgid"], cwd=ROOT).decode())[
    -1
].strip()
# The compilers' run-time libraries, which come with a redistributable and not with Windows.
REDISTRIBUTABLE = re.compile(r"vcruntime|vcomp|concrt|msvc[pr]\d|libgcc|libstdc|libwinpthread")
DOCUMENTS = ["README.md", "README.zh-CN.md", "CHANGELOG.md", "LICENSE"]
DOCUMENTS += ["resources/fonts/OFL.txt", "resources/openings/CREDITS.txt"]
DOCUMENTS += ["resources/puzzles/CREDITS.txt"]
COMPLETIONS = {
    "bash": "bash-completion/completions/qiyou",
    "zsh": "zsh/vendor-completions/_qiyou",
    "fish": "fish/vendor_completions.d/qiyou.fish",
}


def run(*command: str | Path, folder: Path = ROOT) -> bytes:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout


def write(path: Path, contents: bytes | Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(contents, Path):
        shutil.copy(contents, path)
    else:
        path.write_bytes(contents)


def filled(template: Path, **values: object) -> bytes:
    return Template(template.read_text("utf-8")).substitute(values, version=VERSION).encode()


def third_party(target: str) -> bytes:
    """Each library that is built for the target, with each distinct licence text once."""
    tree = ["cargo", "tree", "--locked", "--target", target, "-e", "normal", "--prefix", "none"]
    built = {tuple(line.split()[:2]) for line in run(*tree).decode().splitlines()}
    listing = ["cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", target]
    users: dict[str, list[str]] = {}
    for crate in json.loads(run(*listing))["packages"]:
        if crate["source"] is None or (crate["name"], "v" + crate["version"]) not in built:
            continue
        files = sorted(Path(crate["manifest_path"]).parent.iterdir())
        notices = [it for it in files if it.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))]
        texts = [it.read_text("utf-8", "replace") for it in notices if it.is_file()]
        for text in texts or [f"It comes with no licence file: see {crate['repository']}"]:
            users.setdefault(text.strip(), []).append(
                f"{crate['name']} {crate['version']} ({crate['license']})"
            )
    parts = ("\n".join(["=" * 80, *names, "", text, ""]) for text, names in users.items())
    return "\n".join(parts).encode()


def write_documents(folder: Path, target: str) -> None:
    for name in DOCUMENTS:
        write(folder / name, ROOT / name)
    write(folder / "THIRD-PARTY.txt", third_party(target))
    shutil.copytree(ROOT / "docs", folder / "docs")


def debian(programs: Path, stage: Path, target: str) -> Path:
    program, share = programs / "qiyou", stage / "usr" / "share"

    def ask(*words: str, language: str = "en") -> bytes:
        return run(program, *words, "--lang", language, "--profile", stage / "none")

    write(stage / "usr" / "bin" / "qiyou", program)
    write(share / "applications" / "qiyou.desktop", PACKAGING / "linux" / "qiyou.desktop")
    write(share / "mime" / "packages" / "qiyou.xml", PACKAGING / "linux" / "qiyou.xml")
    for side in (48, 128, 256):
        write(share / f"icons/hicolor/{side}x{side}/apps/qiyou.png", PACKAGING / f"icon-{side}.png")
    for shell, place in COMPLETIONS.items():
        write(share / place, ask("completions", shell))
    for language, place in {"en": "", "zh-CN": "zh_CN", "zh-TW": "zh_TW"}.items():
        page = gzip.compress(ask("manual", language=language), mtime=0)
        write(share / "man" / place / "man6" / "qiyou.6.gz", page)
    write_documents(share / "doc" / "qiyou", target)
    write(share / "doc" / "qiyou" / "copyright", ROOT / "LICENSE")

    # dpkg-shlibdeps runs only where it finds a source package.
    with tempfile.TemporaryDirectory() as source:
        write(Path(source, "debian", "control"), b"")
        linked = run("dpkg-shlibdeps", "-O", program, folder=Path(source)).decode()
    architecture = run("dpkg", "--print-architecture").decode().strip()
    control = filled(
        PACKAGING / "linux" / "control",
        architecture=architecture,
        kilobytes=sum(it.stat().st_size for it in stage.rglob("*")) // 1024,
        linked=linked.strip().removeprefix("shlibs:Depends="),
    )
    write(stage / "DEBIAN" / "control", control)
    stage.chmod(0o755)
    package = OUT / f"qiyou_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "--build", stage, package)
    return package


def zipped(stage: Path, system: str, target: str) -> Path:
    name = OUT / f"qiyou-{VERSION}-{system}-{target.split('-')[0]}"
    return Path(shutil.make_archive(str(name), "zip", stage))


def check_imports(program: Path) -> None:
    """Exit if a clean Windows could not start the program."""
    import pefile  # Only a Windows package needs it.

    with pefile.PE(str(program), fast_load=True) as image:
        image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]])
        libraries = [entry.dll.decode() for entry in image.DIRECTORY_ENTRY_IMPORT]
    missing = [name for name in libraries if REDISTRIBUTABLE.match(name.lower())]
    if missing:
        sys.exit(
            f"{program.name} needs {', '.join(missing)}, which a clean Windows lacks. "
            "Unset RUSTFLAGS, which overrides the static linking in .cargo/config.toml."
        )


def windows(programs: Path, stage: Path, target: str) -> Path:
    check_imports(programs / "qiyouw.exe")
    check_imports(programs / "qiyou.exe")
    write(stage / "Qiyou" / "Qiyou 棋友.exe", programs / "qiyouw.exe")
    write(stage / "Qiyou" / "qiyou.exe", programs / "qiyou.exe")
    write_documents(stage / "Qiyou" / "about", target)
    return zipped(stage, "windows", target)


def macos(programs: Path, stage: Path, target: str) -> Path:
    contents = stage / "Qiyou.app" / "Contents"
    write(contents / "MacOS" / "qiyou", programs / "qiyou")
    write(contents / "Info.plist", filled(PACKAGING / "macos" / "Info.plist"))
    shutil.copytree(
        PACKAGING / "macos", contents / "Resources", ignore=shutil.ignore_patterns("Info.plist")
    )
    write_documents(contents / "Resources", target)
    # The local-network permission is kept by signature, and one without a certificate will do.
    if sys.platform == "darwin":
        run("codesign", "--force", "--sign", "-", contents.parent)
    return zipped(stage, "macos", target)


def main(other: list[str]) -> None:
    target = other[0] if other else run("rustc", "--print", "host-tuple").decode().strip()
    pack = windows if "windows" in target else macos if "apple" in target else debian
    flags = [f"--target={it}" for it in other] + ["--features=windowed"] * (pack is windows)
    run("cargo", "build", "--release", "--locked", *flags)
    os.umask(0o022)
    OUT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as stage:
        print(pack(Path(ROOT, "target", *other, "release"), Path(stage), target))


if __name__ == "__main__":
    main(sys.argv[1:])
