import dataclasses
import shutil
import subprocess
import sys

import polars as pl
import pytest
from markdown_it import MarkdownIt
from matplotlib import pyplot

from lexsig import reports
from lexsig.reports import Report


def written(report, path, **options):
    reports.write_report(report, path, **options)
    return path.read_text(encoding="utf-8")


def test_text_spells_out_what_a_terminal_would_act_on(report, words):
    title, reading, _, _, _, *body = reports.as_text(report).split("\n")
    assert [title, reading] == report.title
    assert body.pop(7).startswith("-- not significant --")
    assert [line.split("  ")[0] for line in body] == list(words.values())


def test_each_group_has_its_own_top_and_rule():
    columns = {"year": [1990, None, 1990, 1990, None, 2000], "significant": [True, True, False, False, True, False]}
    table = pl.DataFrame({"w": list("abcdef"), **columns})
    lines = reports.as_text(Report([], "", table, ["w"], 6, groups=["year"]), rows=2).split("\n")[2:]
    assert [line.strip("- ") for line in lines] == [
        "a",
        "not significant",
        "c",
        "",
        "b",
        "e",
        "",
        "not significant",
        "f",
    ]


def test_no_rule_stands_above_a_significant_row():
    table = pl.DataFrame({"w": list("abc"), "significant": [True, False, True]})
    assert "significant" not in reports.as_text(Report([], "", table, ["w"], 3), rows=2)
    assert "not significant" not in reports.as_text(Report([], "", table.head(2), ["w", "significant"], 2))


def test_a_p_value_too_small_for_a_float_is_shown(tmp_path):
    report = Report([], "", pl.DataFrame({"g2_p": [0.0], "g2_log10p": [-1234.5]}), ["g2_p"], 1)
    assert "3.16e-1235" in reports.as_text(report)
    assert "3.16 × 10<sup>−1235</sup>" in reports.as_html(report)
    assert r"3.16${}\times 10^{-1235}$" in written(report, tmp_path / "r.tex")


def test_markdown_is_read_back_as_the_same_text(report, words, tmp_path):
    parsed = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(written(report, tmp_path / "r.md"))
    runs = [token.children for token in parsed if token.type == "inline"]
    texts = [run[0].content for run in runs if [part.type for part in run] == ["text"]]
    assert texts[:3] == [*report.title, report.method]
    assert texts[7::4] == list(words.values())
    assert texts[8:11] == ["7,000", "1,234.50", "inf"]


def test_latex_escapes_every_command(report, tmp_path):
    latex = written(report, tmp_path / "r.tex")
    assert r"\textbackslash{}input\{x\} \$\#\textasciicircum{}\textasciitilde{} -\kern0pt{}- & 7,000" in latex
    assert r"100\% &" in latex and r"a\_b\textbar{}c &" in latex and r"$\alpha$ = 0.05" in latex
    assert latex.startswith("% !TEX program = lualatex") and "{hebrew}" in latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("copies", [1, 10])
def test_latex_in_latin_letters_compiles_with_pdflatex(report, tmp_path, copies):
    report = dataclasses.replace(report, table=pl.concat([report.table] * copies))
    latin = dataclasses.replace(report, table=report.table.with_columns(pl.col("token").replace("שלום", "Łódź’s")))
    assert ("longtable" in written(latin, tmp_path / "r.tex", rows=0)) == (copies > 1)
    run = subprocess.run(["pdflatex", "-interaction=nonstopmode", "r.tex"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout


@pytest.mark.parametrize("name", ["r.html", "r.tex", "r.md"])
def test_a_report_says_when_it_shows_only_the_top(name, tmp_path):
    table = pl.DataFrame({"w": [f"word{i}" for i in range(1000)]})
    report = Report(["Title"], "Method.", table, ["w"], 1000)
    assert " of 1,000 rows are shown" in written(report, tmp_path / name)
    assert "are shown" not in written(report, tmp_path / name, rows=0)
    assert "The top 300 of 1,000" in written(dataclasses.replace(report, table=table.head(300)), tmp_path / name)
    assert reports.write_report(dataclasses.replace(report, table=table.clear(), total_rows=0), tmp_path / name) == 0


def test_a_failure_leaves_the_old_file(report, tmp_path):
    (tmp_path / "r.html").write_text("old")
    with pytest.raises(ZeroDivisionError):
        reports.write_report(dataclasses.replace(report, figure=lambda: 1 / 0), tmp_path / "r.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    with pytest.raises(ValueError, match=r"\.html, \.tex or \.md"):
        reports.write_report(report, tmp_path / "r.docx")


def test_a_notebook_is_left_no_figure_to_show_again(report):
    before = pyplot.get_fignums()
    assert "<img" in reports.as_html(report)
    assert pyplot.get_fignums() == before


def test_without_matplotlib_a_line_stands_for_the_figure(report, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    html = reports.as_html(report)
    assert "<img" not in html and "matplotlib is not installed" in html
