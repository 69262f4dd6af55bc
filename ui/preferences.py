"""What the window remembers between runs."""

from PySide6.QtCore import QByteArray, QSettings


def settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "hexwake", "hexwake")


def is_on(name: str, default: bool = True) -> bool:
    return bool(settings().value(name, default, type=bool))


def stored_bytes(name: str) -> QByteArray:
    value = settings().value(name)
    return value if isinstance(value, QByteArray) else QByteArray()
