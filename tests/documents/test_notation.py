import pytest

from symbounds.documents.blocks import Formula
from symbounds.documents.stream import spell


def formulas(document):
    return [spell(block.tokens).replace(" ", "") for block in document.blocks if isinstance(block, Formula)]


@pytest.mark.parametrize(
    ("package", "written", "plain"),
    [
        ("", r"\int f \d x \dd{y} \dd[3]{z}", r"\int f \mathrm{d}x \mathrm{d}{y} \mathrm{d}^{3}{z}"),
        ("", r"\dv{x}(f)", r"\frac{\mathrm{d}}{\mathrm{d}x}(f)"),
        ("", r"\dv*[n]{f+g}{x}", r"\frac{\mathrm{d}^{n}\left(f+g\right)}{\mathrm{d}x^{n}}"),
        ("", r"\pdv{f}{x}{y}", r"\frac{\partial^{2}f}{\partial x\partial y}"),
        ("", r"\pdv[order={2,1}]{}{x(i,j),y}", r"\frac{\partial^{3}}{\partial x(i,j)^{2}\partial y}"),
        ("", r"\odv{f}{x}_0", r"\left.\frac{\mathrm{d}f}{\mathrm{d}x}\right|_0"),
        ("", r"\pdv[fun=true]{f}{x}", r"\unknownderivative{fun=true}{f}{x}"),
        ("", r"\qty\big(a)\qty{b}\pqty{c}\qty{3}{m}", r"(a)\left\{b\right\}\left(c\right)\qty{3}{m}"),
        ("", r"\mqty(f(a)&b)", r"\begin{pmatrix}f(a)&b\end{pmatrix}"),
        ("", r"\sin[2](x)\log[2](x)\div\del", r"\sin^{2}(x)\log[2](x)\div\del"),
        ("physics", r"\log[2](x)\cos[a+b]\div\vb*{F}", r"\log^{2}(x)\cos[a+b]\nabla\cdot\mathbf{F}"),
        ("physics", r"\eval{a+x}_0^1", r"\left.\left(a+x\right)\right|_0^1"),
        ("physics", r"\Tr{A+B}\norm\Big{x}", r"\operatorname{tr}\left(A+B\right)\left\|x\right\|"),
        ("commath", r"\del[2]{a}\od fx", r"\left(a\right)\frac{\mathrm{d}f}{\mathrm{d}x}"),
        ("", r"\mleft(\num{1,5e-3}\mkern-2mu\mright)\num{1(2)}", r"\left(1.5\times10^{-3}\right)\num{1(2)}"),
        ("", r"a\marginnote{as $b$}\colorbox{red}{$c$}", r"a\marginnote{as $b$}\boxed{$c$}"),
        ("", r"\alert<2>{a}<\textcolor<+->{red}{b}\onslide<3->\alt<2>{c}{d}", "{a}<{b}{c}"),
        ("", r"\only<2->{a}\only<1>{?}<1>0", "a<1>0"),
    ],
)
def test_a_packages_notation(read, package, written, plain):
    assert formulas(read("n.tex", rf"\usepackage{{{package}}}${written}$")) == [plain.replace(" ", "")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\usepackage{physics}\providecommand\dd{2}\def\div{/}$\dd\div$", "2/"),
        (r"\let\D\dd$\D x$", r"\mathrm{d}x"),
        (r"\newcommand<>{\hl}[1]{\alert#2{#1}}$\hl<2>{a}<b$", "{a}<b"),
        (r"\newcommand{half}{1/2}$\half$", "1/2"),
        (r"\newcommand\ind{\protect\mathpalette{\inner}{\perp}}$X\ind Y$", r"X\perpY"),
    ],
)
def test_an_authors_own_names(read, text, expected):
    assert formulas(read("n.tex", text)) == [expected]


@pytest.mark.parametrize(
    "files",
    [
        {"LICENSE": "", "a/b/my.cls": r"\def\e{y}", "c/n.tex": r"\documentclass{my}$\e$"},
        {"macros/my.sty": r"\def\e{y}", "c/n.tex": r"\documentclass{book}\usepackage{my}$\e$"},
        {"main.tex": r"\documentclass{book}\def\e{y}\input{generated}", "n.tex": r"$\e$"},
        {"main.tex": r"\documentclass{book}\def\e{y}\input{a/n}", "a/n.tex": r"\documentclass{standalone}$\e$"},
        {"_bookdown.yml": "", "index.Rmd": r"\newcommand{\e}{y}", "n.Rmd": r"$\e$"},
    ],
    ids=["search-path", "beside", "orphan", "standalone", "bookdown"],
)
def test_where_a_project_keeps_its_macros(read, tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert formulas(read(name, text)) == ["y"]
