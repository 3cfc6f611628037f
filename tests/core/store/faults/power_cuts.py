"""A power cut loses any change that has not been synced. So a call that destroys something must follow those syncs."""

from pathlib import Path

from core.store.db.database import FILE_NAME


def _holds_play(path):
    """Drafts, locks and SQLite's shared memory can be lost without harm."""
    return path.name.endswith((".sqlite3", "-wal", "-journal", ".recovered")) or path.name in ("backups", "unwritten")


def unsafe_calls(calls):
    """A sentence for each call that relies on an earlier change which may not have reached the disk."""
    # Files that have been written since they were synced, and names that have changed since their folder was.
    contents, names = set(), set()
    for number, (kind, subject, new_path) in enumerate([*calls, ("exit", "", "")], 1):
        path, relied_on = Path(subject), set()
        unsynced = set(filter(_holds_play, contents | names)) - {path}
        if kind == "sync":
            contents.discard(path)
            names -= {name for name in names if name.parent == path}
        elif kind in ("create", "mkdir"):
            names.add(path)
        elif kind in ("write", "truncate"):
            # The journal, and any backup that is to keep the old record, come first.
            relied_on = unsynced if path.name == FILE_NAME else set()
            contents.add(path)
        elif kind == "rename":
            relied_on = (contents & {path}) | (unsynced if path.name == FILE_NAME else set())
            names.add(Path(new_path))
        elif kind == "delete":
            relied_on = unsynced if _holds_play(path) else set()
            contents.discard(path)
            names.discard(path)
            # Deleting the journal is what commits a transaction. Any other file may come back without harm.
            if path.name.endswith("-journal"):
                names.add(path)
        else:
            relied_on = unsynced
        if relied_on:
            late = ", ".join(sorted(other.name for other in relied_on))
            yield f"POWER_CUT at call {number} ({kind} {path.name}): {late} is not yet synced"
