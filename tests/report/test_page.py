import html
import re
import subprocess
from dataclasses import replace

import pytest

from harness.report.page import render
from tests.report.pages import Page
from tests.report.runs import FAILING, PASSING, WRONG_R2, family, run_saying


@pytest.fixture(scope="module")
def page():
    return Page(FAILING)


def test_each_result_appears_once_and_every_link_has_its_target(page):
    ids = page.values("id")
    shown = sorted(name for name in ids if name.startswith("spec-"))
    assert shown == sorted(f"spec-{result.id}" for result in FAILING.results)
    assert len(set(ids)) == len(ids)
    assert {link for link in page.values("href") if link != "data:,"} <= {f"#{i}" for i in ids}


def test_failures_come_before_the_table_and_the_table_before_the_claims(page):
    order = ["spec-metrics/r2_agrees", "spec-metrics/mae_forms", "roles", "spec-fit/folds"]
    assert [name for name in page.values("id") if name in order] == order


def test_the_page_holds_its_pictures_and_its_evidence(page):
    assert [source[:19] for source in page.values("src")] == ["data:image/svg+xml;"] * 2
    for text in WRONG_R2.diagnosis, WRONG_R2.replay, WRONG_R2.pasted_test.strip(), "400 draws":
        assert text in page.text


def console_and_document(file, tmp_path):
    flags = ["--headless", "--no-sandbox", "--disable-background-networking"]
    flags += ["--enable-logging=stderr", "--dump-dom", f"--user-data-dir={tmp_path / 'profile'}"]
    done = subprocess.run(
        ["chromium", *flags, file.as_uri()], capture_output=True, text=True, timeout=120, check=True
    )
    return re.findall(r":CONSOLE.*", done.stderr), done.stdout


@pytest.mark.browser
@pytest.mark.parametrize(
    "run",
    [PASSING, FAILING, run_saying("</pre><script>console.error(1)</script><img src=missing.png>")],
    ids=["passing", "failing", "markup"],
)
def test_chromium_loads_the_page_with_a_quiet_console(run, tmp_path):
    file = tmp_path / "report.html"
    file.write_text(render(run), encoding="utf-8")
    console, document = console_and_document(file, tmp_path)
    assert console == []
    assert "Roles by family" in document


@pytest.mark.browser
def test_the_console_is_heard_and_a_script_would_be_blocked(tmp_path):
    file = tmp_path / "report.html"
    file.write_text(render(PASSING) + "<script>document.write(6 * 7)</script>", encoding="utf-8")
    console, _ = console_and_document(file, tmp_path)
    assert "Content Security Policy" in console[0]


@pytest.mark.browser
def test_a_phone_shows_every_picture_and_needs_no_sideways_scrolling(tmp_path):
    long_name = family("studentized_residuals", "degenerate", "fail", reason="x" * 300)
    run = replace(FAILING, results=(*FAILING.results, long_name, *PASSING.results))
    # Chromium's window cannot be this narrow, but a frame can.
    frame = tmp_path / "frame.html"
    measure = """
        const page = this.contentDocument, root = page.documentElement;
        const broken = [...page.images].filter(image => !image.naturalWidth).length;
        document.title = `overflow ${root.scrollWidth - root.clientWidth}, broken ${broken}`;"""
    frame.write_text(
        f'<meta charset="utf-8"><iframe width="380" onload="{measure}" '
        f'srcdoc="{html.escape(render(run))}"></iframe>',
        encoding="utf-8",
    )
    _, document = console_and_document(frame, tmp_path)
    assert "<title>overflow 0, broken 0</title>" in document
