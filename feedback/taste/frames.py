"""Finds the rewordings that vectors miss.

"It's bad" and "It's not good" say the same, and are far apart as vectors. Such a pair shares a
frame: the same words with one left open, and a negation in just one of the two.
"""

import re
import zlib

from emendo.wording import words

# In a longer sentence one word moves the vector too little for it to be missed.
_LONGEST = 12
_CONTRACTIONS = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "n't": " not",
    "'s": " is",
    "'re": " are",
    "'m": " am",
}
_CONTRACTION = re.compile(f"(?:{'|'.join(_CONTRACTIONS)})\\b")
_NEGATIONS = ("not", "never")
# These change with the open word: "a wrong turn", "not the right turn".
_ARTICLES = ("a", "an", "the")


def frames_of(text: str, *, opposite: bool = False) -> list[int]:
    """Hashes of the text's frames or, with `opposite`, of those that its rewordings would have."""
    # Without its hyphen, "ill-defined" is one word.
    spelt_out = " ".join(words(re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", "", text)))
    every = _CONTRACTION.sub(lambda match: _CONTRACTIONS[match[0]], spelt_out).split()
    plain = [word for word in every if word not in (*_NEGATIONS, *_ARTICLES)]
    if not 1 < len(plain) <= _LONGEST:
        return []
    is_negated = (sum(word in _NEGATIONS for word in every) + opposite) % 2
    frames = ([*plain[:gap], str(is_negated), "_", *plain[gap + 1 :]] for gap in range(len(plain)))
    # A collision only brings up one more candidate for NLI.
    return [zlib.crc32(" ".join(frame).encode()) >> 1 for frame in frames]
