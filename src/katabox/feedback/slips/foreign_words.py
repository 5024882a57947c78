"""Other languages' words that Python reads as names, and so refuses only when their line runs."""

FOREIGN_NAMES = {
    "true": "True",
    "false": "False",
    **dict.fromkeys(("none", "null", "nil", "undefined", "nothing"), "None"),
    "this": "self",
    **dict.fromkeys(("println", "printf"), "print"),
    "parseint": "int",
}
FOREIGN_METHODS = {
    **dict.fromkeys(("length", "size", "len"), "len({0})"),
    **dict.fromkeys(("push", "add"), "{0}.append(...)"),
    **dict.fromkeys(("contains", "includes", "has"), "... in {0}"),
    **dict.fromkeys(("tostring", "str"), "str({0})"),
    **dict.fromkeys(("equals",), "{0} == ..."),
    "indexof": "{0}.index(...)",
    "touppercase": "{0}.upper()",
    "tolowercase": "{0}.lower()",
    "charat": "{0}[...]",
    "substring": "{0}[start:end]",
    "shift": "{0}.pop(0)",
    "unshift": "{0}.insert(0, ...)",
    "trim": "{0}.strip()",
}
