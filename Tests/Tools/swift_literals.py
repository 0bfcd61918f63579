"""Finds the string literals in Swift source, for the tools that check and extract text for people."""

import re
from dataclasses import dataclass, field

TOKEN = re.compile(r'//[^\n]*|(#*)("""|")|[()]')
ESCAPE = re.compile(r"\\(?:u\{(\w+)\}|(.))", re.DOTALL)


def unescape(match: re.Match[str]) -> str:
    return chr(int(match[1], 16)) if match[1] else {"n": "\n", "t": "\t", "\n": ""}.get(match[2], match[2])


@dataclass
class Literal:
    start: int
    end: int = 0
    # The source between the interpolations, with its escapes as they are written.
    pieces: list[str] = field(default_factory=lambda: [""])
    # The source of each interpolation.
    arguments: list[str] = field(default_factory=list)
    is_multiline: bool = False
    is_raw: bool = False
    nested: list["Literal"] = field(default_factory=list)

    @property
    def text(self) -> str:
        """The string's value, with {1}, {2} and so on in place of the interpolations."""
        text = self.pieces[0] + "".join(f"{{{number}}}{piece}" for number, piece in enumerate(self.pieces[1:], 1))
        if self.is_multiline:
            *lines, indent = text.split("\n")[1:]
            text = "\n".join(line.removeprefix(indent) for line in lines)
        return text if self.is_raw else ESCAPE.sub(unescape, text)

    @property
    def has_words(self) -> bool:
        return re.search(r"(?<![-\w])[A-Za-z]{2,}", self.text) is not None


def read_code(source: str, position: int) -> tuple[list[Literal], int]:
    """Returns the literals up to the parenthesis that closes an interpolation, or up to the end, and where that is."""
    literals = []
    depth = 0
    while token := TOKEN.search(source, position):
        position = token.end()
        if token[2]:
            literals.append(read_literal(source, token))
            position = literals[-1].end
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth < 0:
            break
    return literals, position


def read_literal(source: str, opening: re.Match[str]) -> Literal:
    literal = Literal(opening.start(), is_multiline=opening[2] == '"""', is_raw=bool(opening[1]))
    closing, escape = opening[2] + opening[1], "\\" + opening[1]
    position = opening.end()
    while position < len(source) and not source.startswith(closing, position):
        if source.startswith(escape + "(", position):
            start = position + len(escape) + 1
            nested, position = read_code(source, start)
            literal.nested += nested
            literal.arguments.append(source[start : position - 1])
            literal.pieces.append("")
            continue
        length = len(escape) + 1 if source.startswith(escape, position) else 1
        literal.pieces[-1] += source[position : position + length]
        position += length
    literal.end = position + len(closing)
    return literal
