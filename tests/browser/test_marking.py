"""The marking page, served by the real command and worked as a marker would."""

import base64
import csv
import json
import re
import shutil
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from linclass.cli import main
from linclass.homework.checking.otter_tests import Outcome
from linclass.homework.grading.folder import FORMAT, Folder, Record
from linclass.homework.grading.intake.student import Student
from linclass.homework.grading.marks.markbook import Mark, Markbook

PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlE"
    "QVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
MARKUP = "<b>hi</b> <img src=x onerror=alert(1)> [a](http://example.org)"
ADA, BOB, CLEO, DINA = "Ada Ames", "Bob <i>Byrne</i>", "Cleo Cruz", "Dina Diaz"
ASSIGNMENT = {
    "format": FORMAT,
    "name": "hw9",
    "points": {"q1": 4, "q2": 3, "q3": 5},
    "written": ["q2", "q3"],
    "graded_with": "these tests",
    "prompts": {"q1": "Write `double`.", "q2": "Why?", "q3": "How?"},
    "rubrics": {"q2": "**Rubric**\n\n- 2: The sum $x + x$.\n- 1: A reason.", "q3": "Anyhow."},
    "handed_out": [
        {"cell_type": "markdown", "source": f"<!-- question q{n} -->"} for n in (1, 2, 3)
    ],
}
expect.set_options(timeout=30_000)


def hand_in(folder, name, answer, **fields):
    q1, q2, q3 = ASSIGNMENT["handed_out"]
    code = {"cell_type": "code", "source": "def double(x):\n    return x < 2"}
    cells = [q1, code, q2, {"cell_type": "markdown", "source": answer}, q3]
    outcomes = {"q1": [Outcome("small", False, 1), Outcome("large", True, 3, "Not <twice>")]}
    record = Record(Student(name), graded_with="these tests", outcomes=outcomes, **fields)
    record.notebook = folder.keep(record, json.dumps({"cells": cells}).encode())
    folder.save(record)


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path / "graded")
    folder.write("assignment.json", json.dumps(ASSIGNMENT))
    folder.write("submissions/Ames.png", base64.b64decode(PIXEL))
    folder.write("submissions/Diaz.html", "<script>document.title = 'ran'</script>")
    folder.write("similar/Ames.html", "<h1>Side by side</h1>")
    hand_in(
        folder,
        ADA,
        f"{MARKUP} $a<b$\n\n![p](data:image/png;base64,{PIXEL})",
        files={"ames photo.png": "submissions/Ames.png"},
        similar={"similar/Ames.html": f"The work is much like that of {CLEO}."},
    )
    hand_in(folder, BOB, "Because.", late=True)
    hand_in(folder, CLEO, "It is so.")
    doubts = ["see submissions/Diaz.html, which links to example.org/diaz"]
    files = {"Diaz, my work.html": "submissions/Diaz.html"}
    refusal = "no notebook, only Diaz, my work.html"
    folder.save(
        Record(
            Student(DINA),
            graded_with="these tests",
            refusal=refusal,
            files=files,
            doubts=doubts,
            looks=doubts,
        )
    )
    return folder


@pytest.fixture
def serve():
    """A function that runs the command, and gives its process, with an `address`."""
    started = []

    def start(folder):
        command = [sys.executable, "-m", "linclass", "homework", "mark", folder.path]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        started.append(server)
        line = next(line for line in server.stdout if line.startswith("Mark at"))
        server.address = line.split()[2]
        return server

    yield start
    for server in started:
        with server:
            server.kill()


