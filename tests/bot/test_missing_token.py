from bot.login import why_no_token


def test_it_names_the_file_a_misnamed_one_and_the_cure(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (str(tmp_path / ".env") in why_no_token(), ".env.txt" in why_no_token()) == (True, False)
    (tmp_path / ".env.txt").touch()
    assert all(words in why_no_token() for words in (".env.txt", "kamon setup"))
