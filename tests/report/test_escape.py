"""Markup, control characters and workflow commands stay text in every format."""

import io
import json
import re
from xml.etree import ElementTree

import pytest

from harness.report import json_report, junit, markdown, page
from harness.report.escape import markdown_block, markdown_text, visible
from harness.report.github import annotations
from harness.report.terminal import Terminal, describe
from tests.report.pages import Page
from tests.report.runs import behaviour, run_of, run_saying

CONTROLS = "\x00\x07\x08\x1b\r\x7f\x85\x9b\u2028\u202e\u2066\ud800\uffff"
MARKUP = "\"'><script>alert(1)</script> ]]> &amp; {{ 7*7 }} $\\oops$ | [link](to)"
AWKWARD = f"::error::a{CONTROLS}[31m {MARKUP}\n \u2003::warning::b ##[group]c ##vso[d]\n```\n# e"
RUN = run_saying(AWKWARD)


def on_terminal(run, verbose=False):
    stream = io.StringIO()
    report = Terminal(stream)
    report.heading(run.subject, run.seed)
    report.summary(run, verbose)
    return stream.getvalue()


def assert_inert(text):
    assert not set(text) & set(CONTROLS)
    assert not re.search(r"^\s*::|##\w*\[", text, re.MULTILINE)


@pytest.mark.parametrize(
    "render",
    [
        pytest.param(on_terminal, id="terminal"),
        pytest.param(lambda run: on_terminal(run, verbose=True), id="verbose"),
        pytest.param(lambda run: describe(run.results[0]), id="describe"),
        pytest.param(json_report.render, id="json"),
        pytest.param(junit.render, id="junit"),
        pytest.param(markdown.render, id="markdown"),
        pytest.param(page.render, id="html"),
    ],
)
def test_no_format_passes_on_a_control_character_or_a_command(render):
    text = render(RUN)
    assert_inert(text)
    assert "alert(1)" in text


def test_wrapping_cannot_move_a_command_to_the_start_of_a_line():
    assert_inert(on_terminal(run_of(behaviour("b", not_checked=("a " + "::error::b " * 40,)))))


def test_ordinary_text_is_left_alone_and_escaping_twice_changes_nothing():
    ordinary = "R² ≤ 1 for 价格, y[::2], C:\\data and 1\u00a0000\n  # a comment"
    assert visible(ordinary) == ordinary
    assert visible("a\x1b\u202eb\r\n") == "a\\x1b\\u202eb\n"
    assert visible(visible(AWKWARD)) == visible(AWKWARD)


def test_json_gives_back_the_text_except_for_lone_surrogates():
    claim = json.loads(json_report.render(RUN))["results"][0]["claim"]
    assert claim == AWKWARD.replace("\ud800", "\\ud800")


def test_junit_parses_and_keeps_markup_as_text():
    root = ElementTree.fromstring(junit.render(RUN).encode())
    assert root.find(".//script") is None
    assert MARKUP in root.find(".//failure").text


def test_each_annotation_is_one_command():
    lines = annotations(RUN).splitlines()
    assert len(lines) == 1 + sum(result.failed for result in RUN.results)
    for line in lines:
        assert re.match("::error [^:]+::", line)
        assert_inert(line.removeprefix("::"))


def test_the_page_gains_no_element_or_attribute():
    awkward, plain = Page(RUN), Page(run_saying("plain/text"))
    assert [(tag, list(names)) for tag, names in awkward.elements] == [
        (tag, list(names)) for tag, names in plain.elements
    ]
    assert MARKUP in awkward.text


def test_markdown_outside_code_has_no_markup_but_ours():
    prose = re.sub(r"(?ms)^(`{3,})\w+\n.*?^\1$", "", markdown.render(RUN))
    prose = prose.replace("`harness.yaml`", "")
    assert set(re.findall(r"</?(\w+)", prose)) == {"details", "summary"}
    assert not re.search(r"[`\[$]|^# e", re.sub(r"\\.", "", prose), re.MULTILINE)


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("metrics/r2_agrees", "metrics/r2_agrees"),
        ("_a_ *b* ~c~ a|b", r"\_a\_ \*b\* \~c\~ a\|b"),
        ("![x](https://y) @team", r"!\[x\](https\://y) \@team"),
        ("1. one\n- two", r"1\. one - two"),
        ("---", r"\---"),
    ],
)
def test_markdown_text(text, escaped):
    assert markdown_text(text) == escaped


def test_a_fence_is_longer_than_any_inside_it():
    assert markdown_block("````\nx") == "`````text\n````\nx\n`````"
