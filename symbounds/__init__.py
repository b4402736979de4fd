"""A spell-checker for inequalities.

>>> import symbounds
>>> str(symbounds.prove("x <= exp(x)").verdict)
'proved'

A name is imported when it is first used, so a claim given as text never loads sympy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "errors": "InputError",
    "check.outcome": "Verdict",
    "api.prove": "prove",
    "api.checking": "check_files",
    "api.sharpest": "sharpest",
    "api.bounds": "compare maximise minimise sample_size slack",
    "api.result": "Result",
    "api.theorem": "Theorem",
    "api.applying": "cited",
    "api.declarations": "algebras elements events functions matrices random_variables sequences sets signs vectors",
    "api.operators": "Cov E Exists Family ForAll Inf P Product Range SetOf Sum Sup Var card concave convex "
    "decreasing differentiable dot finite gaussian grad identical identity increasing independent indicator inverse "
    "lipschitz nonempty norm outer smooth strongly_convex trace "
    "argmax argmin det diag diff eigmax eigmin hadamard matpow ones opnorm prec preceq sqrtm "
    "Entropy filtration given independent_given measurable O Omega Omegatilde Otilde Theta Thetatilde large o tends "
    "beta_law binomial_law chi_squared exponential gamma_law geometric laplace poisson uniform",
}
_MODULES = {name: module for module, names in _HOMES.items() for name in names.split()}

if TYPE_CHECKING:
    from symbounds.api.applying import cited as cited
    from symbounds.api.bounds import compare as compare
    from symbounds.api.bounds import maximise as maximise
    from symbounds.api.bounds import minimise as minimise
    from symbounds.api.bounds import sample_size as sample_size
    from symbounds.api.bounds import slack as slack
    from symbounds.api.checking import check_files as check_files
    from symbounds.api.declarations import *  # noqa: F403
    from symbounds.api.operators import *  # noqa: F403
    from symbounds.api.prove import prove as prove
    from symbounds.api.result import Result as Result
    from symbounds.api.sharpest import sharpest as sharpest
    from symbounds.api.theorem import Theorem as Theorem
    from symbounds.check.outcome import Verdict as Verdict
    from symbounds.errors import InputError as InputError
else:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'symbounds' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"symbounds.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
