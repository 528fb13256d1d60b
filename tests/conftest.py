import itertools
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import settings

from benchmarks.driver import driving
from sayward.browser.find import find_browser
from sayward.engine import Engine
from sayward.live import screen_reader
from sayward.live.launch import Launch
from sayward.models.store import prepared_model
from sayward.speech.whisper_engine import WhisperRecogniser

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="module", autouse=True)
def without_other_screen_readers(request):
    """The Orca of one test, or the developer's own, must not change what the others hear."""
    with pytest.MonkeyPatch.context() as patch:
        if not getattr(request.module, "USES_SCREEN_READER", False):
            patch.setattr(screen_reader, "is_running", lambda: False)
        yield


@pytest.fixture(scope="session")
def recogniser():
    return WhisperRecogniser(prepared_model())


@pytest.fixture(scope="session")
def engine(recogniser):
    return Engine(lambda: recogniser)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def publish(tmp_path_factory):
    """Serves some markup, and gives its address."""
    folder, numbers = tmp_path_factory.mktemp("site"), itertools.count()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def publish(markup):
        name = f"{next(numbers)}.html"
        (folder / name).write_text(f"<!doctype html><meta charset=utf-8>{markup}", encoding="utf-8")
        return f"http://127.0.0.1:{server.server_port}/{name}"

    yield publish
    server.shutdown()


@pytest.fixture(scope="module")
def driver(engine):
    with driving(Launch(find_browser(), headless=True, microphone=False), engine) as driver:
        yield driver


@pytest.fixture
def visit(driver, publish):
    def visit(markup):
        driver.open(publish(markup))
        return driver

    return visit
