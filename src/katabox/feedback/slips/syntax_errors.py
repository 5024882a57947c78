"""Why a file is not Python, which is often that another language or maths writes it so.

A respelling is offered only if Python then reads the line.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import CONFLICT_MARKER, NOT_UTF8, Sources, parse
from katabox.messages import Message, say
from katabox.protocol.facts import Place

from .not_python import not_python
from .source_file import LONGEST_MENDED


class Respelling(NamedTuple):
    pattern: str  # Matched in a line whose text and comments are blanked out.
    new: str  # `{1}` is the pattern's first group.
    cause: str  # This and the fix are templates: `{found}` is what the pattern matched.
    fix: str

    def words(self, found: str = "") -> tuple[Message, Message]:
        values = {"found": found, "lower": found.lower()}
        return say(self.cause, **values), say(self.fix, **values)


def sign(pattern: str, old: str, new: str, meaning: str) -> Respelling:
    return Respelling(
        pattern, new, f"Python has no `{old}`.", f"For {meaning}, write `{new.strip()}`."
    )


BLOCKS = r"if|elif|else|for|while|def|class|try|except|finally|with"
KEYWORDS = rf"{BLOCKS}|return|assert|import|from|raise|and|or|not|in"
OPERAND = r"(?<=[\w)\]])"
TIMES, MINUS_SIGNS = "\N{MULTIPLICATION SIGN}", "\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}"
CURLY = "\u201c\u201d\u2018\u2019"
BRACES = Respelling(
    r"\s*\{\s*$",
    ":",
    "Python does not put `{{ }}` around lines.",
    "End this line with `:`, indent the lines under it, and delete the `}}`.",
)

RESPELLINGS = [
    sign(r"\belse\s+if\b", "else if", "elif", "another choice after an `if`"),
    sign(r"\b(?:elseif|elsif|elf)\b", "{found}", "elif", "another choice after an `if`"),
    sign(r"===", "===", "==", '"is equal to"'),
    sign(r"!==|<>|=!|=/=|≠", "{found}", "!=", '"is not equal to"'),
    sign(r"=<|≤|< =", "{found}", "<=", '"is at most"'),
    sign(r"=>|≥|> =", "{found}", ">=", '"is at least"'),
    sign(r"\s*&&\s*", "&&", " and ", "both"),
    sign(r"\s*\|\|\s*", "||", " or ", "either"),
    Respelling(r"!(?!=)\s*", "not ", "Python has no `!` by itself.", "Write `not`."),
    Respelling(
        r"\\\\", "//", "`\\\\` leans the wrong way.", "To divide to a whole number, write `//`."
    ),
    Respelling(r"\\(?!\s*$)", "/", "`\\` leans the wrong way.", "To divide, write `/`."),
    sign("÷", "÷", "/", "dividing"),
    sign(rf"{TIMES}|·|(?<=[\w)] )[xX](?= [\w(])", "{found}", "*", "multiplying"),
    sign(f"[{MINUS_SIGNS}]", "{found}", "-", "minus"),
    sign("²", "²", " ** 2", "a square"),
    sign(r"(?<= )(?i:mod)(?= )", "{found}", "%", "a remainder"),
    sign(r"(?<= )(?i:div)(?= )", "{found}", "//", "dividing to a whole number"),
    sign(rf"{OPERAND}\s*\+\+(?=;?\s*$)", "++", " += 1", "adding one"),
    sign(rf"{OPERAND}\s*--(?=;?\s*$)", "--", " -= 1", "taking one away"),
    Respelling(
        r"^//|//(?= *[a-zA-Z]+ [a-zA-Z])|(?<=:)\s*//",
        " #",
        "In Python, `//` divides.",
        "A comment starts with `#`.",
    ),
    sign(r"^(?:function|func|fn|fun|define|sub)\b", "{found}", "def", "a function"),
    sign(r"\bcatch\b", "catch", "except", "catching an error"),
    sign(r"^throw(?: new)?\b", "throw", "raise", "an error"),
    sign(r"^foreach\b|^for each\b", "{found}", "for", "a loop"),
    Respelling(
        r"\s+(?i:then|do)\s*:?\s*$", ":", "Python has no `{found}`.", "End the line with `:`."
    ),
    BRACES,
    Respelling(
        r"^(?:var|let|const|int|float|bool|boolean|String|str|dim|set)\s+(?=\w+\s*=)|\bnew\s+(?=\w)",
        "",
        "Python needs no `{found}` here.",
        "Delete that word.",
    ),
    Respelling(
        r"^(assert|return)\s*=\s*",
        "{1} ",
        "`=` does not belong after this word.",
        "Delete the `=`.",
    ),
    Respelling(
        r"(?<![=!<>+\-*/%:])=(?!=)",
        "==",
        "One `=` stores a value. It does not compare.",
        "To ask whether two things are equal, write `==`.",
    ),
    Respelling(
        r"([\w.\[\]]+)(\s*(?:[<>]=?|[=!]=)\s*[\w.\"'-]+\s+(?:and|or)\s+)(?=[<>]|[=!]=)",
        "{1}{2}{1} ",
        "The second comparison does not say what to compare.",
        "Each side of `and` or `or` needs its own whole comparison.",
    ),
    Respelling(r"^elif(?=\s*:)", "else", "`elif` needs a condition.", "Add one, or write `else:`."),
    Respelling(
        r"^(return |[\w.]+ = )(.+?)\s*\?\s*(.+?)\s*:\s*(.+?);?\s*$",
        "{1}{3} if {2} else {4}",
        "Python has no `? :`.",
        "Write `this if condition else that`.",
    ),
    Respelling(
        r"^assert (.+) (?:raises|throws) (\w+)\s*$",
        "with pytest.raises({2}): {1}",
        "`assert` cannot expect an error.",
        "Write `with pytest.raises(...):`, and put the call indented under it.",
    ),
    Respelling(
        r"^else(?=\s+[^:\s])",
        "elif",
        "`else` cannot have a condition.",
        "Write `elif`, or just `else:`.",
    ),
    Respelling(
        r"(?<![\w.])(\d+)(?=[a-df-zA-Z])",
        "{1} * ",
        "Python does not multiply things that only stand side by side.",
        "Put `*` between them.",
    ),
    Respelling(
        r"(?<![\w.])0+(?=[1-9])", "", "A whole number cannot start with 0.", "Delete the 0."
    ),
    Respelling(
        r"^(def \w+)[ -]+(?=\w)",
        "{1}_",
        "A name cannot have a space or a dash in it.",
        "Join its words with `_`.",
    ),
    Respelling(
        r"^(def \w+)\s*:",
        "{1}():",
        "A `def` needs round brackets, even with nothing in them.",
        "Put `()` before the colon.",
    ),
    Respelling(
        r"^assert\.(?i:equals?)\((.+),\s*([^,]+)\);?\s*$",
        "assert {1} == {2}",
        "`assert` is a word of Python's own, and nothing comes after it with a dot.",
        "Write `assert ... == ...`.",
    ),
    Respelling(
        r"^print\s+([^(\s].*?)\s*$", "print({1})", "`print` needs brackets.", "Write `print(...)`."
    ),
    Respelling(
        rf"\b(?!(?:{KEYWORDS})\b)(?i:{KEYWORDS})\b",
        "{lower}",
        "Python does not know `{found}` with capitals.",
        "Write `{lower}`.",
    ),
    Respelling(f"[{CURLY}]", '"', "These quotes are curly ones.", 'Type them again as plain `"`.'),
    Respelling(
        "[\xa0\u200b\u202f]",
        " ",
        "This line has an invisible character, which copying from a page can bring.",
        "Type the line again.",
    ),
    Respelling(
        rf"^((?:{BLOCKS})\b.*?);?\s*$",
        "{1}:",
        "The colon at the end of this line is missing.",
        "Add `:` at the end.",
    ),
]

# What Python's own complaints mean, where no respelling mends the line.
COMPLAINTS = {
    r"'(?P<bracket>.)' was never closed": (
        "The `{bracket}` on this line is never closed.",
        "Add its closing bracket.",
    ),
    r"unmatched '(?P<bracket>.)'": (
        "The `{bracket}` on this line closes nothing.",
        "Delete it, or add its opening bracket.",
    ),
    r"closing parenthesis '(?P<bracket>.)' does not match opening parenthesis '(?P<opening>.)'": (
        "A bracket is opened with `{opening}` but closed with `{bracket}`.",
        "Make each pair match.",
    ),
    r"expected '\('": (
        "A `def` needs one name, with no spaces or signs in it, and then round brackets.",
        "Join its words with `_`.",
    ),
    r"unterminated": (
        "Some text here has no closing quote.",
        "End it with the quote that starts it.",
    ),
    r"expected an indented block": (
        "The line above ends with `:`, so the next one must be further in.",
        "Put four more spaces in front of it.",
    ),
    r"unexpected indent": (
        "This line starts further in than it should.",
        "Line it up with the one above.",
    ),
    r"unindent does not match": (
        "This line does not line up with any line above it.",
        "Indent in steps of four spaces.",
    ),
    r"inconsistent use of tabs": (
        "Some lines are indented with tabs, and some with spaces.",
        "Use four spaces for each step.",
    ),
    r"'return' outside function": (
        "This `return` is not inside a function.",
        "Indent it so that it is under the `def`.",
    ),
}


TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|#.*""")
OPENS_A_BRACE = re.compile(rf"\s*(?:{BLOCKS})\b[^#{{]*:\s*\{{\s*$")
LARGEST_FILE, MOST_IN_A_LINE, MOST_PLACES, MOST_TRIED = 50_000, 3, 4, 30