class Marker:
    def __init__(self, page, server):
        self.page, self.panel, self.work = page, page.locator("#marking"), page.locator("#work")
        page.goto(server.address)
        self.saved()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def click(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def saved(self):
        expect(self.page.get_by_role("status")).to_have_text("Saved")

    def has(self, score):
        expect(self.panel.locator(".score")).to_have_text(score)

    def open(self, view, name):
        self.page.get_by_label("Show names").check()
        self.page.locator("#tabs").get_by_role("link", name=view).click()
        expect(self.page.locator("#tabs [aria-current]")).to_contain_text(view)
        self.click(name)
        expect(self.page.locator("#who")).to_have_text(name)
        expect(self.work.locator(".files")).to_be_attached()


def stop(server, folder):
    server.terminate()
    printed = server.communicate()[0]
    assert server.returncode == 0
    rows = csv.DictReader(folder.at("grades.csv").read_text("utf-8-sig").splitlines())
    return {row["student"]: row for row in rows}, printed


def feedback(folder, name):
    return folder.at(f"feedback/{Record(Student(name)).file_stem}.txt").read_text("utf-8")


def test_an_unticked_box_does_not_promise_that_work_is_on_time(folder, serve, new_page):
    marker = Marker(new_page(), serve(folder))
    marker.open("Needs a look", ADA)
    expect(marker.page.get_by_label("Counts as late")).not_to_be_checked()
    assert "not ticked until export reads the worksheet" in marker.panel.inner_text()


def test_a_class_is_marked_by_key_and_the_reports_follow(folder, serve, new_page, serious_findings):
    Markbook(folder).set_late_penalty(0.5)
    server = serve(folder)
    marker = Marker(new_page(1280), server)
    page = marker.page

    marker.open("q2", ADA)
    marker.press("1", "2", "2", "c")
    marker.type("Say why, in 1 line.")
    marker.click("Keep this comment")
    marker.saved()
    marker.has("2 of 3")
    assert Markbook(folder).mark(ADA, "q2").text == "Say why, in 1 line."
    assert serious_findings(page, "body") == []
    marker.open("q2", BOB)
    marker.press("f", "Shift+Digit1", "n")
    expect(page.locator("#who")).to_have_text(CLEO)
    marker.press("0", "ArrowRight", "ArrowLeft")
    expect(page.locator("#who")).to_have_text(CLEO)
    marker.has("0 of 3")

    marker.click("Edit item 1")
    expect(marker.panel).to_contain_text("ticked on 2 answers")
    page.get_by_label("The item’s points").fill("1.5")
    marker.click("Save the item")
    marker.click("Add an item")
    marker.type("A good <try>.")
    marker.click("Save the item")
    page.get_by_label("A good <try>.").check()

    marker.press("n")  # on to q3, which has no items
    expect(marker.work).to_contain_text("No answer")
    for _ in range(3):
        marker.type("4,5")
        marker.press("Enter")
    marker.saved()

    marker.open("q1", CLEO)
    expect(marker.work).to_contain_text("return x < 2")
    expect(marker.panel).to_contain_text("Not <twice>")
    marker.press("p", "3")
    expect(page.get_by_role("alert")).to_contain_text("Not saved. Give a reason")
    assert not Markbook(folder).mark(CLEO, "q1")
    page.get_by_label("Reason").fill("Only a slip.")
    marker.saved()

    marker.open("Needs a look", BOB)
    marker.has("4 of 12")
    page.get_by_label("Counts as late").uncheck()
    marker.has("8 of 12")
    assert serious_findings(page, "body") == []
    marker.open("Needs a look", DINA)
    marker.press("p", "7", "0")
    expect(page.get_by_role("alert")).to_contain_text("from 0 to 12")
    marker.press("Backspace")
    marker.saved()

    grades, printed = stop(server, folder)
    assert {
        name: [row[q] for q in ("q1", "q2", "q3", "total")] for name, row in grades.items()
    } == {
        ADA: ["1", "1.5", "4.5", "7"],
        BOB: ["1", "2.5", "4.5", "8"],
        CLEO: ["3", "1", "4.5", "8.5"],
        DINA: ["", "", "", "7"],
    }
    assert f"{ADA}: 1 -> 7" in printed
    assert "Say why, in 1 line." in feedback(folder, BOB)
    assert "Only a slip." in feedback(folder, CLEO)


def test_nothing_typed_is_lost_when_the_server_is_killed_or_cannot_write(folder, serve, new_page):
    server = serve(folder)
    marker = Marker(new_page(), server)
    page, alert = marker.page, marker.page.get_by_role("alert")
    marker.open("q2", ADA)

    folder.at("marking").rename(folder.at("away"))
    folder.write("marking", "not a folder")
    marker.press("1")
    expect(page.get_by_role("status")).to_have_text("Not saved")
    expect(alert).to_contain_text("marking")
    folder.at("marking").unlink()
    folder.at("away").rename(folder.at("marking"))
    marker.saved()

    def kill_before_the_reply(route):
        route.fetch()
        server.kill()
        server.wait()
        route.abort()

    page.route("**/state*", kill_before_the_reply, times=1)
    marker.press("2")
    expect(alert).to_contain_text("The server does not answer")
    assert len(Markbook(folder).mark(ADA, "q2").items) == 2
    marker.press("c")
    marker.type("Typed meanwhile")
    expect(page.get_by_role("status")).to_have_text("Not saved")
    expect(alert).to_contain_text("Typed meanwhile")

    page.on("dialog", lambda dialog: dialog.accept())
    Marker(page, serve(folder))  # a new page, which has only what the browser kept
    (version,) = Markbook(folder).marks(ADA, "q2")
    assert (len(version.value.items), version.value.text) == (2, "Typed meanwhile")


def test_conflicts_and_new_submissions_are_shown_and_settled(folder, serve, new_page, tmp_path):
    Markbook(folder)
    copy = Folder(shutil.copytree(folder.path, tmp_path / "copy"))
    for where, who, points in [(folder, "Kim", 1), (copy, "Lee", 2)]:
        book = Markbook(where, who)
        book.enter(ADA, "q2", Mark(points, text=f"<u>{who}</u> says so"))
        item = book.items("q2")[0]
        book.set_item("q2", type(item)(item.id, f"As {who} has it", points))
    main(["homework", "merge", str(folder.path), str(copy.path)])
    marker = Marker(new_page(), serve(folder))
    page, sides = marker.page, marker.panel.locator(".side")

    marker.open("q2", ADA)
    marker.press("f")  # which must not settle it
    for side in ["As Kim has it", "<u>Lee</u> says so"]:
        sides.filter(has_text=side).get_by_role("button").click()
        marker.saved()
    expect(sides).to_have_count(0)
    assert Markbook(folder).mark(ADA, "q2").points == 2
    assert Markbook(folder).items("q2")[0].text == "As Kim has it"

    marker.open("q2", BOB)
    Markbook(folder, "Lee").enter(BOB, "q2", Mark(3))  # which the page has not shown
    marker.press("0")
    expect(sides).to_have_count(2)

    marker.open("q2", CLEO)
    hand_in(folder, CLEO, "A second thought.")
    marker.press("2")
    expect(marker.work).to_contain_text("A second thought.")
    expect(page.get_by_role("status")).to_have_text("Not saved")
    assert not Markbook(folder).mark(CLEO, "q2")
    marker.click("Confirm it")
    marker.saved()
    assert len(Markbook(folder).mark(CLEO, "q2").items) == 1


def test_names_are_hidden_and_a_students_work_stays_inert(folder, serve, new_page):
    page, traffic = new_page(), []
    page.on("response", lambda response: traffic.append(response))
    marker = Marker(page, serve(folder))
    for _ in range(3):
        expect(marker.work).to_contain_text("whole notebook")
        if MARKUP in marker.work.inner_text():
            break
        marker.press("ArrowRight")
    expect(marker.work).to_contain_text(MARKUP)
    expect(marker.work.locator("mjx-container")).to_have_count(1)
    expect(marker.panel.locator("mjx-container")).to_have_count(1)
    expect(marker.work.locator(".rendered :is(b, a)")).to_have_count(0)
    expect(marker.work.locator("img")).to_have_count(2)
    for picture in marker.work.locator("img").all():
        expect(picture).to_have_js_property("naturalWidth", 1)

    page.get_by_role("link", name="Needs a look").click()
    expect(marker.work).to_contain_text(re.compile(r"much like that of Student \d"))
    sent = [f"{r.url} {r.headers} {r.body()}" for r in list(traffic) if not r.url.endswith(".js")]
    assert any("much like" in each for each in sent)
    assert not re.findall(r"(?i)\b(?:ames|byrne|cruz|diaz)", " ".join([page.url, *sent]))
    with page.expect_popup() as popup:
        page.get_by_role("link", name="side by side").click()
    expect(popup.value.locator("h1")).to_have_text("Side by side")

    marker.open("Needs a look", DINA)
    expect(marker.work).to_contain_text("example.org/diaz")
    with page.expect_download() as download:
        page.get_by_role("link", name="my work.html").click()
    assert download.value.suggested_filename == "file.html"


def test_only_the_page_itself_can_read_or_change_anything(folder, serve):
    server = serve(folder)
    address = urlsplit(server.address)
    own, state = f"http://{address.netloc}", f"{address.path}state"
    change = json.dumps({"kind": "comment", "column": "q2", "text": "Good.", "keep": True})

    def status(path, body=None, **headers):
        connection = HTTPConnection(address.netloc, timeout=60)
        connection.request("POST" if body else "GET", path, body, headers)
        answered = connection.getresponse().status
        connection.close()
        return answered

    listening = [c.laddr for c in psutil.Process(server.pid).net_connections() if not c.raddr]
    assert listening == [("127.0.0.1", address.port)]
    assert status(state) == 200
    assert status("/") == status("/state") == status(f"/{'0' * 32}/state") == 403
    assert status(state, Host=f"other.example:{address.port}") == 403
    assert status(state, Origin="http://other.example") == 403
    for headers in [{}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}]:
        assert status(state, change, **headers) == 403
    assert status(f"/{'0' * 32}/state", change, Origin=own) == 403
    assert status(f"{address.path}../marks.csv") == status(f"{address.path}..") == 404
    for body in ["{", "[]", '{"kind": "mark"}']:
        assert status(state, body, Origin=own) == 400
    assert Markbook(folder).comments("q2") == []
    assert status(state, change, Origin=own) == 200
    assert Markbook(folder).comments("q2") == ["Good."]


def test_a_busy_port_is_named(folder):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        with pytest.raises(SystemExit, match=f"Cannot serve on port {port}"):
            main(["homework", "mark", str(folder.path), "--port", port])


def test_a_folder_of_format_1_opens_with_its_marks(serve, new_page, tmp_path, pytestconfig):
    stored = pytestconfig.rootpath / "tests" / "homework" / "format_1"
    folder = Folder(shutil.copytree(stored, tmp_path / "old"))
    answer = {
        "cell_type": "markdown",
        "source": "An old answer.",
        "metadata": {"tags": ["answer:q2"]},
    }
    folder.write(folder.records()[0].notebook, json.dumps({"cells": [answer]}))
    server = serve(folder)
    marker = Marker(new_page(), server)
    marker.open("q2", "a (11)")
    expect(marker.work).to_contain_text("An old answer.")
    marker.has("1.5 of 2")
    marker.press("2")
    marker.saved()
    grades, _ = stop(server, folder)
    assert (grades["a (11)"]["q2"], grades["b (12)"]["total"]) == ("2", "3")
