import io
import re
import subprocess
import sys
from dataclasses import replace
from fnmatch import fnmatchcase
from textwrap import dedent

import pytest
from ruamel.yaml import YAML

from harness.report import terminal
from harness.report.terminal import Terminal, describe
from harness.report.wording import waiver_yaml
from tests.report.runs import EVIDENCE, FAILING, PASSING, WRONG_R2, behaviour, family, run_of


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def ordinary_terminal(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")


def summary(run, verbose=False, stream_type=io.StringIO):
    stream = stream_type()
    Terminal(stream).summary(run, verbose)
    return stream.getvalue()


def test_a_failure_reads_from_the_claim_to_the_replay():
    assert describe(WRONG_R2) == dedent("""\
        FAIL metrics/r2_agrees  (specs/metrics/r2_agrees.yaml:6)
          R² agrees with scikit-learn.

          y_true = [0, 1]
          y_pred = [1, 0]

          mylib.metrics:r_squared  1.0
          exact                    -3

          On all 200 cases your result equals the squared correlation.

          Again: harness check -k metrics/r2_agrees --seed 0""")


def test_the_first_line_names_the_subject():
    stream = io.StringIO()
    Terminal(stream).heading("mylib", 7)
    assert stream.getvalue() == "Checking mylib (seed 7)\n"


def test_failures_come_first_and_the_counts_last():
    text = summary(FAILING)
    assert re.findall("^== (.*) =+$", text, re.MULTILINE) == [
        "Wrong on ordinary data",
        "Claims that do not hold",
        "Wrong on harder cases",
        "Errors",
        "Undecided",
        "Tests to paste into your own suite",
        "Roles by family",
        "Waived",
        "Remarks",
        "Not checked",
    ]
    assert text.endswith(
        "FAILED: 5 failed, 2 in error, 1 undecided, 4 passed, 1 waived, 2 skipped in 1.2 s\n"
    )


def test_one_cause_is_told_in_full_once():
    text = summary(FAILING)
    assert "r2 (mylib.metrics:r_squared) fails 3 specs" in text
    assert describe(WRONG_R2) in text
    assert "\n    FAIL fit/noise: R² rose.\n" in text
    assert "-k metrics/r2_sizes" not in text
    assert f"\n{WRONG_R2.pasted_test}" in text


def test_each_harder_family_keeps_its_reason_its_counterexample_and_a_waiver():
    text = summary(FAILING)
    assert "mae is wrong on forms cases.\n  y = [0, 1, 2]\n" in text
    assert "mae is wrong on conditioning cases.\n  y = [0, 1, 2, 3]\n" in text
    waiver = YAML(typ="safe").load(re.search(r"^ +waive:\n(.+\n)+", text, re.MULTILINE)[0])
    assert list(waiver["waive"]) == ["metrics/mae_forms", "metrics/mae_conditioning"]


def test_a_waiver_matches_an_id_with_quotes_and_brackets():
    odd = replace(WRONG_R2, id='my "specs"/r2[new]: *')
    [pattern] = YAML(typ="safe").load(waiver_yaml([odd]))["waive"]
    assert fnmatchcase(odd.id, pattern)
    assert not fnmatchcase(odd.id + "er", pattern)


def test_the_table_has_a_row_for_each_role():
    rows = [line.split() for line in summary(FAILING).splitlines()]
    assert ["ordinary", "sizes", "conditioning", "forms", "behaviour"] in rows
    assert ["mae", "ok", "-", "ERROR", "FAIL", "-"] in rows


def test_what_many_specs_share_is_said_once():
    text = summary(FAILING)
    assert "  Skipped: needs --data\n    fit/longley, fit/norris\n" in text
    assert text.count("no weights") == text.count("scikit-learn erred") == 1
    assert "scikit-learn erred on 5 cases." in text
    assert "knn is not bound" in text
    assert "  We pass flat floats.\n    metrics/mape_forms\n" in text
    assert re.findall('"(.*)" is no longer needed', text) == ["*_state"]


def test_a_flood_of_notes_is_cut_short():
    run = run_of(*(behaviour(f"b{i}", notes=(f"Note {i}.",)) for i in range(20)))
    assert "-v shows 12 more." in summary(run)
    assert "Note 19." in summary(run, verbose=True)


def test_evidence_is_shown_when_verbose_or_when_few_specs_ran():
    assert str(EVIDENCE) not in summary(PASSING)
    assert str(EVIDENCE) in summary(PASSING, verbose=True)
    assert str(EVIDENCE) in summary(run_of(PASSING.results[-1]))
    everything = summary(FAILING, verbose=True)
    assert all(f"{r.verdict.upper()} {r.id}" in everything for r in FAILING.results)


@pytest.mark.parametrize(
    ("run", "word"),
    [
        (PASSING, "PASSED"),
        (replace(PASSING, interrupted=True), "INTERRUPTED"),
        (replace(PASSING, problem="No such file."), "STOPPED"),
        (run_of(family("r2", "forms", "skipped")), "NOTHING CHECKED"),
        (run_of(), "NOTHING CHECKED"),
    ],
)
def test_only_a_finished_run_says_that_it_passed(run, word):
    text = summary(run)
    assert text.splitlines()[-1].startswith(f"{word}: ")
    assert "No such file." not in text


def test_colour_needs_a_terminal_that_wants_it_and_changes_no_word(monkeypatch):
    coloured = summary(FAILING, stream_type=Screen)
    assert "\x1b[1;31m" in coloured
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == summary(FAILING)
    monkeypatch.setenv("NO_COLOR", "1")
    assert summary(FAILING, stream_type=Screen) == summary(FAILING)


def test_the_status_line_fits_the_screen_and_erases_itself(monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    screen = Screen()
    report = Terminal(screen)
    report.progress(1, 3, WRONG_R2)
    report.progress(2, 3, family("mae", "forms"))
    report.summary(PASSING)
    first, second, rest = screen.getvalue().split("\r\x1b[K")
    assert (first, second) == ("1/3 specs, 1 failing  metrics", "2/3 specs, 1 failing  metrics")
    assert rest == summary(PASSING, stream_type=Screen)


def test_a_pipe_hears_of_progress_only_on_a_long_run(monkeypatch):
    pipe = io.StringIO()
    report = Terminal(pipe)
    report.progress(1, 3, family("mae", "forms"))
    monkeypatch.setattr(terminal, "SECONDS_BETWEEN_LOG_LINES", 0)
    report.progress(2, 3, family("mae", "sizes"))
    assert pipe.getvalue() == "2/3 specs\n"


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", rb"R\xb2"), ("cp1252", b"R\xb2")])
def test_a_narrow_encoding_gets_escapes(encoding, shown):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    run = run_of(replace(WRONG_R2, claim="R² ≤ 1"))
    Terminal(stream).summary(run)
    Terminal(stream).annotate(run)
    assert stream.buffer.getvalue().count(shown + rb" \u2264 1") == 2


def test_only_the_page_imports_anything_heavy():
    modules = ("terminal", "files", "github", "json_report", "junit", "markdown")
    code = f"""
import sys, {", ".join(f"harness.report.{name}" for name in modules)}
print(*{{"numpy", "matplotlib", "jinja2"}} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
