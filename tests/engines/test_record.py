import json

import msgspec
import pytest

from bot.cli import main
from engines.catalog import GAMES
from engines.record import VERSION, Record, Result, seed_hash
from tests.support.games import random_game, seed


@pytest.fixture(scope="module")
def fields():
    *played, (final, _) = random_game(GAMES["kobayakawa"], 3, 1)
    moves = tuple(str(move) for _, move in played)
    sealed = seed(1).hex(), seed_hash(seed(1))
    record = Record(VERSION, "kobayakawa", 1, 3, {}, *sealed, moves, Result(final.places))
    return json.loads(msgspec.json.encode(record))


def verify(tmp_path, capsys, raw):
    (tmp_path / "game.json").write_bytes(raw)
    return main(["verify", str(tmp_path / "game.json")]), capsys.readouterr()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_record_saved_again_on_windows_verifies_and_prints_the_game(
    tmp_path, capsys, fields, encoding
):
    status, output = verify(
        tmp_path, capsys, json.dumps(fields, indent=4).replace("\n", "\r\n").encode(encoding)
    )
    assert status == 0
    assert output.out.count(". seat ") == len(fields["moves"])


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"version": 2}, "version 2"),
        ({"moves": ["\udc00"]}, "not valid JSON"),
        ({"options": {"\ud800": 1}}, "not valid JSON"),
        ({"seed": "00" * 32}, "not the hash"),
        ({"seed": "xyz"}, "64 hexadecimal"),
        ({"game": "chess"}, "'chess'"),
        ({"rules_version": 9}, "no version 9"),
        ({"players": True}, "got `bool` - at `$.players`"),
        ({"players": 10**30}, "is for 3, 4, 5, 6 players"),
        ({"options": {"seed": 1}}, "no option 'seed'"),
        ({"options": {"rounds": json.loads("[" * 800 + "]" * 800)}}, "rounds"),
        ({"moves": ["replace", "fight"]}, "move 2, 'fight', is illegal. You must draw"),
        ({"moves": ["\x1b[2J" * 999]}, "move 1, '\\x1b"),
        ({"moves": ["replace", 7]}, "$.moves[1]"),
        ({"moves": ["replace"]}, "not over after its 1 moves"),
        ({"result": {"places": [3, 3, 3]}}, "not [3, 3, 3]"),
        ({"result": {}}, "missing required field `places`"),
    ],
)
def test_the_first_fault_is_named(tmp_path, capsys, fields, changes, fault):
    status, output = verify(tmp_path, capsys, json.dumps(fields | changes).encode())
    assert status == 1
    assert fault in output.err
    assert len(output.err) < 400


@pytest.mark.parametrize(
    ("raw", "fault"),
    [
        (b" " * 1_000_001, "over 1 MB"),
        (b'{"a":' + b"[" * 400_000, "not valid JSON"),
        (b"\xff\x00\xfe", "not valid JSON"),
        (b"", "not valid JSON"),
        (b"[]", "not a record"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_what_is_no_record_is_refused(tmp_path, capsys, raw, fault):
    status, output = verify(tmp_path, capsys, raw)
    assert (status, fault in output.err) == (1, True)
