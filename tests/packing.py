"""Small archives, from a mapping of member names to text or bytes."""

import io
import tarfile
import zipfile


def _bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(_bytes(content))
            archive.addfile(entry, io.BytesIO(_bytes(content)))
    return buffer.getvalue()


def written(path, content):
    path.write_bytes(_bytes(content))
    return path
