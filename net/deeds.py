"""A host's signed word that its table has moved to another certificate.

A table shows its deeds in its greeting. A client whose token is for an earlier certificate follows them from
that one, and sends the token only if they lead to the certificate that is answering now.
"""

import hashlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from net.tls import Identity

MAX_DEEDS = 32  # the latest are kept


class Deed(Struct, frozen=True):
    number: int  # of the move, from 1, so that an old deed cannot be used again
    certificate: str  # the old host's, as DER in base64
    to: str  # the new host's fingerprint
    signature: str  # in base64


def sign(identity: Identity, table: str, number: int, to: str) -> Deed:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = serialization.load_pem_private_key(identity.pem, None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    signature = key.sign(_words(table, number, to), ec.ECDSA(hashes.SHA256()))
    certificate = x509.load_pem_x509_certificate(identity.pem).public_bytes(serialization.Encoding.DER)
    return Deed(number, b64encode(certificate).decode(), to, b64encode(signature).decode())


def count_moves(deeds: Sequence[Deed]) -> int:
    return deeds[-1].number if deeds else 0


def follow(deeds: Sequence[Deed], table: str, fingerprint: str, moves: int) -> str:
    """Where a table has gone that was at `fingerprint` after that many moves."""
    for deed in deeds[-MAX_DEEDS:]:
        if deed.number > moves and _is_signed_by(fingerprint, deed, table):
            fingerprint, moves = deed.to, deed.number
    return fingerprint


def _is_signed_by(fingerprint: str, deed: Deed, table: str) -> bool:
    from cryptography import exceptions, x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec

    with suppress(ValueError, exceptions.InvalidSignature, exceptions.UnsupportedAlgorithm):
        certificate = b64decode(deed.certificate)
        if hashlib.sha256(certificate).hexdigest() != fingerprint:
            return False
        key = x509.load_der_x509_certificate(certificate).public_key()
        if isinstance(key, ec.EllipticCurvePublicKey):
            words = _words(table, deed.number, deed.to)
            key.verify(b64decode(deed.signature), words, ec.ECDSA(hashes.SHA256()))
            return True
    return False


def _words(table: str, number: int, to: str) -> bytes:
    return f"kitchen deed {table} {number} {to}".encode()
