"""The page as a reading group uses it."""

import pytest

from symbounds.api.checking import check_files
from symbounds.report.page import page

LONG = " + ".join(rf"\frac{{{n} x}}{{{n + 1}}}" for n in range(1, 25))
FILLER = "Some words that no step needs.\n\n" * 30
FILES = {
    "main.tex": r"""\documentclass{article}
\newtheorem{theorem}{Theorem}[section] \newtheorem{lemma}[theorem]{Lemma}
\begin{document} \input{first} \input{second} \end{document}""",
    "first.tex": rf"""\section{{Logarithms}}
\begin{{lemma}}[Tangent]\label{{lem:tangent}} Let $x > 0$. Then
\begin{{equation}}\label{{eq:tangent}} \log(1 + x) \le x. \end{{equation}} \end{{lemma}}
{FILLER}
Let $x > 0$. Then
\begin{{align}} {LONG} &= x - x + {LONG} \\ &\le \left( 1 + {LONG} \right). \end{{align}}
We write $\pmb{{w}}$ and $w$ and $\Bigg( y \Bigg)$ and $\left[ \frac{{\frac{{a}}{{b}}}}{{c}} \right]$ and $[y]$.
""",
    "second.tex": rf"""\section{{Slips}}
{FILLER}
Let $x > 0$. By \eqref{{eq:tangent}} in Lemma~\ref{{lem:tangent}},
\[ \log(1 + x) \le x - x^2/2. \]
\section{{Doubts}}
Hence \[ \mathrm{{Err}} \le \mathrm{{Rate}}. \]
{FILLER}
Here is a file that is not: \input{{absent}}
{FILLER}""",
}
IS_IN_VIEW = """const inView = each => each.checkVisibility() && box(each).top >= box(one(".bar")).bottom
    && box(each).top < view.innerHeight;"""
CUT_OFF = """openAll();
return seen("math").filter(each => box(each).right > page.documentElement.clientWidth || box(each).left < 0
    || (each.closest(".evidence") && box(each).right > box(each.closest(".evidence")).right + 1)
    || each.parentElement.scrollWidth > each.parentElement.clientWidth + 4 && each.parentElement.matches(".unbroken")
).map(each => each.textContent)"""


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return page(check_files(folder / "main.tex", timeout=30))


def test_a_mark_opens_to_its_evidence(visit, paper):
    script = """const step = one(".step.proved"), before = step.querySelector(".sides").checkVisibility();
        step.querySelector("summary").click();
        return [before, step.querySelector(".sides").checkVisibility(), step.innerText.includes("first.tex, line 3")]"""
    assert visit(paper, script) == [False, True, True]


def test_references_alarms_warnings_and_contents_lead_somewhere(visit, paper):
    script = f"""{IS_IN_VIEW}
        const follow = (link, goal) => {{ link.click(); return inView(goal); }};
        return [
            follow(one("main a", "(1)"), one(".number", "(1)")),
            follow(one(".alarm a", "second.tex"), one(".step.refuted dd.at")),
            follow(one(".step.refuted a", "Back to alarm 1"), one(".alarm")),
            follow(one("#warnings a", "second.tex"), one(".notice")),
            follow(one("nav a", "Doubts"), one("h3", "Doubts")),
            follow(one("main a", "1.1"), one(".caption", "Lemma 1.1 (Tangent)")),
        ]"""
    assert visit(paper, script) == [True] * 6


@pytest.mark.parametrize(("group", "verdict"), [("alarms", "refuted"), ("unsettled", "needs-context")])
def test_a_filter_leaves_only_its_steps_and_stays_in_view(visit, paper, group, verdict):
    script = f"""const main = one("main"), before = box(main).height;
        view.scrollTo(0, 2000);
        const top = box(one(".bar")).top;
        one("label:has(#only-{group})").click();
        const shortened = box(main).height < before / 4, steps = seen(".step").map(each => each.className);
        return [top, shortened, steps, seen("main .display").length, seen("main h3").length]"""
    assert visit(paper, script) == [0, True, [f"step {verdict}"], 1, 1]


def test_a_reference_is_followed_through_a_filter(visit, paper):
    script = f"""{IS_IN_VIEW} one("#only-alarms").click(); const goal = one(".number", "(1)");
        const before = goal.checkVisibility(); one("main a", "(1)").click(); return [before, inView(goal)]"""
    assert visit(paper, script) == [False, True]


@pytest.mark.parametrize("width", [1280, 390])
def test_no_formula_is_cut_off(visit, paper, width):
    assert visit(paper, CUT_OFF, width) == []


def test_the_sides_stand_one_above_the_other_with_their_difference_marked(visit, paper):
    script = """openAll(); const step = one(".step", "24");
        const [left, right] = step.querySelector(".sides").children;
        const marked = all(".differs", step);
        return [box(left).bottom <= box(right).top, marked.map(each => each.textContent).join(""),
            view.getComputedStyle(marked[0]).backgroundColor != "rgba(0, 0, 0, 0)"]"""
    assert visit(paper, script) == [True, "x\N{MINUS SIGN}x", True]


def test_a_deep_proof_keeps_its_lines_on_a_telephone(visit, paper):
    script = """openAll();
        const lines = each => each.scrollHeight / parseFloat(view.getComputedStyle(each).lineHeight);
        const isUnwrapped = each => lines(each) <= 1.2 * each.textContent.split("\\n").length;
        const traces = all(".trace pre");
        return [page.documentElement.scrollWidth <= 390, traces.length > 0, traces.every(isUnwrapped)]"""
    assert visit(paper, script, 390) == [True, True, True]


def test_the_page_follows_the_readers_colours_and_size_of_type(visit, paper):
    script = """const style = view.getComputedStyle(page.body), light = colour => colour.match(/\\d+/)[0] > 128;
        return [light(style.backgroundColor), light(style.color), style.fontSize, page.documentElement.lang]"""
    assert visit(paper, script, 800) == [True, False, "16px", "en"]
    assert visit(paper, script, 2400, "dark") == [False, True, "16px", "en"]


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_formulas_are_typeset(visit, paper, browser):
    script = """const [above, below] = one("main mfrac").children, words = one(".passage", "We write");
        const [bold, plain, big, grown, flat] = all("math", words);
        const isUnbroken = seen("math").every(each => each.getClientRects().length == 1);
        const height = each => box(each.querySelector("mo")).height;
        return [box(above).bottom <= box(below).top, bold.textContent, plain.textContent,
            height(big) > 1.8 * height(flat), height(grown) > 1.3 * height(flat), isUnbroken]"""
    bold = "\N{MATHEMATICAL BOLD ITALIC SMALL W}"
    assert visit(paper, script, 390, browser=browser) == [True, bold, "w", True, True, True]
