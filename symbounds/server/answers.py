"""What the tools return. Each class is a schema that clients see, and a field that has its default is left out.

>>> Problem(line=3, kind="unclosed", message="$$ is missing").model_dump()
{'line': 3, 'kind': 'unclosed', 'message': '$$ is missing'}
"""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, Field, SerializerFunctionWrapHandler, model_serializer

from symbounds.check.outcome import Verdict


class Answer(BaseModel):
    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields = type(self).model_fields
        return {name: value for name, value in dump(self).items() if value != fields[name].default}


class Paged(Answer):
    next_page: int | None = Field(default=None, description="if there is more: call again with this as `page`")


class Placed(Answer):
    file: str = Field(default="", description="if it is not the note itself")
    cell: int | None = None
    line: int


class Problem(Placed):
    kind: str
    message: str


class Refused(Answer):
    line: int = Field(description="of the table's header, within `entries`")
    message: str


class Brief(Placed):
    verdict: Verdict
    was: Verdict | None = Field(default=None, description="the verdict without the entries that are tried")
    source: str = Field(default="", description="with its macros expanded, so not fit to quote")
    message: str = Field(default="", description="the reason, any counterexample, and the best advice")
    missing: str = Field(default="", description="what an unsettled step lacks: notation, premise or proof")
    entries: list[str] = Field(default=[], description="the directives and entries that the verdict rests on")
    waived: bool = Field(default=False, description="it is given only because one of those says so")


class Tally(Answer):
    counts: dict[str, int] = Field(description="of all the steps, by verdict")
    waived: int = 0


class Checked(Paged, Tally):
    steps: list[Brief] = Field(default=[], description="alarms first")
    problems: list[Problem] = Field(default=[], description="mistakes of form, refused entries, and what was not read")


class Tried(Paged):
    before: Tally
    after: Tally
    changed: list[Brief] = Field(
        [], description="the steps whose verdict changes or rests on a new entry, alarms first"
    )
    refused: list[Refused] = []


class Saved(Answer):
    file: str
    added: int = Field(description="how many tables; one that the file has already is not added again")
    refused: list[Refused] = []


class Evidence(Answer):
    verdict: Verdict
    message: str = ""
    read_as: str = Field(default="", description="the verdict is about this; make sure that it is what was meant")
    hypotheses: list[str] = Field(default=[], description="those that the proof used, or else all that were in force")
    counterexample: dict[str, str] = Field(default={}, description="exact and certified")
    model: list[str] = Field(default=[], description="the counterexample's vectors, functions and random variables")
    sides: list[str] = Field(default=[], description="left and right, at the counterexample")
    left_open: str = ""
    rests_on: list[str] = Field(default=[], description="what is taken on trust")
    repairs: list[str] = Field(default=[], description="changes after which it is proved, best first")
    proof: list[str] = Field(default=[], description="a line follows from the indented lines below it")


class Explanation(Evidence, Brief):
    anchor: dict[str, str] = Field(default={}, description="the keys of a [[step]] table that point at this step")
    paste: str = Field(default="", description="a line for the note that supplies what is missing")


class Explained(Paged):
    steps: list[Explanation]
    refused: list[Refused] = []


class Proof(Paged, Evidence):
    links: list[Verdict] = Field(default=[], description="of a chain: each link's own verdict")
    warnings: list[str] = []


class Constant(Answer):
    summary: str
    lower: str | None = Field(default=None, description="exact; absent if this side is not established")
    upper: str | None = Field(default=None, description="exact; absent if this side is not established")
    closed_form: str | None = Field(default=None, description="a value between them at which the claim is proved")


class Optimum(Answer):
    verdict: Verdict = Field(description="on the claim that this value is allowed, and that none does better")
    at: str = Field(default="", description="absent if no formula was found")
    value: str = ""
    rests_on: list[str] = []


class SampleSize(Answer):
    found: bool
    condition: str = Field(default="", description="under which the claim is proved")
    rests_on: list[str] = []


class Comparison(Answer):
    first: str
    second: str
    first_wins: str | None = Field(
        default=None, description="where first <= second is proved: always, never or a condition"
    )
    second_wins: str | None = Field(default=None, description="likewise; absent if no condition was found")


class Loss(Answer):
    link: str
    share: float = Field(description="its mean part of the chain's loss")
    factor: float | None = Field(default=None, description="the median ratio of its sides")


class Slack(Answer):
    losses: list[Loss] = Field(description="the largest first; empty if no point could be evaluated")


class Guide(Answer):
    text: str
