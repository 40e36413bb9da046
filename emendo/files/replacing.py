import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from emendo.errors import InvalidInput


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft beside `path` that is moved in whole, so a full disk spoils no earlier file."""
    # Moving a file into place would replace a link or a device, not write to it.
    target = path.resolve()
    if (target.exists() and not target.is_file()) or not target.parent.is_dir():
        raise InvalidInput(f"Cannot write {path}: it is not a file, or has no folder.")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        yield draft
        draft.replace(target)
