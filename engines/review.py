"""Reviewing one player's decisions to find their worst mistakes and their best move.

Every decision gets a quick evaluation. The costliest few, and the best, are then checked with new
random numbers, and count only if the difference is larger than the noise between those checks.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import copysign, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from engines.contract import AnyGame, View

Chances = dict[Any, float]

LEAST_LOSS = 0.02
MOST_MISTAKES = 3

_GLANCING_EFFORT = 2.5  # This effort is shared among all the decisions.
_EVALUATIONS = 5  # This limits one check, and also all the checks of a first look together.
_SUSPECTS = 6
_ERRORS = {2: 6.31, 3: 2.92, 4: 2.35}  # These are Student's one-sided 95% t, by sample size.


@dataclass(frozen=True)
class Decision:
    number: int  # This is the move's position in the game's list of moves.
    view: View[Any]  # This is what its player could see there, even if a plan made the move.
    move: Any
    hinted: bool = False  # The player asked for a hint in that turn.


@dataclass(frozen=True)
class Finding:
    """A comparison between the move that was played and the best alternative."""

    number: int
    played: str
    chances: dict[str, float]  # The keys are notations.
    other: str | None = None
    clear: bool = False  # The difference, for better or worse, is larger than the noise.
    rank: int = 0  # This many mistakes had been found before this finding was checked.

    @property
    def loss(self) -> float:
        """The winning chance that the move gave away, negative if it beat every alternative."""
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
    to_check: tuple[int, ...] = ()  # These are indices into `findings`.
    plans_in_place: bool = False  # Releases before 0.4.0 judged a plan where it was made.

    @property
    def done(self) -> bool:
        return not self.to_check

    @property
    def mistakes(self) -> list[Finding]:
        """The mistakes in the order in which they were found, so that each keeps its number."""
        clear = (finding for finding in self.findings if finding.clear and finding.loss > 0)
        return sorted(clear, key=lambda finding: (finding.rank, -finding.loss))[:MOST_MISTAKES]

    @property
    def best(self) -> Finding | None:
        clear = (finding for finding in self.findings if finding.clear and finding.loss < 0)
        return min(clear, key=lambda finding: finding.loss, default=None)


@dataclass(frozen=True)
class Reviewer:
    """A judge of one player's decisions in one game."""

    game: AnyGame
    decisions: Sequence[Decision]
    rng: Random
    effort: float = 1

    def first_look(self, known: Sequence[Finding] = ()) -> Review:
        """Return a review that rates every decision quickly and briefly looks for a clear mistake.

        A finding that is `known` already is kept.
        """
        kept = {finding.number: finding for finding in known}
        found = tuple(kept.get(each.number) or self._glance(each) for each in self.decisions)
        suspects = tuple(index for index in self._suspects(found) if not found[index].clear)
        review, left = Review(len(found), found, suspects, plans_in_place=True), _EVALUATIONS
        while not (review.done or review.mistakes) and left > min(_ERRORS):
            review, made = self._after_check(review, left)
            left -= made
        return review

    def advanced(self, review: Review) -> Review:
        """Return an unfinished review with one more of its decisions checked."""
        return self._after_check(review, _EVALUATIONS)[0]

    def _suspects(self, findings: Sequence[Finding]) -> tuple[int, ...]:
        """Return the indices of the likeliest mistakes, and then of the likeliest best move."""
        order = sorted(range(len(findings)), key=lambda index: -findings[index].loss)
        worst = [index for index in order if findings[index].loss > LEAST_LOSS / 2]
        best = [i for i in order if findings[i].loss < -LEAST_LOSS and not self.decisions[i].hinted]
        return (*worst[:_SUSPECTS], *best[-1:])

    def _glance(self, decision: Decision) -> Finding:
        share = min(1, _GLANCING_EFFORT / len(self.decisions))
        chances = self.game.evaluate(decision.view, self.rng, share * self.effort, decision.move)
        return _finding(decision, chances, _best_other(decision, chances))

    def _after_check(self, review: Review, most: int) -> tuple[Review, int]:
        """Return the review after its next check, and the number of evaluations that it used."""
        index, *rest = review.to_check
        findings = list(review.findings)
        checked, made = self._checked(self.decisions[index], findings[index], most)
        if made == most < _EVALUATIONS and not checked.clear:
            return review, made  # A check that was cut short stays next in line.
        findings[index] = replace(checked, rank=len(review.mistakes))
        review = replace(review, findings=tuple(findings))
        if len(review.mistakes) == MOST_MISTAKES:
            rest = [other for other in rest if findings[other].loss < 0]
        return replace(review, to_check=tuple(rest)), made

    def _checked(self, decision: Decision, glance: Finding, most: int) -> tuple[Finding, int]:
        """Return the finding after evaluating it up to `most` times, and the evaluations used."""
        evaluate = partial(self.game.evaluate, decision.view, self.rng, self.effort, decision.move)
        # The first evaluation only picks the alternative. Its lead may be luck, so it is no proof.
        chances = evaluate()
        if (other := _best_other(decision, chances)) is None:
            return glance, 1
        finding, sign = _finding(decision, chances, other), copysign(1, glance.loss)
        runs: list[Chances] = []
        while sign * finding.loss > LEAST_LOSS and not finding.clear and 1 + len(runs) < most:
            runs.append(evaluate(other))
            shared = (move for move in runs[0] if all(move in run for run in runs))
            finding = _finding(decision, {m: fmean(run[m] for run in runs) for m in shared}, other)
            if len(runs) in _ERRORS:
                noise = stdev(run[other] - run[decision.move] for run in runs) / sqrt(len(runs))
                margin = sign * finding.loss - _ERRORS[len(runs)] * noise
                finding = replace(finding, clear=margin > LEAST_LOSS)
        return finding, 1 + len(runs)


def _best_other(decision: Decision, chances: Chances) -> Any:
    others = (move for move in chances if move != decision.move)
    return max(others, key=chances.__getitem__, default=None)


def _finding(decision: Decision, chances: Chances, other: Any) -> Finding:
    written = {str(move): round(chance, 4) for move, chance in chances.items()}
    return Finding(
        decision.number, str(decision.move), written, None if other is None else str(other)
    )
