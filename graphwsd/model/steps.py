"""Building a model is a list of steps. Each makes one thing from the inputs that its parameters name.

An input is another step's result, or is given to the build. A result's stamp is a digest of its step's revision and of
its inputs' stamps. So a result is made again just when it is stale, and a change reaches all that rests on it.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from inspect import signature
from typing import Any

from graphwsd.model.folder import ModelFolder
from graphwsd.model.manifest import stamp


@dataclass(frozen=True)
class Step:
    name: str
    kind: str  # variants of one step share it, and so share their files where their inputs agree
    make: Callable[..., Any]
    inputs: tuple[str, ...]
    revision: object = 1  # raise it when the same inputs should give another result
    saved: bool = True  # the result is arrays in a model file. Otherwise it is any object, and lasts for one build
    each: bool = False  # the first input is a list, and the result is a list with a file for each of its items
    swaps: Mapping[str, str] = field(default_factory=dict)  # of a variant

    def variant(self, name: str, **swaps: str) -> "Step":
        """The same step under another name. For it and all that it rests on, some given inputs stand in for others."""
        return replace(self, name=name, swaps=swaps)


def step(name: str, revision: object = 1, saved: bool = True, each: str = "") -> Callable[[Callable[..., Any]], Step]:
    """Declare a function as a step. `each` names the list whose items its first parameter takes."""

    def declare(make: Callable[..., Any]) -> Step:
        first, *others = signature(make).parameters
        return Step(name, name, make, (each or first, *others), revision, saved, bool(each))

    return declare


class Build:
    """Runs steps on demand. `tools`, such as the graph, are inputs that no stamp depends on."""

    def __init__(self, folder: ModelFolder, steps: Iterable[Step], tools: dict[str, Any], **given: Any) -> None:
        self.folder, self._tools, self._given, self._saves = folder, tools, given, True
        self._steps = {step.name: step for step in steps if step.name not in given}
        self._stamps: dict[str, str] = {}
        self._results: dict[str, Any] = {}  # by stamp

    def changed(self, saves: bool = True, **given: Any) -> "Build":
        """This build with other inputs. It starts with the results that they do not change."""
        other = Build(self.folder, self._steps.values(), self._tools, **self._given | given)
        other._results, other._saves = dict(self._results), saves
        return other

    def _under(self, step: Step) -> "Build":
        """The build that supplies a step's inputs."""
        swapped = {name: self._given[other] for name, other in step.swaps.items()}
        return self.changed(self._saves, **swapped) if swapped else self

    def can(self, name: str) -> bool:
        """Whether nothing that this rests on is given as None."""
        if step := self._steps.get(name):
            return all(map(self._under(step).can, step.inputs))
        return name not in self._given or self._given[name] is not None

    def stamp(self, name: str) -> str:
        if name not in self._stamps:
            step = self._steps.get(name)
            self._stamps[name] = stamp(self._under(step)._stamps_of(step) if step else self._given.get(name))
        return self._stamps[name]

    def _stamps_of(self, step: Step) -> list[str]:
        """One for each of its results."""
        shared = [step.kind, step.revision, [self.stamp(name) for name in step.inputs[step.each :]]]
        return [stamp(shared, item) for item in (self[step.inputs[0]] if step.each else [None])]

    def __getitem__(self, name: str) -> Any:
        if name not in self._steps:
            return ({"build": self} | self._tools | self._given)[name]
        if (key := self.stamp(name)) not in self._results:
            self._results[key] = self._under(step := self._steps[name])._run(step)
        return self._results[key]

    def _run(self, step: Step) -> Any:
        def make(*item: object) -> Any:
            return step.make(*item, *(self[name] for name in step.inputs[step.each :]))

        if not (step.each or (step.saved and self._saves)):
            return make()
        self._open_inputs(step)
        makers: list[Any] = [partial(make, item) for item in self[step.inputs[0]]] if step.each else [make]
        files = [
            self.folder.file(step.kind, own, maker) for own, maker in zip(self._stamps_of(step), makers, strict=True)
        ]
        return files if step.each else files[0]

    def _open_inputs(self, step: Step) -> None:
        """The folder keeps only the files that were asked for, and the next build may need all that led to a result."""
        for earlier in filter(None, map(self._steps.get, step.inputs)):
            if earlier.saved:
                self[earlier.name]
            else:
                self._under(earlier)._open_inputs(earlier)
