"""Reads résumés and postings on the caller's machine. No document is sent anywhere.

    with Reader(client) as reader:
        requirement = reader.posting("posting.pdf").requirement
        candidate = reader.resume("resume.docx", id="c-1", requirements=[requirement]).candidate

The public names are those in `__all__`. Inside, `opening` picks one of `formats` by a file's content, and
`lines` makes a `Document` of what it finds. `reader` gets the model's words from `model_data`, and hands each
file to one of its `workers`, which `forking` runs. There `tasks` applies the model's rules, and `allow_list`
checks what may leave.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "SUFFIXES",
    "Document",
    "Evidence",
    "Line",
    "PostingReading",
    "Reader",
    "ResumeReading",
    "UnreadableDocument",
    "is_json_resume",
    "open_document",
]

if TYPE_CHECKING:
    from missionmatch.documents.formats import SUFFIXES
    from missionmatch.documents.formats.json_resume import is_json_resume
    from missionmatch.documents.opening import open_document
    from missionmatch.documents.reader import Reader
    from missionmatch.documents.refusals import UnreadableDocument
    from missionmatch.reading.documents import Document, Evidence, Line, PostingReading, ResumeReading
else:
    # Loaded on first use, so that a command which is given no document waits for no reader.
    _MODULES = {
        "SUFFIXES": "documents.formats",
        "is_json_resume": "documents.formats.json_resume",
        "open_document": "documents.opening",
        "Reader": "documents.reader",
        "UnreadableDocument": "documents.refusals",
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"missionmatch.{_MODULES.get(name, 'reading.documents')}"), name)