class Repair(NamedTuple):
    line: str
    changes: tuple[tuple[Respelling, str], ...]  # Each with the text that it replaced.


def slip_in_syntax(sources: Sources, file: str) -> Slip | None:
    source = sources.work[file]
    is_code = len(source) <= LARGEST_FILE and not (
        CONFLICT_MARKER.search(source) or b"\0" in source
    )
    error = error_in(source) if is_code else None
    if error is None or not error.lineno or NOT_UTF8.search(str(error)):
        return None

    def slip(line: int, cause: Message, fix: Message, mended: str | None = None) -> Slip:
        place = Place(file, line)
        return Slip(SlipKind.SPELLING, cause, fix, place, sources.line_at(place), mended)

    if foreign := not_python(sources, Place(file, error.lineno)):
        return foreign
    lines = source.decode("utf-8-sig", "replace").replace("\r\n", "\n").split("\n")
    # After `if x: {`, Python reads on as if in a set, and complains of a later line.
    for number, line in enumerate(lines[: error.lineno], 1):
        if OPENS_A_BRACE.match(line):
            return slip(number, *BRACES.words(), line.strip(" \t{"))
    if error.lineno <= len(lines) and (repair := respelt(lines, error.lineno)):
        first, replaced = repair.changes[0]
        return slip(error.lineno, *first.words(replaced), repair.line.strip())
    for complaint, (cause, fix) in COMPLAINTS.items():
        if found := re.match(complaint, error.msg):
            return slip(error.lineno, say(cause, **found.groupdict()), say(fix))
    return None


