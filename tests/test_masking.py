"""Strings shaped like keys or passwords. They are built here in parts, so that scanners do not take them for real."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.text.masking import MASK, mask

TAIL = "a1B2c3D4" * 4


@pytest.mark.parametrize("start", ["sk-", "sk-proj-", "ghp_", "github_pat_", "glpat-", "xoxb-", "AKIA", "AIza", "hf_"])
def test_a_key_is_known_by_its_shape(start):
    assert mask(f"用的是{start}{TAIL}，别外传") == f"用的是{MASK}，别外传"


@pytest.mark.parametrize(
    ("form", "secret"),
    [
        *(
            ("password: {}", "sesame"),
            ("密码：{}，别忘了", "123456"),
            ("**密码**：{}", "１２３４５６"),
            ("DB_PASSWORD={}", "a,b;c9"),
        ),
        *(("my secret password: {}", "sesame"), ('{{"password": "{}"}}', "open the door"), ("密码是{}", "tiger99")),
        *(("The password is {} now", "tiger99"), ("| 密码 | {} |", "tiger99"), ("password: {}", "password1")),
        *(("把密码换成了 {} ，终于能登录", "Qw3rty!2026"), ("the new password will be {} soon", "Zx9!kkLm22")),
        *(("my PIN is {}", "482913"), ("wifi pw: {}", "Tr0ub4dor3"), ("mail: me@example.com / {}", "Sup3rS3cret!")),
        ("| site | Password |\n|---|---|\n| bank | {} |\n\n| a | b |", "sesame"),
        *(("API key: {}", TAIL), ("AWS_SECRET_ACCESS_KEY={}", TAIL), ("Authorization: Bearer {}", TAIL)),
        *(("postgres://ann:{}@localhost/db", "sesame"), ("jwt {}", f"eyJ{TAIL}.{TAIL}.{TAIL}")),
    ],
)
def test_a_secret_goes_and_its_label_stays(form, secret):
    assert mask(form.format(secret)) == form.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        *("token: 2000", "The password is hashed with a salt.", "密码学很有意思", "task-oriented-dialogue-systems-2"),
        *("Pin: version 2.10.4", "Send the password to everyone", "pwd prints the folder"),
        *("The secret is consistency.", "commit 3f4a9c0d1e2b3f4a9c0d1e2b3f4a9c0d1e2b3f4a", "http://localhost:8080/a@b"),
    ],
)
def test_study_notes_are_left_alone(text):
    assert mask(text) == text


@pytest.mark.parametrize("kind", ["RSA PRIVATE KEY", "PGP PRIVATE KEY BLOCK"])
def test_a_private_key_goes_whole(kind):
    assert mask(f"a\n-----BEGIN {kind}-----\n{TAIL}\n-----END {kind}-----\nb") == f"a\n{MASK}\n\n\nb"


@given(st.lists(st.sampled_from(["password", "token", "密码", ": ", "=", " ", "\n", '"', "sk-", TAIL, "is", "好"])))
def test_masking_keeps_the_lines_and_once_is_enough(parts):
    text = "".join(parts)
    assert mask(text).count("\n") == text.count("\n")
    assert mask(mask(text)) == mask(text)
