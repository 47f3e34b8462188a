import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from net.tls import Identity
from tests.support.tools import posix_only


def test_the_certificate_is_made_once(tmp_path):
    folder = tmp_path / "keys"
    with ThreadPoolExecutor(8) as pool:
        racers = list(pool.map(Identity.load, [folder] * 8))
    assert {(racer.fingerprint, racer.problem) for racer in racers} == {
        (Identity.load(folder).fingerprint, None)
    }


@posix_only
def test_the_certificate_is_for_its_owner_only(tmp_path):
    folder = tmp_path / "keys"
    Identity.load(folder)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in [folder, *folder.iterdir()]}
    assert modes.pop(".lock", 0o600) == 0o600
    assert modes == {"keys": 0o700, "certificate.pem": 0o600}


def test_a_certificate_is_read_from_a_folder_that_takes_no_lock(tmp_path):
    before = Identity.load(tmp_path)
    (tmp_path / ".lock").unlink(missing_ok=True)
    (tmp_path / ".lock").mkdir()  # root could write to a folder that was merely read-only
    identity = Identity.load(tmp_path)
    assert (identity.fingerprint, identity.problem) == (before.fingerprint, None)


@pytest.mark.parametrize("damage", [lambda pem: b"", lambda pem: pem[:-100], lambda pem: b"\xff" + pem[20:]])
def test_a_damaged_certificate_is_left_alone(tmp_path, damage):
    before = Identity.load(tmp_path)
    path = tmp_path / "certificate.pem"
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    identity = Identity.load(tmp_path)
    assert "is damaged" in identity.problem
    assert identity.fingerprint != before.fingerprint
    assert path.read_bytes() == damaged


def test_a_folder_that_cannot_be_made_does_not_stop_the_table(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot be used (" in Identity.load(tmp_path / "file" / "keys").problem
