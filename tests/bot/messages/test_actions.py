import pytest

from bot.gamekit.controls import MOVE, draft, move
from bot.interactions.routes import Routes
from bot.messages.actions import Address, UnknownControl, Verb, no_payload, parse_custom_id
from bot.screens.learning import LEARN
from bot.screens.lobby import SET_OPTION
from bot.screens.more import TAKE_OVER

RELEASED = """join leave add drop remove option level hint start cancel play draft move plan
next sit hurry bring form submit resign? resign end? end dismiss rules page text learn log log-at
replay replay-at record rematch export forget? forget open"""


@pytest.mark.parametrize(
    ("verb", "payload", "posted"),
    [
        (TAKE_OVER, (2,), "k1:7:3:sit:2"),
        (SET_OPTION, ("pace", "slow"), "k1:7:3:option:pace=slow"),
        (LEARN, ("elements", 4), "k1:7:3:learn:elements 4"),
        (MOVE, ("pass", "draw 1"), "k1:7:3:move:pass;draw 1"),
    ],
)
def test_a_payload_comes_back_from_its_custom_id_as_it_went_in(verb, payload, posted):
    assert Address(7, 3).custom_id(verb(*payload)) == posted
    assert verb.payload_of(parse_custom_id(posted)[1]) == payload


def test_a_payload_of_the_wrong_type_is_an_unknown_control():
    assert TAKE_OVER.payload_of(move("2")) is None
    with pytest.raises(UnknownControl):
        TAKE_OVER.read("-2")


def test_a_custom_id_too_long_for_discord_cannot_be_built():
    assert len(Address().custom_id(draft("x" * 87))) == 100
    with pytest.raises(ValueError, match="100 characters"):
        Address().custom_id(draft("x" * 88))


def test_two_verbs_cannot_share_a_word():
    routes = Routes()
    routes.add(TAKE_OVER, print)
    with pytest.raises(ValueError, match="'sit'"):
        routes.add(Verb("sit", no_payload), print)


async def test_every_released_verb_has_a_handler(club):
    assert set(club.env.bot.routes.handlers) >= set(RELEASED.split()) - {"form", "submit"}
