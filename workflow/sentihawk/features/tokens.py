"""Tokens of social text."""

import html
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import simplemma

_LETTER = r"[\w\u0300-\u036f\u0900-\u0dff]"  # with the combining marks that \w leaves out
_TOKEN = re.compile(
    rf"""(?P<url>(?:https?://|www\.)\S+)
    |(?P<tag>(?<!\w)(?:[@\#]\w+|\$[A-Za-z]\w*))
    |(?P<face>(?<!\d)[:;=][-']?(?:[)(\]\[/|]|[DPp](?!\w))|</?3(?!\d))
    |(?P<number>\d+(?:[.,:]\d+)+)
    |(?P<word>{_LETTER}+?(?=[nN]'[tT]\b)|[nN]'[tT]\b|(?<=\w)'(?i:s|m|d|re|ve|ll)\b|{_LETTER}+)
    |(?P<mark>(?P<sign>\S)(?P=sign)*)""",
    re.VERBOSE,
)
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_LEMMATIZER = simplemma.Lemmatizer(cache_max_size=0)  # `_lemma` has the cache


class Token(NamedTuple):
    word: str  # lower case
    lemma: str
    kind: str  # url, tag, face, number, word or mark
    raw: str


@lru_cache(maxsize=1 << 18)
def split_chunk(chunk: str) -> tuple[Token, ...]:
    """Split a run of text that has no spaces. Most recur, so each is worked out once."""
    if chunk.isascii() and chunk.isalnum():
        return (_token(chunk, "word"),)
    chunk = unicodedata.normalize("NFKC", html.unescape(chunk)).replace("’", "'")
    return tuple(_token(m[0], m.lastgroup or "mark") for m in _TOKEN.finditer(chunk))


def _token(raw: str, kind: str) -> Token:
    word = raw.lower()
    if kind == "word":
        word = _STRETCHED.sub(lambda run: run[1] * 2, word)
        return Token(word, _lemma(word), kind, raw)
    if kind == "url":
        word = "<url>"
    elif kind == "mark":
        word = word[:3]
    return Token(word, word, kind, raw)


@lru_cache(maxsize=1 << 18)
def _lemma(word: str) -> str:
    return _LEMMATIZER.lemmatize(word, lang="en").lower() if word.isalpha() else word
