"""Reviewing one player's decisions, a second or so of work at a time.

Each decision is glanced at. The costliest few, and the best, are then checked with fresh dice, and
count only if the difference is clear of the noise between those checks.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from random import Random
from statistics import stdev
from typing import Any

from engines.contract import AnyGame
from engines.decisions import Chances, Decision, averaged, evaluations

LEAST_LOSS = 0.02

_GLANCING_EFFORT = 16  # for all decisions together, and at most twice over
_GLANCES_AT_ONCE = 1.5  # in effort
_SUSPECTS = 5
_CHECKS = 4
_ERRORS = 2.35  # Student's t for 95%, one-sided, with that many checks


@dataclass(frozen=True)
class Finding:
    """A move against the best of the others."""

    number: int
    played: str
    chances: dict[str, float]  # by notation; empty if it could not be judged
    other: str | None = None
    cost: float = 0  # the loss, if the other looked better at first. Noise makes it no larger
    clear: bool = False  # the difference, whichever way it goes
    ways: tuple[int, int] = (0, 0)  # in how many evaluations the better move led, of how many

    @property
    def loss(self) -> float:
        """Negative if the move was the best."""
        return self.chances[self.other] - self.chances[self.played] if self.other else 0.0

    @property
    def better(self) -> str:
        return self.other if self.other and self.loss > 0 else self.played

    @property
    def worse(self) -> str:
        return self.other if self.other and self.loss <= 0 else self.played


@dataclass(frozen=True)
class Review:
    decisions: int
    findings: tuple[Finding, ...] = ()
    to_check: tuple[int, ...] = ()  # indices of findings

    @property
    def done(self) -> bool:
        return len(self.findings) == self.decisions and not self.to_check

    @property
    def progress(self) -> float:
        if len(self.findings) < self.decisions:
            return len(self.findings) / self.decisions / 2
        return 1 - len(self.to_check) / (_SUSPECTS + 1) / 2

    @property
    def judged(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.chances]

    @property
    def mistakes(self) -> list[Finding]:
        """The costliest first."""
        clear = (finding for finding in self.findings if finding.clear and finding.loss > 0)
        return sorted(clear, key=lambda finding: -finding.loss)

    @property
    def best(self) -> Finding | None:
        clear = (finding for finding in self.findings if finding.clear and finding.loss < 0)
        return min(clear, key=lambda finding: finding.loss, default=None)

    @property
    def cost(self) -> float:
        """Of all the decisions together."""
        return max(0.0, sum(finding.cost for finding in self.findings))


def advanced(
    game: AnyGame, decisions: Sequence[Decision], review: Review, rng: Random, effort: float = 1
) -> Review:
    if review.to_check:
        index, *rest = review.to_check
        findings = list(review.findings)
        findings[index] = _checked(game, decisions[index], rng, effort) or findings[index]
        return replace(review, findings=tuple(findings), to_check=tuple(rest))
    share = min(1, _GLANCING_EFFORT / len(decisions))
    coming = decisions[len(review.findings) :][: ceil(_GLANCES_AT_ONCE / share)]
    found = (
        *review.findings,
        *(_glance(game, decision, rng, share * effort) for decision in coming),
    )
    return Review(len(decisions), found, _suspects(found) if len(found) == len(decisions) else ())


def _suspects(findings: Sequence[Finding]) -> tuple[int, ...]:
    order = sorted(range(len(findings)), key=lambda index: -findings[index].loss)
    worst = (index for index in order[:_SUSPECTS] if findings[index].loss > LEAST_LOSS)
    return (*worst, *(index for index in order[-1:] if findings[index].loss < -LEAST_LOSS))


def _glance(game: AnyGame, decision: Decision, rng: Random, effort: float) -> Finding:
    """A move that looks better may owe that to the dice, so its lead is measured with new ones."""
    chances = averaged(evaluations(game, decision, rng, effort))
    other = _best_other(decision, chances)
    if other is None or chances[other] <= chances[decision.move]:
        return _finding(decision, chances, other)
    chances = averaged(evaluations(game, decision, rng, effort, other)) or chances
    finding = _finding(decision, chances, other)
    return replace(finding, cost=finding.loss)


def _checked(game: AnyGame, decision: Decision, rng: Random, effort: float) -> Finding | None:
    other = _best_other(decision, averaged(evaluations(game, decision, rng, effort)))
    runs = [evaluations(game, decision, rng, effort, other) for _ in range(_CHECKS) if other]
    if not (runs and all(runs)):
        return None
    means = list(map(averaged, runs))
    finding = _finding(decision, averaged(means), other)
    noise = stdev(mean[other] - mean[decision.move] for mean in means) / sqrt(_CHECKS)
    agreeing = [
        (each[other] - each[decision.move]) * finding.loss > 0 for run in runs for each in run
    ]
    return replace(
        finding,
        cost=max(0.0, finding.loss),
        clear=abs(finding.loss) - _ERRORS * noise > LEAST_LOSS,
        ways=(sum(agreeing), len(agreeing)),
    )


def _best_other(decision: Decision, chances: Chances) -> Any:
    return max(
        (move for move in chances if move != decision.move), key=chances.__getitem__, default=None
    )


def _finding(decision: Decision, chances: Chances, other: Any) -> Finding:
    written = {str(move): round(chance, 4) for move, chance in chances.items()}
    return Finding(
        decision.number, str(decision.move), written, None if other is None else str(other)
    )
