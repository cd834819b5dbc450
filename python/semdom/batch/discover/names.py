"""What the name of a file or folder says, here and on a remote disk."""

import re

WILDCARD = re.compile(r"[*?[]")
# What a browser adds to a page's name for the folder of its styles, images and frames, in each language:
# https://learn.microsoft.com/windows/win32/shell/manage#connected-files
RESOURCE_FOLDER = re.compile(
    r"(?:_(?:files?|archivos|arquivos|bestanden|bylos|datoteke|dosyalar|elemei|failid|fails|fajlovi|ficheiros|fichiers"
    r"|fitxategiak|fitxers|pliki|soubory|tiedostot)|-Dateien|-filer|\.files)\Z"
)


def printable(name: str) -> str:
    """A file's name need not be valid Unicode, and an id must be."""
    return name if name.isascii() else name.encode(errors="surrogateescape").decode(errors="backslashreplace")
