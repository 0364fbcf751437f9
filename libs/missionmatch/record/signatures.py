"""Signs a statement, such as a checkpoint, with scoring's own key, and tells whose a signed one is."""

from collections.abc import Sequence
from datetime import UTC, datetime

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from missionmatch.credentials import Credentials
from missionmatch.exceptions import InvalidInput, RecordBroken
from missionmatch.scoring.v1.entry_pb2 import Checkpoint
from missionmatch.scoring.v1.record_pb2 import CheckpointSignature

_ALGORITHM = ec.ECDSA(hashes.SHA256())
_SIGNER = "scoring"  # Only scoring's certificate has this host name.


def sign(checkpoint: Checkpoint, credentials: Credentials) -> CheckpointSignature | None:
    return sign_statement(_statement(checkpoint), credentials)


def sign_statement(statement: Sequence[object], credentials: Credentials) -> CheckpointSignature | None:
    """None if the key is not one that the stack's authority would have made.

    The first line must name the kind of statement, which keeps it apart from all else that the key signs.
    """
    key = serialization.load_pem_private_key(credentials.key, None)
    if not isinstance(key, ec.EllipticCurvePrivateKey):
        return None
    signed_at = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    value = key.sign(_signed_bytes(statement, signed_at), _ALGORITHM)
    return CheckpointSignature(signed_at=signed_at, certificate=credentials.certificate.decode(), value=value)


def read_authority(pem: bytes, name: str) -> x509.Certificate:
    try:
        return x509.load_pem_x509_certificate(pem)
    except ValueError:
        raise InvalidInput("is not a certificate. Give the stack's ca.pem.", field=name) from None


def check(checkpoint: Checkpoint, signature: CheckpointSignature | None, authority: x509.Certificate) -> None:
    """Raise RecordBroken unless the scoring service of `authority`'s stack signed `checkpoint`."""
    subject = f"The checkpoint at entry {checkpoint.sequence}"
    if signature is None:
        raise RecordBroken(
            f"{subject} is not signed. Leave out --authority to verify against it all the same."
        )
    check_statement(subject, _statement(checkpoint), signature, authority)


def check_statement(
    subject: str, statement: Sequence[object], signature: CheckpointSignature, authority: x509.Certificate
) -> None:
    try:
        signer = x509.load_pem_x509_certificate(signature.certificate.encode())
        signer.verify_directly_issued_by(authority)
        names = signer.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        key, signed_at = signer.public_key(), datetime.fromisoformat(signature.signed_at)
        is_scoring = _SIGNER in names.get_values_for_type(x509.DNSName)
        in_date = signer.not_valid_before_utc <= signed_at <= signer.not_valid_after_utc
    except (InvalidSignature, UnsupportedAlgorithm, x509.ExtensionNotFound, TypeError, ValueError):
        raise RecordBroken(f"{subject} was not signed under this authority.") from None
    if not (is_scoring and in_date and isinstance(key, ec.EllipticCurvePublicKey)):
        raise RecordBroken(f"{subject} was not signed with a certificate that scoring held at the time.")
    try:
        key.verify(signature.value, _signed_bytes(statement, signature.signed_at), _ALGORITHM)
    except InvalidSignature:
        raise RecordBroken(f"{subject} has been changed since it was signed.") from None


def _statement(checkpoint: Checkpoint) -> list[object]:
    return ["missionmatch.checkpoint.2", checkpoint.organisation, checkpoint.sequence, checkpoint.hash]


def _signed_bytes(statement: Sequence[object], signed_at: str) -> bytes:
    return "\n".join(map(str, [*statement, signed_at])).encode()
