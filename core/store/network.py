"""Whether a folder is on another machine."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path, PurePosixPath

_REMOTE_DRIVE = 4
# Two backslashes begin a share, unless they begin the long form of a drive's name.
_SHARE = re.compile(r"\\\\(?![?.]\\\w:)")
# With the folders that a virtual machine shares with its host, which cannot share memory either.
_REMOTE_SYSTEMS = re.compile(
    r"nfs\d?|cifs|smb\w*|afs|afpfs|ncpfs|webdav|9p|drvfs|vboxsf|prl_fs|ceph|lustre|gpfs|beegfs"
    r"|fuse\.(sshfs|glusterfs|ceph-fuse|rclone|vmhgfs-fuse)"
)
_LINUX_MOUNT = re.compile(r"^\S+ (?P<folder>\S+) (?P<system>\S+) ", re.MULTILINE)
_BSD_MOUNT = re.compile(r"^.+? on (?P<folder>/.*) \((?P<system>[^,)]+)[^(]*$", re.MULTILINE)


def is_on_network(folder: Path) -> bool:
    """False where the system does not say."""
    with suppress(OSError):
        real = os.path.realpath(folder)
        if sys.platform == "win32":
            import ctypes

            roots, kind_of = {folder.absolute().anchor, Path(real).anchor}, ctypes.windll.kernel32.GetDriveTypeW
            return any(_SHARE.match(root) or kind_of(root) == _REMOTE_DRIVE for root in roots)
        return is_mounted_remotely(real, _mounts())
    return False


def _mounts() -> str:
    if sys.platform == "linux":
        return os.fsdecode(Path("/proc/self/mounts").read_bytes())
    import subprocess

    try:
        return os.fsdecode(subprocess.run(["/sbin/mount"], capture_output=True, timeout=2, check=False).stdout)
    except subprocess.TimeoutExpired:
        return ""


def is_mounted_remotely(folder: str, mounts: str) -> bool:
    """`mounts` is Linux's table, or what `mount` prints on macOS and the BSDs. The innermost and latest counts."""
    depth, system = -1, ""
    for mount in list(_BSD_MOUNT.finditer(mounts)) or _LINUX_MOUNT.finditer(mounts):
        point = PurePosixPath(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), mount["folder"]))
        if PurePosixPath(folder).is_relative_to(point) and len(point.parts) >= depth:
            depth, system = len(point.parts), mount["system"]
    return _REMOTE_SYSTEMS.fullmatch(system) is not None
