r"""Cut a sentence at its cues. A clause's mode says what its formulas are.

>>> from symbounds.notes.prose.words import phrases
>>> [clause.mode.value for clause in clauses(phrases("if it rains, then we are wet"))]
['case', 'claim']
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import takewhile

from symbounds.notes.prose.sentences import Math, Word, is_display, means
from symbounds.notes.prose.words import Phrase
from symbounds.syntax.latex.grammar.names import has_relation


class Mode(Enum):
    NARRATE = "narrate"
    INTRODUCE = "introduce"
    ASSUME = "assume"
    CASE = "case"
    DEFINE = "define"
    WHERE = "where"
    CLAIM = "claim"
    REASON = "reason"
    GOAL = "goal"
    POSE = "pose"
    DENY = "deny"
    REMARK = "remark"

    @property
    def assumes(self) -> bool:
        return self in (Mode.INTRODUCE, Mode.ASSUME, Mode.CASE, Mode.DEFINE, Mode.WHERE)


_GOVERNING = (Mode.GOAL, Mode.POSE, Mode.DENY, Mode.REMARK)
"""What these govern includes the "if" and the "we have" after them."""
_SILENT = ("comma", "plain", "cites", "open", "close", "holds", "stop", "pause")
_VERBS = ("let", "take", "given", "choose", "pick", "draw", "taking", "set", "setting", "write", "writing", "put")
_HAS_SUBJECT = re.compile(
    r"(give|yield|show|become|say|state|guarantee|ensure|tell|lead|reduce)s?\b|impl[yi]|simplifies"
)
"""The cues of a claim that have a subject, as in "Stirling's formula gives"."""
_ASYMPTOTIC = re.compile(r"\\(lim|lesssim|gtrsim|asymp)(?![a-z])|(?<![A-Za-z])(O|o|Theta|Omega)\}*\(")


@dataclass
class Clause:
    """`attached` are the clauses after it that its formulas rest on: "where...", "if...", "because..."."""

    mode: Mode
    words: list[Word] = field(default_factory=list)
    attached: list[Clause] = field(default_factory=list)
    cue: str = ""

    @property
    def last(self) -> Word | None:
        """The last word that says something."""
        return next((word for word in reversed(self.words) if not means(word, *_SILENT)), None)

    @property
    def has_statement(self) -> bool:
        return any(map(is_statement, self.words))


def clauses(words: Sequence[Word], mode: Mode = Mode.NARRATE) -> list[Clause]:
    is_standing = mode is Mode.NARRATE and any(means(word, "lasting") for word in words[:2])  # "Throughout, ..."
    found = [current := Clause(Mode.ASSUME if is_standing else mode)]
    words = list(_without_redundant_hedges(words))
    for at, word in enumerate(words):
        if new := _started_by(word, current, words[at + 1 :], mode):
            if new.mode is Mode.CLAIM and _HAS_SUBJECT.match(new.cue) and (start := _start_of_subject(current.words)):
                found.append(Clause(Mode.CLAIM, current.words[start:]))
                del current.words[start:]
            host = found[-1]
            (host.attached if _explains(new, current, host) else found).append(new)
            current = new
        if not (new and means(word, "cue", "each")):
            current.words.append(word)
    first = next((clause for clause in found if clause.has_statement), None)
    if first and not first.mode.assumes and _announces_induction(words):
        first.mode = Mode.GOAL
    return [clause for clause in found if clause.words or clause.attached]


def _announces_induction(words: Sequence[Word]) -> bool:
    """As "we show, by induction on `n`, that" does, in any order."""
    lead = {part for word in takewhile(lambda word: not is_statement(word), words) for part in word.text.split()}
    return not lead.isdisjoint(("induction", "inductively")) and not lead.isdisjoint(("prove", "show"))


def _without_redundant_hedges(words: Sequence[Word]) -> Iterator[Word]:
    r"""Without the hedges that a sign says already: "asymptotically" beside `O`, "up to a factor" beside `\propto`."""
    hedges = {word.name for word in words if isinstance(word, Phrase) and word.meaning in ("hedge", "restricts")}
    formulas = " ".join(word.text for word in words if isinstance(word, Math)) if any(hedges) else ""
    for word in words:
        name = word.name if isinstance(word, Phrase) and word.name in hedges else ""
        is_redundant = _ASYMPTOTIC.search(formulas) if name == "late" else name and r"\propto" in formulas
        if not is_redundant:
            yield word
        elif name == "scaled":
            yield Phrase("needs", "running", word.text)


def _start_of_subject(words: Sequence[Word]) -> int:
    """Where the subject of "gives" begins, if it follows a formula of which it says nothing. Otherwise 0."""
    start = max((at + 1 for at, word in enumerate(words) if isinstance(word, Math) or means(word, "comma")), default=0)
    rest = words[start:]
    is_apart = start and rest and (means(words[start - 1], "comma") or rest[0].text == "the")
    return start if is_apart and not any(means(word, "copula", "with", "and", "each", "hedge") for word in rest) else 0


def is_statement(word: Word | None) -> bool:
    return isinstance(word, Math) and has_relation(word.items)


def _is_value(word: Word) -> bool:
    """As after "for" in "For n = 1 we have"."""
    signs = [item.text for item in word.items if item.op == "sign"] if isinstance(word, Math) else []
    return "=" in signs and "," not in signs and not is_display(word)


def _is_outcome(word: Word) -> bool:
    """Such as `J = j`, on which one conditions."""
    items = word.items if isinstance(word, Math) else ()
    is_equation = len(items) == 3 and items[1].is_sign("=") and items[0].op == "name"
    return is_equation and items[0].text.isupper() and items[2].text == items[0].text.lower()


def _is_claim_cue(word: Word) -> bool:
    return isinstance(word, Phrase) and (word.meaning, word.name) == ("cue", "claim")


def _started_by(word: Word, clause: Clause, rest: Sequence[Word], default: Mode) -> Clause | None:
    last = clause.last
    if isinstance(word, Math):
        mode = Mode.CLAIM if clause.mode in (Mode.CASE, Mode.REASON) else default
        return Clause(mode) if _concludes(word, clause, rest) else None
    if word.meaning == "cue":
        mode = Mode.CASE if word.text == "given" and rest and _is_outcome(rest[0]) else Mode(word.name)
        is_condition = mode is Mode.CASE and is_statement(last) and bool(rest) and is_statement(rest[0])
        is_governed = clause.mode in _GOVERNING and not clause.has_statement and mode not in _GOVERNING
        if is_governed and (mode is not Mode.CLAIM or word.text not in ("then", "thus", "hence", "therefore", "so")):
            return None
        if is_condition and not any(map(_is_claim_cue, rest[1:3])):
            return None
        return Clause(mode, cue=word.text)
    if word.text == "for" and not clause.has_statement and rest and _is_value(rest[0]):
        return Clause(Mode.CASE, cue=word.text)
    if word.meaning == "back" and (last is None or is_statement(last) or clause.mode is Mode.WHERE):
        return Clause(Mode.REASON, cue=word.text)
    if word.meaning in ("back", "unknown") and means(last, "and") and any(map(is_display, clause.words[-3:])):
        return Clause(Mode.NARRATE)
    if word.meaning == "pause":
        return Clause(default)
    if last and is_display(last) and word.meaning in ("with", "unknown", "property", "restricts", "absurd", "quantity"):
        return Clause(Mode.WHERE, cue=word.text) if word.meaning == "with" else Clause(Mode.NARRATE)
    return None


def _concludes(math: Math, clause: Clause, rest: Sequence[Word]) -> bool:
    """Whether a formula is what its clause leads up to: "If x > 0, ...", "Take the derivative: ..."."""
    last = clause.last
    if not is_statement(math) or last is None or not (clause.mode.assumes or clause.mode is Mode.REASON):
        return False
    is_named = isinstance(last, Math) or means(last, "with", "copula", "and", "each", "exists")
    if math.display and clause.cue in _VERBS and not is_named and not any(isinstance(w, Math) for w in clause.words):
        return True
    before = next(word for word in reversed(clause.words) if not means(word, "cites", "plain"))
    follows_pause = means(before, "comma") and not means(last, "with", "copula", "and")
    is_last = not any(map(_is_claim_cue, rest))
    if math.display:
        is_listed = is_display(last) or (clause.mode is Mode.WHERE and clause.cue != "")
        return follows_pause and is_last and not is_listed and (clause.mode is Mode.CASE or _is_complete(clause))
    is_prefix = clause.mode in (Mode.CASE, Mode.REASON) and not any(map(is_statement, rest))
    return follows_pause and is_last and is_prefix and any(isinstance(word, Math) for word in clause.words)


def _is_complete(clause: Clause) -> bool:
    """Whether the clause has said what it assumes, so that a display after it is something else."""
    said = [word for word in clause.words if not isinstance(word, Math) and not means(word, "and", *_SILENT)]
    is_quantified = any(means(word, "each", "with") for word in (*clause.words[-4:], *said[-1:]))
    return clause.cue.endswith("ing") or (not is_quantified and any(isinstance(word, Math) for word in clause.words))


def _explains(new: Clause, current: Clause, host: Clause) -> bool:
    """A condition belongs to a formula only if it comes at once. A reason may come later in the sentence."""
    if not host.has_statement or (host.mode.assumes and not any(map(is_display, host.words))):
        return False
    if current is not host:
        return new.mode in (Mode.REASON, Mode.WHERE, Mode.DEFINE, Mode.INTRODUCE, Mode.ASSUME) or current.last is None
    is_next = is_statement(host.last)
    if new.mode is Mode.REASON:
        return not host.mode.assumes and not means(host.last, "and")
    return new.mode is Mode.WHERE or (is_next and new.mode in (Mode.CASE, Mode.ASSUME))
