"""What site generators add to Markdown, written over so that a CommonMark parser reads the rest rightly.

Every character keeps its place. Code needs no care, since what is written over there is not read as prose either.
"""

import re

# Two characters that Unicode keeps for a program's own use.
SILENT = "\ufdd0"  # stands for nothing
VALUE = "\ufdd1"  # stands for something that a template puts into the sentence

_INSIDE = r"(?:[^{}`\n]|\n(?![ \t\r]*+\n)){0,2000}?"
_LISTINGS = r"(?:highlight|comment|code-?block|mermaid|katex)"
_DIRECTIVE = re.compile(
    rf"""(?P<listing>^[ \t]*+\{{(?:%-?|\{{[<%])[ ]*+{_LISTINGS}\b                # up to its end, and past no other
                     (?:[^{{]++|\{{(?![%{{<\ /-]{{1,6}}(?:end)?{_LISTINGS}\b))*+
                     \{{[%{{<\ -]{{1,6}}(?:end|/[ ]?){_LISTINGS}[ %>-]*+\}}\}}?)
      | (?P<line>^[ \t]*+(?: \[\[?_?(?:TOC|toc)_?\]\]?(?=\s*?$) | --8<--.* | \*\[[^\]\n]++\]:.*
                           | import[ ].{{1,200}}[ ]from[ ]["'].* ))
      | (?P<box>^[ ]{{0,3}}+(?::::++|///)[ ]*+(?:\{{[^{{}}\n]*+\}}|[\w.-]*+)[ |:]*+)  # up to its title
      | (?P<value>\{{\{{{_INSIDE}\}}\}})                                          # Liquid, Jinja and Hugo
      | \{{%{_INSIDE}%\}} | \{{\#[ ]{_INSIDE}\#\}}
      | \{{[ ]?(?::|[.\#][A-Za-z])[^{{}}`\n]*+\}} | (?<=[)\]`])\{{[^{{}}`\n=]*+=[^{{}}`\n]*+\}}   # attributes
      | \{{[\w:-]++\}}(?=`)                                                       # a role in MyST
      | (?<=>[ ])\[![A-Za-z]++\][+-]?                                             # the kind of a call-out
      | (?<![\w:]):[a-z][a-z0-9_+-]++:(?![\w:])                                   # an emoji's name""",
    re.VERBOSE | re.MULTILINE,
)
_ADMONITION = re.compile(
    r"""^(?P<indent>[ \t]*+)(?P<marker>(?:!!!|\?\?\?\+?)(?:[ ]++[\w-]{2,}+){1,4}[ ]*+(?:"|(?=\r?$))|===[ ](?="))
        (?P<title>.*)""",
    re.VERBOSE | re.MULTILINE,
)
_LINE_END = re.compile(r"[ \t\r]*+(?:\n|\Z)")
_LIST_ITEM = "-   ## "


def masked(text: str) -> str:
    return _ADMONITION.sub(_as_list_item, _DIRECTIVE.sub(_mask, text))


def _mask(found: re.Match[str]) -> str:
    text, (start, end) = found.string, found.span()
    if found["box"]:
        return "##".ljust(end - start)  # a heading, so that the title stands apart
    is_alone = (start == 0 or text[start - 1] == "\n") and _LINE_END.match(text, end)
    if is_alone or found["listing"] or found["line"]:
        return " " * (end - start)
    return (VALUE if found["value"] else SILENT) * (end - start)


def _as_list_item(found: re.Match[str]) -> str:
    """The text under MkDocs' `!!! note "Title"` is indented as a list item's is. Outside a list it would be code."""
    marker, title = found["marker"], found["title"].replace('"', " ")
    if marker.startswith("==="):  # a tab, whose name is no prose
        marker, title = marker + title, ""
    return found["indent"] + _LIST_ITEM.ljust(len(marker))[: len(marker)] + title
