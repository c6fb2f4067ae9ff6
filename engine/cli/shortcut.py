"""`elocute shortcut`: an entry in a Linux desktop's menu, which also opens lesson packs."""

import re
import shutil
import subprocess
import sys

import platformdirs

from engine.errors import ElocuteError
from engine.paths import ICON, PACK_SUFFIX, ROOT
from engine.saving import save_bytes

_TYPE = "application/x-elocute-lesson"


def add_shortcut() -> None:
    if sys.platform != "linux":
        raise ElocuteError("This command is for Linux. Elsewhere, make a shortcut to the program itself.")
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, str(ROOT / "main.py")]
    entry = {
        "Type": "Application",
        "Name": "Elocute",
        "Comment": "Practise your pronunciation",
        "Exec": " ".join([*map(_quoted, program), "%f"]),
        "Icon": str(ICON),
        "Categories": "Education;Languages;",
        "MimeType": f"{_TYPE};",
    }
    folder = platformdirs.user_data_path()
    path = folder / "applications" / "elocute.desktop"
    save_bytes(
        path, "".join(["[Desktop Entry]\n", *(f"{key}={value}\n" for key, value in entry.items())]).encode()
    )
    about = f'<comment>Elocute lesson</comment><glob pattern="*{PACK_SUFFIX}"/>'
    kind = f'<mime-type type="{_TYPE}">{about}</mime-type>'
    kinds = f'<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">{kind}</mime-info>'
    save_bytes(folder / "mime" / "packages" / "elocute.xml", kinds.encode())
    for tool, part in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        if shutil.which(tool):
            subprocess.run([tool, folder / part], capture_output=True)
    print(path)


def _quoted(argument: str) -> str:
    """The format escapes twice: as an argument, and then as a value."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("\\", "\\\\").replace("%", "%%") + '"'
