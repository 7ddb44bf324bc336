"""Playing the daily deal in the club."""

from tests.support.messages import onward


async def play(club, member, channel=None, taps=None, which=0, hand=None):
    """Always press the first button that leads on, or the last."""
    hand = hand or await club.slash(member, "daily", channel)
    while taps != 0 and (choices := [c for c in onward(hand) if c.label != "Give up"]):
        knock = [choice for choice in choices if choice.label == "Knock"]
        hand = await club.press(member, hand, (knock or choices)[which])
        taps = taps and taps - 1
    return hand
