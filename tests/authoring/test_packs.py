import ssl
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.authoring.packs import export_pack, install_from_address, install_pack
from engine.course.files import own_lessons_folder, read_lesson, read_lessons
from engine.course.lessons import LessonFile
from engine.errors import ElocuteError
from tests.authoring.support import PICTURE, write_guide


@pytest.fixture
def pack(tmp_path):
    path = write_guide(tmp_path / "teacher")
    export_pack(LessonFile(read_lesson(path), path), tmp_path / "market.elocute-lesson")
    return tmp_path / "market.elocute-lesson"


def forged(path, picture, entries, text="Hi."):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(
            "lesson.toml", f"title = '../../x'\n[[exercise]]\ntext = '{text}'\npicture = '{picture}'"
        )
        for name, content in entries.items():
            file.writestr(name, content)
    return path


def test_a_pack_brings_its_lesson_and_media_but_no_comments(pack):
    file = install_pack(pack)
    assert read_lessons(own_lessons_folder()) == ([file], [])
    assert [each.kind for each in file.lesson.exercises] == [
        "read",
        "read",
        "repeat",
        "pair",
        "choice",
        "dialogue",
    ]
    assert (file.path.parent / file.lesson.exercises[0].picture).read_bytes() == PICTURE.read_bytes()
    assert b"#" not in zipfile.ZipFile(pack).read("lesson.toml")


def test_a_new_version_replaces_the_old_which_is_kept(tmp_path, home):
    for text in ("One.", "One.", "Two."):
        install_pack(forged(tmp_path / "p", "", {"../evil.toml": "x", "/evil.png": "x"}, text))
    found = [read_lessons(folder)[0] for folder in (home / "lessons", home / "lessons" / "replaced")]
    assert [[file.lesson.exercises[0].text for file in files] for files in found] == [["Two."], ["One."]]
    assert len([path for path in tmp_path.rglob("*") if path.is_file()]) == 3


@pytest.mark.parametrize(
    ("picture", "entries", "cause"),
    [
        *(
            (name, lambda name=name: {name: "x"}, "outside")
            for name in ("../a.png", "/a.png", "C:a.png", "b\\..\\..\\a.png")
        ),
        ("run.exe", lambda: {"run.exe": "x"}, "not a picture or a recording"),
        ("a.png", dict, "damaged"),
        ("a.png", lambda: {"a.png": bytes(21_000_000)}, "limit of 20 MB"),
        ("", lambda: {str(n): "" for n in range(1000)}, "limit of 1,000 files"),
        (
            "",
            lambda: dict.fromkeys("abcdefghijk", bytes(19_000_000)),
            "unpacked, it is larger than the limit of 200 MB",
        ),
    ],
)
def test_a_hostile_pack_is_refused_and_leaves_nothing(tmp_path, home, picture, entries, cause):
    with pytest.raises(ElocuteError, match=cause):
        install_pack(forged(tmp_path / "p", picture, entries()))
    assert not home.exists()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(-900, 200), st.integers(0, 255)), min_size=1, max_size=3))
def test_a_damaged_pack_gives_a_message_or_the_same_lesson(pack, changes):
    whole, content = install_pack(pack), bytearray(pack.read_bytes())
    for place, byte in changes:
        content[place] = byte
    (damaged := pack.with_name("damaged")).write_bytes(content)
    with suppress(ElocuteError):
        assert install_pack(damaged) == whole


@pytest.fixture
def site(pack, tmp_path, monkeypatch):
    """A school's web server on this computer, with a certificate that only this test trusts."""
    ended = threading.Event()

    class Pages(BaseHTTPRequestHandler):
        def do_GET(self):
            content = b"<html>Sign in" if self.path == "/page" else pack.read_bytes()
            moved = {"/moved": f"{address}/a%20pack", "/unsafe": address.replace("https", "http")}
            self.send_response(302 if self.path in moved else 404 if self.path == "/gone" else 200)
            self.send_header("Location", moved.get(self.path, ""))
            self.send_header("Content-Length", str(10**9 if self.path == "/huge" else len(content)))
            self.end_headers()
            with suppress(OSError):
                ended.wait() if self.path == "/stalled" else self.wfile.write(content)

        def log_message(self, *_):
            pass

    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("engine.authoring.packs._PATIENCE", 1)
    with ThreadingHTTPServer(("127.0.0.1", 0), Pages) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        address = f"https://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield address
        ended.set()
        server.shutdown()


@pytest.mark.parametrize("page", ["/a pack é", "/moved"])
def test_a_pack_comes_from_an_https_address(site, page):
    assert install_from_address(f" {site}{page}\n").lesson.title == "At the market"


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("/gone", "404"),
        ("/page", "not an Elocute lesson pack"),
        ("/unsafe", "unknown url type: http"),
        ("/huge", "limit of 200 MB"),
        ("/stalled", "timed out"),
    ],
)
def test_a_bad_download_names_its_cause(site, home, page, cause):
    with pytest.raises(ElocuteError, match=cause):
        install_from_address(site + page)
    assert not home.exists()


def test_only_a_trusted_https_site_will_do(site, pack, monkeypatch):
    with pytest.raises(ElocuteError, match="must begin with https"):
        install_from_address(pack.as_uri())
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(ElocuteError, match="certificate"):
        install_from_address(site)
