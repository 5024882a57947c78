import re
from itertools import product

from katabox.exercise import call

OTHER_SPELLINGS = re.compile(r"\$\{[^\W\d]\w*\}|\$\{\$\w+\}\}")


def generate(random):
    for parts in product(["{$", "{", "$", "}", "a", "1", "{$a}"], repeat=4):
        if not OTHER_SPELLINGS.search(template := "".join(parts)):
            yield call("evaluate", template, {"a": "x", "a1": 2})
