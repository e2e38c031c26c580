"""Inputs on which the official scorer goes wrong."""

import pytest

KEY = "w 1 a\nw 2 b\n"
MAP = "a 2 p\nb 2 p\n"

# name: answers, key, sensemap, options, (correct, attempted, total)
READ_RIGHTLY = {
    "unsorted sensemap": ("w 1 z\n", "w 1 a\n", "z 3 p\nm 3 p\nq\na 3 p\n", "-g coarse", (1, 1, 1)),
    "unsorted key": ("a 1 x\nm 1 y\nz 1 z\n", "z 1 z\na 1 x\nm 1 y\n", None, "", (3, 3, 3)),
    "key sorted by bytes": ("art 1 a\nart.n 1 b\n声 1 c\n", "art 1 a\nart.n 1 b\n声 1 c\n", None, "", (3, 3, 3)),
    "no final newline": ("w 1 a\nw 2 a", "w 1 a\nw 2 b", "a 2 p\nb 2 p", "-g coarse", (2, 2, 2)),
    "CRLF answers": ("w 1 a\r\nw 2 b/1\r\n", KEY, None, "", (2, 2, 2)),
    "CRLF key and sensemap": ("w 1 p\nw 2 b\n", "w 1 a\r\nw 2 b\r\n", "a 2 p\r\n", "-g mixed", (1.5, 2, 2)),
    "CR between fields": ("w\r1\ra\rb\n", KEY, None, "", (0.5, 1, 2)),
    "blanks around ids": (" w\t1\ta\nw   2   b\n", "w \t 1 a\n\tw 2 b\n", None, "", (2, 2, 2)),
    "trailing space in sensemap": ("w 1 b\n", "w 1 a\n", "a 2 p \nb 2 q \n", "-g coarse", (0, 1, 1)),
    "byte-order mark in answers": ("\ufeff" + KEY, KEY, None, "", (2, 2, 2)),
    "byte-order mark in key and sensemap": ("w 1 b\n", "\ufeff" + KEY, "\ufeff" + MAP, "-g coarse", (1, 1, 2)),
    "byte-order marks of joined files": ("\ufeffw 1 a\n\ufeffw 2 b\n", KEY, None, "", (2, 2, 2)),
    "byte 0xFF": (b"\xff 1 a\xff\nw 2 b\n", b"\xff 1 a\xff\nw 2 b\n", None, "", (2, 2, 2)),
    "NUL after the last tag": ("w 1 a\0\nw 2 b\0\0\n", KEY, None, "", (2, 2, 2)),
    "empty and comment lines": ("\n!! run 1\nw 1 a\n \n", "!! gold\nw 1 a\n\nw 2 b\n", None, "", (1, 1, 2)),
    "comment in a key": ("w 1 a\n", "w 1 a !! or b/2\n", None, "-m", (1, 1, 1)),
    "repeated key tag, mixed": ("w 1 p\n", "w 1 a a\n", MAP, "-g mixed", (0.5, 1, 1)),
    "repeated key tag, minimal": ("w 1 a\n", "w 1 a a\n", None, "-m", (1, 1, 1)),
    "names that join alike": ("a_b c x\na b_c y\n", "a b_c y\na_b c x\n", None, "", (2, 2, 2)),
    "identical sensemap lines": ("w 1 p\n", KEY, MAP + MAP, "-g mixed", (0.5, 1, 2)),
    "-g fine": ("w 1 b\n", KEY, MAP, "-g fine", (0, 1, 2)),
    "-g fine without a sensemap": ("w 1 a\n", KEY, None, "-g fine", (1, 1, 2)),
}