def error_in(source: bytes) -> SyntaxError | None:
    try:
        parse(source)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return None
    return None


def respelt(lines: list[str], number: int) -> Repair | None:
    """Find the fewest respellings after which Python gets past this line."""
    line = lines[number - 1]
    code = line.lstrip(" \t")
    margin = line[: len(line) - len(code)]
    tried = [Repair(code, ())] if len(code) <= LONGEST_MENDED else []
    for _ in range(MOST_IN_A_LINE):
        further = (new for old in tried for way in RESPELLINGS for new in applied(way, old))
        tried = list(islice(further, MOST_TRIED))
        for repair in tried:
            if is_read([*lines[: number - 1], margin + repair.line, *lines[number:]], number):
                return repair
    return None


def is_read(lines: list[str], number: int) -> bool:
    """A later line may have a slip of its own, so the lines up to here are also tried alone."""
    line = lines[number - 1]
    body = f"{line[: len(line) - len(line.lstrip())]}    pass"
    # It may end in the middle of a condition, after `or`, with a bracket still open.
    closed = [*lines[: number - 1], f"{line} 0):", body]
    for form in (lines, lines[:number], [*lines[:number], body], closed):
        error = error_in("\n".join([*form, ""]).encode())
        if error is None or "expected 'except'" in error.msg:
            return True
    return False


def applied(respelling: Respelling, old: Repair) -> Iterator[Repair]:
    """Yield the line respelt in one place at a time, and then everywhere."""
    blanked = TEXT_OR_COMMENT.sub(lambda found: "_" * len(found[0]) if found[1] else "", old.line)
    matches = list(re.finditer(respelling.pattern, blanked))
    choices = [[match] for match in matches[::-1][:MOST_PLACES]] + [matches] * (len(matches) > 1)
    for chosen in choices:
        line = old.line[: len(blanked)]
        for match in reversed(chosen):
            groups = [old.line[slice(*match.span(n))] for n in range(match.re.groups + 1)]
            new = respelling.new.format(*groups, lower=match[0].lower())
            line = line[: match.start()] + new + line[match.end() :]
        yield Repair(line, (*old.changes, (respelling, chosen[0][0].strip(" :"))))
