# PyInstaller's recipe. `python installer/run.py build` runs it, and then adds the notices and packs the result.
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF

from installer import contents, platforms
from installer.notices import notices
from installer.run import ROOT

work = Path(CONF["workpath"])
found = Analysis(
    [str(ROOT / "ui" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=contents.data_files(),
    hiddenimports=contents.modules(),
    excludes=contents.UNUSED_MODULES,
)
found.binaries, found.datas = contents.pruned(found.binaries), contents.pruned(found.datas)
sources = [Path(source) for _, source, kind in (*found.pure, *found.binaries) if kind != "SYMLINK" and source]
(work.parent / contents.NOTICES).write_text(notices(sources), encoding="utf-8")

code, icon = PYZ(found.pure), platforms.icon(work)
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, **platforms.badges(icon))
    for name, console in platforms.PROGRAMS.items()
]
folder = COLLECT(*programs, found.binaries, found.datas, name="hexwake")
if sys.platform == "darwin":
    from PyInstaller.building.osx import BUNDLE

    BUNDLE(folder, name="Hexwake.app", icon=str(icon), **platforms.MAC_BUNDLE)