# name: answers, key, sensemap, where, cause
REFUSED = {
    "weight on a key tag": (KEY, "w 1 a\nw 2 b/1\n", None, "key, line 2", "weight"),
    "key line without tags": (KEY, "w 1 a\n\nw 2\n", None, "key, line 3", "no tag"),
    "instance twice in the key": (KEY, KEY + "w\t1 c\n", None, "key, line 3", "already on line 1"),
    "empty key": (KEY, "", None, "key", "empty"),
    "key of comments": (KEY, "!! to do\n\n", None, "key", "empty"),
    "negative weight": ("w 1 a\nw 2 b/-1\n", KEY, None, "answers, line 2", "negative"),
    "bad weight beside a missing one": ("w 1 a b/x\n", KEY, None, "answers, line 1", "not a number"),
    **{
        f"weight {weight!r}": (f"w 1 a/1\nw 2 b/{weight}\n", KEY, None, "answers, line 2", "not a number")
        for weight in ["", "x", "0,5", "nan", "inf", ".", "1.2.3", "1e", "1_0", "0x10", "1/2", "１"]
    },
    "weight that overflows": ("w 1 a/1e999\n", KEY, None, "answers, line 1", "limit"),
    "even sensemap line": (KEY, KEY, "a 2 p\nb p\n", "sensemap, line 2", "even number"),
    **{
        f"count {count}": (KEY, KEY, f"a\nb 2 p {count} q\n", "sensemap, line 2", "positive whole number")
        for count in ["0", "-2", "2.5", "2.", "2e1", "two", "nan", "1e999"]
    },
}


@pytest.mark.parametrize("name", READ_RIGHTLY)
def test_input_that_misleads_the_official_scorer_is_read_rightly(scorer2, name):
    *arguments, counts = READ_RIGHTLY[name]
    run = scorer2(*arguments)
    assert (run.status, run.err, run.counts) == (0, "", counts)


@pytest.mark.parametrize("name", REFUSED)
def test_bad_input_is_an_error_that_names_file_line_and_cause(scorer2, name):
    *files, where, cause = REFUSED[name]
    run = scorer2(*files)
    assert (run.status, run.out) == (1, "")
    assert run.err.startswith(f"scorer2: error: {where}: ")
    assert cause in run.err


def test_the_first_of_two_different_sensemap_lines_wins_with_a_warning(scorer2):
    run = scorer2("w 1 p\n", KEY, "a 2 p\nb\na 4 p\n", "-g mixed")
    assert run.counts == (0.5, 1, 2)
    assert 'sensemap, line 3: "a" has other ancestors on line 1' in run.err


@pytest.mark.parametrize(
    ("answers", "key", "options", "warning"),
    [("w 1 a/0\n", KEY, "", "nothing was attempted"), ("", KEY, "", "no answer"), (KEY, "w 1 a b\n", "-m", "excludes")],
)
def test_a_ratio_of_nothing_is_0_with_a_warning(scorer2, answers, key, options, warning):
    run = scorer2(answers, key, None, options)
    assert run.status == 0
    assert all(text in run.out for text in ("precision: 0.000", "recall: 0.000", "attempted: 0.00 %"))
    assert warning in run.err


def test_an_empty_sensemap_gets_a_warning(scorer2):
    run = scorer2("w 1 a\nw 2 p\n", KEY, "", "-g coarse")
    assert run.counts == (1, 2, 2)
    assert "the sensemap is empty" in run.err


def test_a_missing_file_is_an_error(scorer2):
    run = scorer2(KEY, None, None, "absent")
    assert run == (1, "", "scorer2: error: absent: cannot be read: No such file or directory\n")


@pytest.mark.parametrize(("key", "options"), [(KEY, "-g corse"), (KEY, "-x"), (KEY, "-g"), (None, "")])
def test_wrong_arguments_are_a_usage_error(scorer2, key, options):
    run = scorer2(KEY, key, None, options)
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith("usage: scorer2 ANSWERS KEY")


def test_many_fractional_scores_do_not_drift(scorer2):
    names = [f"w {number}" for number in range(150_000)]
    run = scorer2("".join(f"{name} a/0.1 b/0.6\n" for name in names), "".join(f"{name} a\n" for name in names))
    assert run.counts == (15_000, 105_000, 150_000)
