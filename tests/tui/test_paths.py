import sys
from pathlib import Path

import pytest

from core.errors import BadInputError
from tui.paths import path_from, unquoted


@pytest.mark.skipif(sys.platform == "win32", reason="a backslash is no escape there")
@pytest.mark.parametrize(
    "dropped",
    [
        "/usb/Ann's and Bo's (1).sqlite3",
        "  /usb/Ann's and Bo's (1).sqlite3 \n",
        r"/usb/Ann\'s\ and\ Bo\'s\ \(1\).sqlite3 ",
        r"'/usb/Ann'\''s and Bo'\''s (1).sqlite3' ",
        '''"/usb/Ann's and Bo's (1).sqlite3"''',
        "file:///usb/Ann's%20and%20Bo's%20(1).sqlite3\r\n",
    ],
)
def test_a_dropped_file_is_read_as_each_terminal_writes_it(dropped):
    assert unquoted(dropped) == "/usb/Ann's and Bo's (1).sqlite3"


def test_a_file_whose_name_only_looks_quoted_is_found(tmp_path):
    path = tmp_path / "'old'"
    path.touch()
    assert unquoted(str(path)) == str(path)


def test_a_tilde_is_the_home_folder():
    assert path_from("~/a.sqlite3") == Path.home() / "a.sqlite3"
    assert path_from(unquoted("'~/a b' ")) == Path.home() / "a b"


@pytest.mark.parametrize("text", ["", "-", "a\0b", "no such drive/"])
def test_what_can_name_no_file_is_refused(text):
    with pytest.raises(BadInputError):
        path_from(text)
