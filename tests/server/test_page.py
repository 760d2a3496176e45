"""The server's page, against a real server on loopback with a stand-in for its models."""

import json
import socket
import threading

import pytest
from msgspec.structs import replace

pytest.importorskip("fastapi_offline")

from eventx_jax.server.running import build_server
from tests.render.browsing import check_on_desk_and_phone, texts
from tests.render.news import news
from tests.samples import event
from tests.server.gate import Gate

TOKEN = "芝麻 sesame"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.querySelector("textarea").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


class Reader(Gate):
    """It knows the invented reports' incidents, and takes 起火 for an event."""

    def extract(self, documents):
        known = {each.text: each.fields["incidents"] for each in news()}
        return [
            replace(
                each,
                events=[event(each.text, "起火", "emergency")] if "起火" in each.text else [],
                fields=each.fields | {"incidents": known.get(each.text, [])},
            )
            for each in super().extract(documents)
        ]


@pytest.fixture
def serve(tab):
    """Open the page. Gives the model, and a function that stops the server."""
    model, running = Reader(), []

    def stop():
        model.opened.set()
        for server, thread in running:
            server.should_exit = True
            thread.join()

    with socket.create_server(("127.0.0.1", 0)) as listener:

        def start(token=None):
            server = build_server(model, token, incidents=model)
            running.append((server, thread := threading.Thread(target=server.run, args=([listener],))))
            thread.start()
            tab.goto(f"http://127.0.0.1:{listener.getsockname()[1]}/")
            return model, stop

        yield start
        stop()


def submit(tab, text, wanted="events"):
    tab.fill("textarea", text)
    tab.click(f"button[value={wanted}]")


def problem(tab):
    return tab.text_content(".problem:not(:empty)")


def test_pasted_text_and_files_are_merged_and_a_reload_keeps_the_result(serve, tab):
    serve()
    first, second, crash, *_ = news()
    table = f"正文,日期\n{second.text},2024-03-14\n".encode("gb18030")
    chosen = [("b.csv", table), ("broken.pdf", b"no")]
    with tab.expect_file_chooser() as chooser:
        tab.click(".choose")
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": content} for name, content in chosen])
    tab.evaluate(DROP, ["c.txt", crash.text])
    tab.fill("input[type=date]", "2024-03-12")
    submit(tab, first.text, "incidents")
    tab.click(".chips [data-key=fire]")
    tab.click(".date button")
    tab.reload()
    assert (texts(tab, ".total")[:2], tab.input_value("textarea")) == (["1 of 2", "4"], first.text)
    assert texts(tab, ".source :is(time, b)") == ["2024-03-14", "b.csv, line 2", "2024-03-12", "pasted text"]
    assert "broken.pdf: not a readable PDF" in texts(tab, ".remarks li")[-1]
    check_on_desk_and_phone(tab)
    submit(tab, "仓库起火")
    assert (tab.text_content(".text mark"), tab.locator(".report").count()) == ("起火", 0)


def test_the_latest_request_wins_with_a_sign_of_work(serve, tab):
    model, _ = serve()
    submit(tab, "wait 旧仓库起火")
    assert (model.entered.wait(60), tab.text_content(".working")) == (True, "Working…")
    with tab.expect_event("requestfailed"):  # the older is withdrawn
        submit(tab, "新仓库起火")
    assert tab.text_content(".text") == "新仓库起火"
    model.opened.set()
    assert (texts(tab, ".text"), texts(tab, ".working, .problem")) == (["新仓库起火"], ["", ""])


def test_each_failure_gets_a_plain_message_and_no_stale_result(serve, tab):
    _, stop = serve(TOKEN)
    submit(tab, "仓库起火")
    assert problem(tab) == "This server needs its token. Enter it and try again."
    tab.keyboard.type("wrong\n")
    assert problem(tab) == "That token is wrong."
    tab.keyboard.type(TOKEN + "\n")
    assert tab.text_content("mark") == "起火"
    assert TOKEN not in json.dumps(tab.evaluate("({ ...sessionStorage })"), ensure_ascii=False) + tab.url

    for status, message in ((502, "The server did not answer (502)."), (200, "The reply was cut short, or did not")):
        tab.route("**/page/*", lambda route, _, code=status: route.fulfill(status=code, body="<h1>Proxy</h1>"), times=1)
        submit(tab, "仓库起火")
        assert (problem(tab).startswith(message), tab.locator("mark").count()) == (True, 0)
    submit(tab, "poison")
    assert problem(tab) == "The server failed (500). Its log says why."
    submit(tab, " ")
    assert problem(tab) == "Paste a text, or choose a file."
    tab.evaluate(DROP, ["a.pdf", "no"])
    submit(tab, "")
    assert problem(tab).startswith("That could not be read.a.pdf: not a readable PDF")
    stop()
    submit(tab, "仓库起火")
    assert problem(tab) == "The server cannot be reached. Check that it is running, and try again."
