"""Set Kotoscope up if need be, then run it. Needs only Python 3.11 to 3.13.

python3 packaging/run.py [ARGS]       `kotoscope ARGS`; with no arguments, the window
python3 packaging/run.py test [ARGS]  the tests, with no display
"""

import compileall
import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "packaging" / "constraints.txt"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
COMMANDS_WITHOUT_QT = ("engines", "table", "run", "models", "-h", "--help", "--version")

# Each library that Qt loads, with its package on Debian and on Fedora.
QT_LIBRARIES = {
    "libGL.so.1": ("libgl1", "mesa-libGL"),
    "libEGL.so.1": ("libegl1", "mesa-libEGL"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
SCREEN_LIBRARIES = {
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
}
FONT_PACKAGES = [("fontconfig", "fontconfig"), ("fonts-noto-cjk", "google-noto-sans-cjk-fonts")]


def main(arguments: list[str]) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        say(f"Kotoscope needs Python 3.11, 3.12 or 3.13, and this is {sys.version.split()[0]}.")
        return 2
    command = arguments[0] if arguments else ""
    if sys.platform == "linux" and command not in COMMANDS_WITHOUT_QT:
        install_system_packages(missing_packages(screen=command != "test"))
    try:
        prepare_environment()
    except subprocess.CalledProcessError:
        say("Set-up stopped at the error above. Put that right and run the same command again.")
        return 1
    if command == "test":
        offscreen = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT, env=offscreen)
    return subprocess.call([PYTHON, ROOT / "main.py", *arguments])


def prepare_environment() -> None:
    """Install into `.venv`, unless it already holds what the project's files ask for."""
    stamp = VENV / "kotoscope.stamp"
    wanted = hashlib.sha256(
        PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    ).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    say("Installing Kotoscope into .venv. This takes a few minutes, once.")
    if not PYTHON.exists() or not PYTHON.with_name("pip" + PYTHON.suffix).exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], check=True, stdout=sys.stderr)
    if sys.platform == "linux":
        install_cpu_torch()
    pip("--constraint", PINS.relative_to(ROOT).as_posix(), "--editable", ".[test]").check_returncode()
    for package in ("app", "engines", "resources", "widgets"):  # as pip does for all but an editable install
        compileall.compile_dir(ROOT / package, quiet=2)
    stamp.write_text(wanted)


def install_cpu_torch() -> None:
    """On Linux, torch's usual build brings 3 GB of CUDA libraries."""
    pinned = next(line for line in PINS.read_text().splitlines() if line.startswith("torch=="))
    for source in ([], ["--index-url", TORCH_CPU_INDEX]):
        if pip("--no-deps", *source, f"{pinned}+cpu", quiet=True).returncode == 0:
            return
    say("torch's CPU build could not be reached, so its much larger standard build will be installed.")


def pip(*arguments: str, quiet: bool = False) -> subprocess.CompletedProcess[bytes]:
    output = subprocess.DEVNULL if quiet else sys.stderr
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    return subprocess.run(command, cwd=ROOT, stdout=output, stderr=output, check=False)


def missing_packages(*, screen: bool) -> list[tuple[str, str]]:
    libraries = QT_LIBRARIES | (SCREEN_LIBRARIES if screen else {})
    missing = [packages for library, packages in libraries.items() if not loads(library)]
    has_font = shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=ja"])
    return missing if has_font else missing + FONT_PACKAGES


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(missing: list[tuple[str, str]]) -> None:
    """Install them where that needs no password, and otherwise print the command."""
    if not missing:
        return
    debian, fedora = (" ".join(dict.fromkeys(names)) for names in zip(*missing, strict=True))
    if shutil.which("apt-get"):
        script = f"apt-get update; DEBIAN_FRONTEND=noninteractive apt-get install -y {debian}"
    elif shutil.which("dnf"):
        script = f"dnf install -y {fedora}"
    else:
        say(f"The window needs your system's equivalents of these Debian packages: {debian}")
        return
    rights = [] if os.geteuid() == 0 else ["sudo", "-n"]
    allowed = not rights or (
        shutil.which("sudo") and subprocess.call([*rights, "true"], stderr=subprocess.DEVNULL) == 0
    )
    if not allowed or subprocess.call([*rights, "sh", "-c", script], stdout=sys.stderr) != 0:
        say(f"The window needs system packages. Install them with:\n  sudo sh -c {shlex.quote(script)}")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
