"""A referee's jobs, in a real browser, at a desk and on a phone."""

import re
import shutil
from base64 import b64decode
from urllib.parse import unquote

import pytest
from reporting import COMMITTED, SAMPLE

import exactcheck

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
PAPERS = {path.parent.name: path.parent for path in sorted(COMMITTED.glob("*/index.html"))}
SCREENS = {"desk": {"width": 1280, "height": 800}, "phone": {"width": 390, "height": 844}}
OPEN_ALL = "document.querySelectorAll('details:not(.detail)').forEach(fold => fold.open = true)"
CUT_OFF = """[...document.querySelectorAll('main *:not(svg *, math, math *)')]
    .filter(one => one.clientWidth && one.scrollWidth > one.clientWidth + 1)
    .map(one => [one.textContent.slice(0, 60), getComputedStyle(one)])
    .map(([text, style]) => [text, style.overflowX == 'auto' && style.backgroundImage.includes('gradient')])"""


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("no browser on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=BROWSER, args=[*QUIET.split(), "--disable-sync"])


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    exactcheck.run(SAMPLE.with_name("referee.toml"), out := tmp_path_factory.mktemp("report"), jobs=1)
    return out


@pytest.fixture(params=["own", *PAPERS])
def folder(request):
    return PAPERS.get(request.param) or request.getfixturevalue("own")


@pytest.fixture(scope="module", params=SCREENS)
def tab(request, browser):
    with browser.new_page(viewport=SCREENS[request.param]) as tab:
        yield tab


@pytest.fixture
def page(tab, own):
    tab.goto("about:blank")
    tab.goto((own / "index.html").as_uri())
    return tab


def said(locator):
    return " ".join(locator.inner_text().split())


def answer(page, label):
    return page.locator(".answers > div", has=page.locator(f"dt:text-is('{label}')"))


def opened(page, name):
    """The body of a result's entry, after a click on its line."""
    entry = page.locator(".entry", has=page.locator(f"> summary strong:text-is('{name}')"))
    entry.locator("> summary").click()
    return entry.locator("> .body")


def in_sight(locator):
    return 0 <= locator.bounding_box()["y"] < locator.page.viewport_size["height"] - 20


def test_the_first_screen_says_what_stands_what_is_wrong_and_what_was_not_checked(page):
    assert "not that the formula says what the paper says" in said(page.locator(".lede"))
    assert re.search("Theorem 1.*not checked as a whole", said(answer(page, "Theorems")))
    assert re.search("3 statements refuted.*Lemma 2, line 14.*Lemma 3 itself.*Line 70", said(answer(page, "Wrong")))
    proved = said(answer(page, "Proved"))
    assert "proved for all sizes: Lemma 6." in proved and "what is not proved: Lemma 2." in proved
    assert "conditional on hypotheses: Lemma 5, assuming Euler" in proved
    assert re.search("Lemma 4.*hardness.*Euler and a citation", said(answer(page, "Not checked")))
    assert in_sight(answer(page, "Not checked"))


def test_somebody_elses_paper_has_findings_and_no_internal_text(page):
    first = said(page.locator(".answers"))
    assert not page.locator(".alert").count() and not re.search("expected|FAILED|steps ran|no proof", first)
    assert re.search("fails as read; a hypothesis may be missing: paper.tex.*nor refuted: hard", first)
    assert "paper.tex" not in said(answer(page, "Wrong"))
    page.get_by_role("link", name="Line 70").click()
    finding = page.locator(".finding", has_text="Line 70")
    assert in_sight(finding) and "refuted as stated" in said(finding) and "0.3989" in said(finding)
    assert not re.search("[Rr]efuted|false", said(page.locator(".finding", has_text="paper.tex")))


def test_the_graph_keeps_a_status_apart_from_what_is_inherited(page):
    node = page.locator(".graph a[href='#entry-lemma-2']")
    own, *inherited = node.locator("text").all_text_contents()[1:]
    assert own == "Lemma 2proved for all sizes"
    assert (
        " ".join(" ".join(inherited).split())
        == "rests on 1 cited result, 1 repaired error, 1 step for listed sizes only"
    )
    assert page.locator(".graph .checked").get_attribute("d").count("M") == 1  # from Lemma 5 to Euler
    node.click()
    assert in_sight(page.locator("#entry-lemma-2"))


def test_an_entry_opens_with_its_own_status_and_its_key_figure(page):
    assert said(opened(page, "Lemma 2")).startswith("● proved for all sizes")
    assert re.match("✕ false as printed.{0,50}Corrected: The output moves", said(opened(page, "Lemma 3")))
    assert "≥ 648" in said(body := opened(page, "Lemma 4"))[:200]
    assert said(body.locator("> .table")) == "points moments matched 2 3 20 39"


def test_a_conditional_result_shows_its_hypothesis_and_its_checked_edge(page):
    body = opened(page, "Lemma 5")
    assert re.match("◑ conditional.{0,80}It assumes .Euler., which is not proved", said(body))
    assert said(body.locator("> .links").first) == "Its proof cites these, and that is checked: § Euler."


def test_each_step_of_an_argument_can_be_opened(page):
    argument = opened(page, "Lemma 2").locator("> .argument")
    argument.locator("> summary").click()
    step = argument.locator(".detail").first
    assert "uppose" in said(argument) and not step.locator("li").first.is_visible()
    step.locator("> summary").click()
    assert step.locator("li").first.is_visible()


def test_a_repair_is_the_corrected_statement(page):
    assert "Corrected The bias is at most the square." in said(page.locator(".finding").first)


def test_a_figure_has_both_axes_labelled(page):
    svg = b64decode(page.locator(".figure img").get_attribute("src").partition(",")[2]).decode()
    assert ">t</text>" in svg and re.search(r"rotate\(-90[^>]*>the ramp's height<", svg)


def test_the_filter_the_search_and_the_way_back(page):
    def names():
        return [text.partition(":")[0] for text in page.locator(".list td:first-child:visible").all_inner_texts()]

    page.get_by_role("link", name="3 statements refuted").click()
    page.locator("#list-refuted").wait_for()
    assert names() == ["bias", "Lemma 3", "steep", "surprise"]
    page.get_by_label("Show").select_option("list-open")
    assert names() == ["hard", "draft"]
    page.get_by_label("Show").select_option("")
    page.get_by_label("Search").fill("zebras")
    assert names() == ["wide"]
    page.locator(".list a:visible").click()
    assert in_sight(page.locator("#entry-wide"))
    page.get_by_role("link", name="Top").click()
    assert in_sight(page.locator("h1"))


def test_dollars_are_typeset_and_tags_are_not(page):
    assert page.locator("h1 mi").all_text_contents() == ["β"] and "<b>ramps</b>" in said(page.locator("h1"))


def test_there_is_a_dark_theme(page):
    def lightness():
        colours = page.evaluate(
            "(({color, backgroundColor}) => [color, backgroundColor])(getComputedStyle(document.body))"
        )
        return [int(re.search(r"\d+", colour)[0]) > 128 for colour in colours]

    page.emulate_media(color_scheme="dark")
    assert lightness() == [True, False]
    page.emulate_media(color_scheme="light")
    assert lightness() == [False, True]


def test_it_reads_without_scripts(browser, own):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto((own / "index.html").as_uri())
        assert not page.get_by_label("Search").is_visible()
        page.get_by_role("link", name="1 neither proved nor refuted").click()
        page.locator("#list-open").get_by_role("link", name="hard").click()
        assert "unknown" in said(page.locator("#entry-hard"))


def test_a_page_is_short_loads_by_itself_and_fits_a_phone(browser, folder):
    page, errors, requests = browser.new_page(viewport=SCREENS["desk"]), [], []
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", errors.append)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address := (folder / "index.html").as_uri())
    assert not errors and [url for url in requests if not url.startswith("data:")] == [address]
    assert page.evaluate("document.querySelectorAll('merror').length") == 0
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert in_sight(answer(page, "Not checked")) and page.evaluate("document.body.scrollHeight") < 14 * 800

    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => '#' + element.id)")
    links = set(page.evaluate("[...document.querySelectorAll('a')].map(link => link.getAttribute('href'))"))
    assert len(ids) == len(set(ids)) and links
    assert [link for link in links - set(ids) if not (folder / unquote(link)).is_file()] == []

    page.set_viewport_size(SCREENS["phone"])
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    cut_off = page.evaluate(CUT_OFF)
    assert cut_off and [text for text, has_cue in cut_off if not has_cue] == []
    page.close()


def test_the_markdown_is_short_enough_for_a_code_host_and_its_links_resolve(folder):
    text = (folder / "README.md").read_text(encoding="utf-8")
    anchors = {f"#{name}" for name in re.findall('<a name="(.*?)">', text)}
    links = set(re.findall(r"(?<!\\)\]\(([^()\s]+)\)", re.sub("(?s)```.*?```|`.*?`", "", text.replace("\\`", ""))))
    assert links and [link for link in links - anchors if not (folder / link).is_file()] == []
    assert len(text.encode()) < 500_000
