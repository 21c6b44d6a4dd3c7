"""Download a source. A file reaches its final name only after it has passed every check."""

import gzip
import hashlib
import shutil
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import pooch
import requests

from sentihawk.config.settings import Downloads
from sentihawk.errors import UserError
from sentihawk.sources.archives import members
from sentihawk.sources.catalogue import Source

# Short, so that a machine with no network is told so within seconds.
_CONNECT_SECONDS = 3


def fetch(source: Source, downloads: Downloads) -> Path:
    """Return the checked file, downloading it unless the folder has a good copy."""
    target = Path(downloads.folder).expanduser() / source.file
    fault = _fault(target, source) if target.exists() else None
    if target.exists() and not fault:
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
            download = _with_pip if source.url.startswith("pip:") else _with_http
            fresh = download(source, Path(scratch), downloads)
            if fresh_fault := _fault(fresh, source):
                raise ValueError(fresh_fault)
            fresh.replace(target)
    except (OSError, ValueError) as error:
        offline = type(error) in (requests.ConnectionError, requests.ConnectTimeout)  # not TLS's
        cause = "no connection to the server" if offline else str(error)
        held = f" The copy at {target} was not used: {fault}." if fault else ""
        raise UserError(f"could not download {source.url}: {cause}.{held}") from error
    return target


def _with_http(source: Source, folder: Path, downloads: Downloads) -> Path:
    pooch.get_logger().setLevel("WARNING")
    store = pooch.create(
        folder,
        base_url="",
        registry={source.file: None},
        urls={source.file: source.url},
        retry_if_failed=downloads.retries,
    )
    downloader = pooch.HTTPDownloader(
        progressbar=True, chunk_size=1 << 16, timeout=(_CONNECT_SECONDS, downloads.timeout_seconds)
    )
    file = Path(store.fetch(source.file, downloader=downloader))
    # Pooch's file is private to its owner, and the folder may be shared.
    (ordinary := folder / "ordinary").touch()
    shutil.copymode(ordinary, file)
    return file


def _with_pip(source: Source, folder: Path, downloads: Downloads) -> Path:
    # pip runs a source archive's setup.py, so it must check the hash first.
    requirement = folder / "requirement.txt"
    requirement.write_text(f"{source.url.removeprefix('pip:')} --hash=sha256:{source.sha256}\n")
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--require-hashes"]
    command += ["--retries", str(downloads.retries), "--timeout", str(_CONNECT_SECONDS * 2)]
    command += ["--dest", str(folder), "--requirement", str(requirement)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        said = done.stderr.rpartition("ERROR: ")[2].split()
        raise ValueError(f"pip failed ({' '.join(said) or 'no message'})")
    return folder / source.file


def _fault(path: Path, source: Source) -> str | None:
    """Say what is wrong with a file, if anything."""
    with path.open("rb") as stream:
        start = stream.read(512).lstrip().lower()
    if not start:
        return "the file is empty"
    if start.startswith((b"<!doctype html", b"<html")):
        return "it is a web page, not the data"
    if source.sha256:
        found = pooch.file_hash(str(path))
        return None if found == source.sha256 else f"its sha256 is {found}, not {source.sha256}"
    if source.git_blob:
        blob = hashlib.sha1(b"blob %d\0" % path.stat().st_size + path.read_bytes()).hexdigest()
        return None if blob == source.git_blob else f"its git hash is {blob}, not {source.git_blob}"
    try:
        if path.suffix == ".gz":  # only the end of the stream proves that it is whole
            with gzip.open(path) as unpacked:
                while unpacked.read(1 << 20):
                    pass
        next(members(path, source.member or "*"))
    except (UserError, OSError, EOFError, zlib.error) as error:
        return f"it is not the whole archive ({error})"
    return None
