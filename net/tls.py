"""TLS 1.3: the host's certificate, and one connection's encryption with no socket in it."""

import contextlib
import functools
import hashlib
import ssl
import tempfile
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from net.errors import NetError
from net.files import write_once
from net.words import sentences, tr

_RECORD_SIZE = 16 * 1024


@dataclass(frozen=True)
class Identity:
    """This machine's certificate. Players who rejoin recognise the table by its fingerprint."""

    context: ssl.SSLContext
    fingerprint: str
    pem: bytes = field(repr=False)  # with the private key
    problem: str | None = None

    @classmethod
    def load(cls, folder: Path) -> "Identity":
        """Read the certificate, making it on first use. If that fails, make one for this run only."""
        path = folder / "certificate.pem"
        try:
            write_once(path, _new_pem)
            return cls._read(path)
        except (ssl.SSLError, ValueError):
            fault = tr("{path} is damaged. Delete it to get a new one.", path=path)
        except OSError as error:
            fault = tr(
                "{path} cannot be used ({cause}). Check the folder and the free space.",
                path=path,
                cause=error.strerror,
            )
        return replace(
            cls._temporary(),
            problem=sentences(fault, tr("Until then, guests cannot rejoin once this table stops.")),
        )

    @classmethod
    def _read(cls, path: Path) -> "Identity":
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        context.num_tickets = 0
        context.load_cert_chain(path, password="")  # with no password given, OpenSSL may prompt for one
        text = path.read_text("ascii")
        pem = text[text.index(ssl.PEM_HEADER) : text.index(ssl.PEM_FOOTER)] + ssl.PEM_FOOTER
        return cls(context, _fingerprint(ssl.PEM_cert_to_DER_cert(pem)), text.encode())

    @classmethod
    def _temporary(cls) -> "Identity":
        try:
            with tempfile.TemporaryDirectory() as folder:  # the ssl module reads keys only from files
                path = Path(folder, "certificate.pem")
                path.write_bytes(_new_pem())
                return cls._read(path)
        except OSError as error:
            raise NetError(
                "no_certificate",
                tr("There is nowhere to write this table's certificate. Free some disk space."),
            ) from error


class TlsSession:
    """Encrypts one connection: as the host if given its identity, otherwise as a client.

    asyncio's own TLS transport is not used, because it hides how much is still unsent, takes 256 KB
    before a connection can be turned away, and drops unsent data if the peer speaks while we close.
    """

    def __init__(self, identity: Identity | None = None) -> None:
        self.ended = False
        self._in = ssl.MemoryBIO()
        self._out = ssl.MemoryBIO()
        context = identity.context if identity else _client_context()
        self._tls = context.wrap_bio(self._in, self._out, server_side=identity is not None)
        self._early: bytearray | None = bytearray()  # what waits for the handshake; None after it

    @property
    def peer_fingerprint(self) -> str:
        return _fingerprint(self._tls.getpeercert(binary_form=True) or b"")

    def encrypt(self, data: bytes) -> bytes:
        if self._early is None:
            self._tls.write(data)
        else:
            self._early += data
            with contextlib.suppress(ssl.SSLWantReadError):
                self._shake_hands()
        return self._out.read()

    def decrypt(self, data: memoryview) -> bytes:
        """Raise ssl.SSLError for bad data. Afterwards there may be something in `outgoing` to send."""
        self._in.write(data)
        plain = b""
        try:
            if self._early is not None:
                self._shake_hands()
            while self._in.pending and not self.ended:
                record = self._tls.read(_RECORD_SIZE)
                self.ended = not record
                plain += record
        except ssl.SSLWantReadError:
            pass
        return plain

    def outgoing(self) -> bytes:
        return self._out.read()

    def close_notify(self) -> bytes:
        with contextlib.suppress(ssl.SSLError):  # it would go on to wait for the peer's close_notify
            self._tls.unwrap()
        return self._out.read()

    def _shake_hands(self) -> None:
        self._tls.do_handshake()
        early, self._early = self._early, None
        if early:
            self._tls.write(early)


@functools.cache
def _client_context() -> ssl.SSLContext:
    # No authority vouches for a host. Tokens and the join code are tied to its fingerprint instead.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def _fingerprint(der: bytes) -> str:
    return hashlib.sha256(der).hexdigest()


def _new_pem() -> bytes:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Kitchen")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime(2000, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
