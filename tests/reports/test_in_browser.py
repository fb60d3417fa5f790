"""The HTML report in Chromium, from a local file."""

import os
import shutil

import pytest

from lexsig import reports

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not os.environ.get("CI"):
        pytest.importorskip("selenium")
        if not (chromium and driver):
            pytest.skip("chromium and chromedriver are not on the PATH")
    assert chromium and driver, "install chromium and chromium-driver"
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    profile = f"--user-data-dir={tmp_path_factory.mktemp('profile')}"
    for flag in [
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--window-size=1200,1400",
        profile,
        *OFFLINE,
        *as_root,
    ]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        yield opened


def select(within, selector):
    return within.find_elements("css selector", selector)


@pytest.fixture(scope="module")
def page(report, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    reports.write_report(report, path)
    return path.as_uri()


def test_words_stay_text_and_nothing_is_fetched(browser, page, report, words):
    browser.get(page)
    assert browser.title == select(browser, "h1")[0].text == report.title[0]
    assert select(browser, ".method")[0].text == report.method
    assert [word.text for word in select(browser, "summary")] == list(words.values())
    assert select(browser, "script, link, b, i, u") == []
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    (figure,) = select(browser, "img")
    assert figure.get_property("naturalWidth") > 300  # a malformed SVG has none


def test_a_row_opens_to_lines_from_several_documents(browser, page):
    browser.get(page)
    row = select(browser, "tbody")[2]
    assert not select(row, ".lines")[0].is_displayed()
    select(row, ".row")[0].click()
    assert [match.text for match in select(browser, "mark") if match.text] == ["100%"] * 5
    assert [doc.text for doc in select(row, ".doc")] == [f"<i>{doc}</i>" for doc in (0, 2, 3, 4, 6)]
    select(row, ".row")[0].click()
    assert not select(row, ".lines")[0].is_displayed()


def test_a_notebooks_report_styles_nothing_around_it(browser, report, tmp_path):
    other = "<h1>a</h1><p class='method'>b</p><table><tr class='row'><td class='number'>1</td></tr></table>"
    boxes = []
    for inserted in ("", reports.as_html(report)):
        (tmp_path / "notebook.html").write_text(f"<meta charset='utf-8'><main>{other}</main>{inserted}", "utf-8")
        browser.get((tmp_path / "notebook.html").as_uri())
        boxes.append([(part.rect["y"], part.rect["height"]) for part in select(browser, "main *")])
    assert boxes[0] == boxes[1] and browser.title != "run"
