"""Small files of each input format, and the ways in which people save them."""

import functools
import gzip

from graphwsd.analysis.parser import Parser
from graphwsd.downloads.models import english_parser_path

PLAIN = "The heron stood by the weir.\nIt ate a crêpe.\n\nNobody minded.\n"
JSONL = '{"id": 7, "text": "The heron stood.", "year": 1999}\n{"text": ""}\n{"text": "It ate a crêpe."}\n'
CONLLU = """\
# newdoc id = pond
# meta::genre = diary
# text = We can't fish it out.
1 We we PRON _ _ 4 nsubj _ _
2-3 can't _ _ _ _ _ _ _ _
2 ca can AUX _ _ 4 aux _ _
3 n't not PART _ _ 4 advmod _ _
4 fish fish VERB _ _ 0 root _ Gloss=pull|Sense=retrieve|SenseWords=4,6|SenseLemma=fish_out
5 it it PRON _ _ 4 obj _ _
5.1 soon soon ADV _ _ _ _ 4:advmod _
6 out out ADP _ _ 4 compound:prt _ SpaceAfter=No
7 . . PUNCT _ _ 4 punct _ _

1 Crêpes _ NOUN _ _ _ _ _ Sense=pancake,dish
2-3 du _ _ _ _ _ _ _ _
2 de de ADP _ _ 4 case _ _
3 le le DET _ _ 4 det _ _
4 jour jour NOUN _ _ 1 nmod _ _

# newdoc
1 Ducks duck NOUN _ _ 0 root _ _

"""
CONLLU = "".join(line if line[0] == "#" else line.replace(" ", "\t") for line in CONLLU.splitlines(True))
XML = """\
<?xml version="1.0" encoding="UTF-8"?>
<corpus>
<text id="d0" genre="diary">
<sentence>
<wf>Crêpes</wf><wf>&amp;</wf><wf lemma="tea" pos="NOUN">tea</wf>
<instance id="d0.t0" lemma="run_out" pos="VERB">ran out</instance><wf>.</wf>
</sentence>
<sentence><instance id="d0.t1" lemma="Pity" pos="NOUN">Pity</instance></sentence>
</text>
<text id="d1"/>
</corpus>
"""
KEYS = "d0.t0 run_out%2:30:00::\nd0.t1 pity%1:11:00:: pity%1:12:00::\n"
TABLE = 'lemma,sense,definition\nweir,weir.1,"a low dam, in a river"\ncrêpe,crêpe.1,"a ""thin"" pancake"\n'

SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank rows": lambda text: (text.replace("\n\n", "\n\n \n\n") + "\n\n").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@functools.cache
def english_parser():
    return Parser(path=english_parser_path())
