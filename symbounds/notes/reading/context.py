"""What has been read so far: the regions that are open, what each name means, and the premises, steps and gaps.

Closing a region ends what was assumed in it, and gives the names back the meanings that they had before it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count

from symbounds.check.findings import Remark
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.prose.sentences import Math
from symbounds.notes.reading.model import UNNAMED, Departure, Gap, Kind, Name, Position, Premise, Region, Standing, Step
from symbounds.syntax.latex.grammar.habits import Declaration, Habits, Setting, survey
from symbounds.syntax.latex.grammar.parse import parse
from symbounds.syntax.latex.meaning.sorting import Usage
from symbounds.syntax.latex.meaning.symbols import UNDECLARED
from symbounds.syntax.latex.tree import Items, Node, free_symbols
from symbounds.syntax.tokens import Place

_BESIDE = (Kind.SUPPOSITION, Kind.PARAGRAPH)
"""These hold only what is put in them on purpose, and may end while a later region is still open."""
_SHADOWING = (Kind.THEOREM, Kind.PROOF, Kind.EXAMPLE, Kind.ITEM)


class Context:
    def __init__(self, habits: Habits) -> None:
        self.habits = habits
        self.regions = [Region(Kind.DOCUMENT), Region(Kind.SECTION)]
        self.names: Mapping[str, Name] = {}
        self.premises: list[Premise] = []
        self.steps: list[Step] = []
        self.gaps: list[Gap] = []
        self.departures: list[Departure] = []
        self.remarks: list[Remark] = []
        self.paragraph = self.passage = 0
        self.flipped: frozenset[str] = frozenset()
        self.euclidean = True
        self.general: dict[Node, tuple[Node, Region, int, int]] = {}
        """For each variable of a "for all": its domain, its region, its name's meaning, and the premises before it."""
        self.pinned: dict[str, tuple[Name, Region]] = {}
        self._outer: dict[Region, Mapping[str, Name]] = {}
        self._counter = count(1)
        self._known: tuple[object, dict[str, Declaration], dict[str, int]] = (None, {}, {})
        self._first_paragraph = 0

    def position(self) -> Position:
        return Position(next(self._counter), self.paragraph, frozenset(self.regions), self.names)

    @property
    def home(self) -> Region:
        """Where what is said now belongs."""
        return next(region for region in reversed(self.regions) if region.kind not in _BESIDE)

    def innermost(self, *kinds: Kind) -> Region | None:
        return next((region for region in reversed(self.regions) if region.kind in kinds), None)

    def open(self, region: Region) -> Region:
        self.regions.append(region)
        self._outer[region] = self.names
        return region

    def close(self, region: Region) -> None:
        """With all that was opened in it."""
        if region.kind in _BESIDE:
            self.regions = [other for other in self.regions if other is not region]
        elif region in self.regions:
            del self.regions[self.regions.index(region) :]
            self.names = self._outer[region] if region.kind in _SHADOWING else self.names

    def dissolve(self, region: Region) -> None:
        """End a region, but keep what it says: a list of hypotheses is no list of cases."""
        inner = self.regions[self.regions.index(region) :] if region in self.regions else []
        self.regions = [other for other in self.regions if other not in inner]
        inner = [other for other in inner if other.kind is not Kind.PARAGRAPH]
        self.premises = [self._moved(each, inner) for each in self.premises]
        self.gaps = [replace(gap, region=self.home) if gap.region in inner else gap for gap in self.gaps]
        self.departures = [replace(d, region=self.home) if d.region in inner else d for d in self.departures]

    def _moved(self, premise: Premise, inner: list[Region]) -> Premise:
        if premise.position.within.isdisjoint(inner):
            return premise
        position = replace(premise.position, within=premise.position.within.difference(inner))
        return replace(premise, region=self.home if premise.region in inner else premise.region, position=position)

    def remark_region(self) -> Region:
        """For what is said in passing. It ends with the paragraph."""
        if self.regions[-1].kind is not Kind.PARAGRAPH:
            self.open(Region(Kind.PARAGRAPH))
        return self.regions[-1]

    def new_paragraph(self) -> None:
        self.paragraph += 1
        for key in [key for key, declared in self.declared.items() if declared.runs]:
            self.set_name(key, replace(self.name(key), declared=replace(self.declared[key], runs=False)))
        self.regions = [region for region in self.regions if region.kind is not Kind.PARAGRAPH]

    def new_passage(self) -> None:
        self.new_paragraph()
        self.passage, self._first_paragraph = self.passage + 1, self.paragraph

    def name(self, key: str) -> Name:
        return self.names.get(key, UNNAMED)

    def set_name(self, key: str, name: Name) -> None:
        """What an entry has declared stays so while its region is open, however the text introduces the name."""
        pinned, region = self.pinned.get(key, (name, None))
        if region in self.regions:
            name = replace(
                name, declared=pinned.declared, is_ranged=name.is_ranged or pinned.is_ranged, entry=pinned.entry
            )
        self.names = {**self.names, key: name}

    def new_meaning(self) -> Name:
        return Name(next(self._counter), paragraph=self.paragraph)

    @property
    def declared(self) -> Mapping[str, Declaration]:
        return self._tables()[0]

    def _tables(self) -> tuple[dict[str, Declaration], dict[str, int]]:
        if self._known[0] is not self.names:
            declared = {key: name.declared for key, name in self.names.items() if name.declared != UNDECLARED}
            meanings = {key: name.meaning for key, name in self.names.items() if name.meaning}
            self._known = (self.names, declared, meanings)
        return self._known[1:]

    def setting(self, math: Math) -> Setting:
        return Setting(self.declared, survey([math.items]), self.habits, self.flipped, self.euclidean)

    def parse(self, items: Items) -> Node:
        return parse(items, self.setting(Math(items, (), Place())))

    def usage(self, tree: Node) -> Usage:
        declared, meanings = self._tables()
        keys = {part.key for part in tree.walk() if part.op == "symbol"} & declared.keys()
        recent = frozenset(
            key for key in keys if self.names[key].paragraph >= max(self._first_paragraph, self.paragraph - 3)
        )
        return Usage(tree, declared, meanings, recent, self.passage)

    def add(self, tree: Node, standing: Standing, place: Place, region: Region | None = None, **more: object) -> None:
        keys = frozenset(found.key for found in free_symbols(tree))
        premise = Premise(self.usage(tree), standing, place, region or self.home, self.position(), keys)
        self.premises.append(replace(premise, **more))  # type: ignore[arg-type]

    def doubt(self, doubt: Doubt, keys: Iterable[str], words: str, place: Place, region: Region | None = None) -> None:
        if doubt:
            self.gaps.append(Gap(doubt, frozenset(keys), words, place, region or self.home, self.position()))

    def in_force(self, *standings: Standing) -> list[Premise]:
        """The latest premises of the open regions, nearest first."""
        latest = self.premises[:-200:-1]
        return [each for each in latest if each.standing in standings and each.region in self.regions]
