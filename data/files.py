"""Making files that only the bot's user can read, even when it is root who makes them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp


def nearest(path: Path) -> Path:
    """Return the path if it exists, and otherwise the nearest of its folders that does."""
    return next(each for each in (path, *path.absolute().parents) if os.path.exists(each))  # noqa: PTH110


def match_owner(file: Path, *models: Path) -> None:
    """If root has made a file, give it the owner of the first model that is not root's."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        for owner in (nearest(model).stat() for model in models):
            if owner.st_uid or owner.st_gid:
                with suppress(PermissionError):  # some file systems have no owners
                    os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)
                return


def create_folder(folder: Path, *models: Path) -> None:
    """Create a private folder and its parents, for the models' owner or else their parent's."""
    for each in (*reversed(folder.parents), folder):
        if not each.exists():
            each.mkdir(mode=0o700, exist_ok=True)
            match_owner(each, *models, each.parent)


def create(file: Path, *models: Path) -> None:
    """Create a private file unless it exists, for the models' owner or else its folder's."""
    create_folder(file.parent, *models)
    # Never open an existing file here: closing it would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        file.touch(mode=0o600, exist_ok=False)
        match_owner(file, *models or [file.parent])


@contextmanager
def replacing(file: Path, *models: Path) -> Iterator[Path]:
    """Yield an empty private draft, which takes the file's place unless the block fails."""
    handle, name = mkstemp(".partial", f"{file.name}.", file.parent)
    os.close(handle)
    try:
        match_owner(draft := Path(name), *models)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)
    finally:
        Path(name).unlink(missing_ok=True)
