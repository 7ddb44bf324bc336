"""Making files that only the bot's user can read, even when it is root who makes them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp


def match_owner(file: Path, *models: Path) -> None:
    """If this is root, give a file to the first of the models' owners who is not root.

    A model that does not exist yet has the owner of the nearest folder that does.
    """
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        for model in map(Path.absolute, models):
            owner = next(each for each in (model, *model.parents) if each.exists()).stat()
            if owner.st_uid or owner.st_gid:
                with suppress(PermissionError):  # some file systems have no owners
                    os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)
                return


def create(file: Path, *models: Path) -> None:
    """Create a private file and its folders, for the models' owner or else its folder's."""
    for folder in reversed(file.parents):
        if not folder.exists():
            folder.mkdir(mode=0o700, exist_ok=True)
            match_owner(folder, *models, folder.parent)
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
