"""Rating a result. Only people are rated, and only against each other."""

from collections.abc import Mapping, Sequence

from openskill.models import BradleyTerryFull

from data.records import Outcome, is_computer
from data.standings import Rating

PROVISIONAL_GAMES = 5

# Plackett-Luce, the library's first choice, lets third place gain more than two who tie for first.
_MODEL = BradleyTerryFull()


def shown_rating(rating: Rating) -> int:
    """Return the figure that people see: a cautious estimate, which starts at 1000."""
    return round(1000 + 40 * (rating.mu - 3 * rating.sigma))


def is_provisional(rating: Rating) -> bool:
    return rating.rated_games < PROVISIONAL_GAMES


def rated(
    result: Sequence[Outcome], ratings: Mapping[int, Rating]
) -> tuple[tuple[Outcome, ...], list[Rating]]:
    """The result with each person's rating filled in, and the ratings that have changed.

    Someone who has deleted their data is taken to have had a newcomer's rating.
    """
    people = [outcome for outcome in result if not is_computer(outcome)]

    def before(outcome: Outcome) -> Rating:
        person = outcome.person or 0
        return ratings.get(person) or Rating(person, _MODEL.mu, _MODEL.sigma)

    def field(own: Outcome) -> list[tuple[int, Rating]]:
        """Whoever has left is also behind those who stayed and whom the game does not count for."""
        met = (o for o in people if o.place or (own.left and not o.left))
        return [(outcome.place or 0, before(outcome)) for outcome in met]

    counted = (o for o in people if o.person and o.place and len(field(o)) > 1)
    after = {outcome: _updated(outcome, before(outcome), field(outcome)) for outcome in counted}

    def with_rating(outcome: Outcome) -> Outcome:
        if (new := after.get(outcome)) is None:
            return outcome._replace(rating=None, gain=None)
        gain = None if is_provisional(new) else shown_rating(new) - shown_rating(before(outcome))
        return outcome._replace(rating=shown_rating(new), gain=gain)

    return tuple(map(with_rating, result)), list(after.values())


def _updated(outcome: Outcome, old: Rating, field: Sequence[tuple[int, Rating]]) -> Rating:
    """Rate one person against those with other places, so that sharing a win costs nothing."""
    place, games = outcome.place or 0, old.rated_games + 1
    rivals = [(other, rating) for other, rating in field if other != place]
    same = Rating(old.user_id, old.mu, old.sigma, games)
    if not rivals:
        return same
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for _, rating in ((place, old), *rivals)]
    (skill,), *_ = _MODEL.rate(teams, ranks=[place, *(other for other, _ in rivals)])
    new = Rating(old.user_id, skill.mu, skill.sigma, games)
    # The shown rating follows the model's certainty too, which could move it the wrong way.
    if outcome.leaving or all(other < place for other, _ in rivals):
        return min(new, same, key=shown_rating)
    return max(new, same, key=shown_rating) if all(other > place for other, _ in rivals) else new
