"""Find a lexicon's single and multiword concepts among tokens and their lemmas."""

from collections.abc import Iterable, Sequence

from sentihawk.features.tokens import Token

Match = tuple[int, int, str]  # first token, one past the last, concept


class ConceptMatcher:
    def __init__(self, concepts: Iterable[str]) -> None:
        self._concepts = set(concepts)
        # Every proper beginning of a multiword concept, such as `a_lot_` for `a_lot_of_books`.
        self._beginnings = {
            concept[: end + 1]
            for concept in self._concepts
            if "_" in concept
            for end, letter in enumerate(concept)
            if letter == "_"
        }
        self._steps: dict[Token, tuple[str | None, list[str]]] = {}

    def candidates(self, tokens: Sequence[Token]) -> list[Match]:
        """Every match, by start and then by length. A word as written beats its lemma."""
        matches = []
        steps, count = self._steps, len(tokens)
        for start, token in enumerate(tokens):
            if (step := steps.get(token)) is None:
                step = steps[token] = self._extend([""], token)
            concept, beginnings = step
            end = start + 1
            while True:
                if concept:
                    matches.append((start, end, concept))
                if not beginnings or end == count:
                    break
                concept, beginnings = self._extend(beginnings, tokens[end])
                end += 1
        return matches

    def longest(self, tokens: Sequence[Token]) -> list[Match]:
        """The longest matches that do not overlap, from left to right."""
        chosen: list[Match] = []
        last_start, last_end = -1, 0
        for match in self.candidates(tokens):
            if match[0] == last_start:
                chosen[-1] = match
            elif match[0] >= last_end:
                chosen.append(match)
            else:
                continue
            last_start, last_end, _ = match
        return chosen

    def _extend(self, beginnings: list[str], token: Token) -> tuple[str | None, list[str]]:
        """The concept that this token completes, and the beginnings that it continues."""
        concept, longer = None, []
        word, lemma = token.word, token.lemma
        for beginning in beginnings:
            for form in (word,) if word == lemma else (word, lemma):
                phrase = beginning + form
                if concept is None and phrase in self._concepts:
                    concept = phrase
                if (phrase := phrase + "_") in self._beginnings:
                    longer.append(phrase)
        return concept, longer
