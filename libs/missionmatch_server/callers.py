"""From a TLS peer to a caller whose certificate still stands."""

import time
from functools import lru_cache
from pathlib import Path

import grpc

from missionmatch.exceptions import AccessDenied, InvalidInput
from missionmatch_server.identity import REVOKED_FILE, Identity, Role


class Callers:
    """Reads the revocation list each second, so revoking needs no restart and binds open connections."""

    def __init__(self, credentials: Path, only: Role | None = None) -> None:
        self._only = only
        self._file = credentials / REVOKED_FILE
        try:
            self._revoked = self._read()
        except OSError as error:
            raise InvalidInput(
                f"{error.strerror}. A service needs its list of revoked certificates, even an empty one.",
                field=str(self._file),
            ) from None
        self._read_at = time.monotonic()

    def identify(self, context: grpc.ServicerContext) -> Identity:
        caller = _identity(tuple(context.peer_identities() or ()))
        if caller is None:
            raise AccessDenied(
                "The certificate names no holder. Use one from `missionmatch certificate issue`."
            )
        if time.monotonic() - self._read_at > 1:
            self._refresh()
        if caller.serial in self._revoked:
            raise AccessDenied(f"The certificate of {caller.holder} has been revoked. Ask for a new one.")
        if self._only and caller.role is not self._only:
            raise AccessDenied(
                f"This port answers only the {self._only} role, which {caller.holder} does not have."
            )
        return caller

    def _refresh(self) -> None:
        try:
            self._revoked |= self._read()  # Losing or emptying the file restores nobody's access.
        except OSError:
            return
        finally:
            self._read_at = time.monotonic()

    def _read(self) -> set[str]:
        return set(self._file.read_text("ascii", errors="replace").split())


@lru_cache(maxsize=1024)
def _identity(names: tuple[bytes, ...]) -> Identity | None:
    return Identity.from_uris(name.decode(errors="replace") for name in names)
