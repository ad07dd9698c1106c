"""Each regular expression of the package, on texts that repeat pieces of itself.

It lists those whose time grows faster than the text, and should list none.
"""

import ast
import importlib
import re
import time
from itertools import product

from tests.serving import ROOT

SIZE = 1500
CHARACTERS = [*"a1A:/.@*?&=%-_#<>$,;{[(\"' \t", "a:", "a.", "a/", "a ", "1,"]


def patterns():
    """Each with its place, and the methods that are called on it."""
    sources = {path: path.read_text("utf-8") for path in (ROOT / "robotslib").rglob("*.py")}
    for path, source in sources.items():
        if "import re\n" not in source:
            continue
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for name, value in vars(importlib.import_module(module)).items():
            if isinstance(value, re.Pattern):
                yield f"{module}.{name}", value, set(re.findall(rf"\b{name}\.(\w+)", source))
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Call(ast.Attribute(ast.Name("re"), method), [ast.Constant(text), _, *_]):
                    if method != "compile":
                        yield f"{module}:{node.lineno}", re.compile(text), {method}


def seconds(pattern, methods, text):
    text = text.encode() if isinstance(pattern.pattern, bytes) else text
    anchored = methods and methods <= {"match", "fullmatch"}
    run = (pattern.fullmatch if "fullmatch" in methods else pattern.match) if anchored else None
    start = time.process_time()
    (run or pattern.findall)(text)
    return time.process_time() - start


def main():
    for place, pattern, methods in patterns():
        words = re.findall(r"[A-Za-z-]{3,}", str(pattern.pattern))[:8]
        pieces = [*CHARACTERS, *words, *(f"{word}:" for word in words)]
        heads = ["", "/", "https://", "<", *words]
        time_taken, head, piece = max(
            (seconds(pattern, methods, head + piece * (SIZE // len(piece)) + "\n!"), head, piece)
            for head, piece in product(heads, pieces)
        )
        longer = seconds(pattern, methods, head + piece * (4 * SIZE // len(piece)) + "\n!")
        if longer > max(8 * time_taken, 0.01):
            print(f"{place}: {longer:.2f} s on {head!r} + {piece!r} × {4 * SIZE // len(piece)}")


if __name__ == "__main__":
    main()
