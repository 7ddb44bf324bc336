from bot.missing_token import explanation


def test_it_names_the_file_a_misnamed_one_and_the_cure(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (str(tmp_path / ".env") in explanation(), ".env.txt" in explanation()) == (True, False)
    (tmp_path / ".env.txt").touch()
    assert all(words in explanation() for words in (".env.txt", "kamon setup"))
