"""Turns a WN-LMF lexicon into rows. Links and examples still name senses and synsets by their ids in the file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from graphwsd import limits
from graphwsd.analysis.syntax import LONGEST_WORD
from graphwsd.analysis.typography import entry_form
from graphwsd.downloads.omw import usual_code
from graphwsd.errors import InputError
from graphwsd.lexicon.info import base_language, language_tag
from graphwsd.loaders.frames import frame_of
from graphwsd.loaders.lmf_files import Element
from graphwsd.loaders.senses import Header, LexiconRows, Link, Sense, Synset

LONGEST_ID = 500  # characters
_POS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}  # any other is x

# Each relationship with the relations that state it, and after the bar those that state it backwards.
_RELATIONS = {
    "HYPERNYM": "hypernym | hyponym",
    "INSTANCE_OF": "instance_hypernym | instance_hyponym",
    "PART_OF": "holo_part holo_location holo_portion holonym | mero_part mero_location mero_portion meronym",
    "MEMBER_OF": "holo_member | mero_member",
    "SUBSTANCE_OF": "holo_substance | mero_substance",
    "ENTAILS": "entails | is_entailed_by",
    "CAUSES": "causes | is_caused_by",
    "SIMILAR_TO": "similar |",
    "SEE_ALSO": "also |",
    "ATTRIBUTE": "attribute |",
    "IN_TOPIC": "domain_topic | has_domain_topic",
    "IN_REGION": "domain_region | has_domain_region",
    "IN_USAGE": "exemplifies | is_exemplified_by",
    "ANTONYM": "antonym anto_gradable anto_simple anto_converse |",
    "DERIVATION": "derivation |",
    "PERTAINS_TO": "pertainym |",
    "PARTICIPLE_OF": "participle |",
}
_LINKS = {
    relation: (kind, bool(backwards))
    for kind, both in _RELATIONS.items()
    for backwards, relations in enumerate(both.split("|"))
    for relation in relations.split()
}
_SENSE_KEY = re.compile(r".+%[1-5]:\d\d:\d\d:[^:]*:\d*")
# What dictionaries write and running text does not: the vowel points of Hebrew and Arabic, Hebrew's "!" before a
# word, and the particle after a Chinese word's "+".
_UNWRITTEN = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670]|^!(?=[\u05d0-\u05ea])|(?<=[\u4e00-\u9fff])\\+.$"
)


def lmf_rows(lexicon: Element, file: str, ordered: bool = True) -> LexiconRows:
    """Without `ordered`, the order of a word's senses is known to mean nothing."""
    rows = LexiconRows(header=_header(lexicon, file, ordered))
    _read_entries(lexicon, rows, file)
    members = defaultdict(list)
    for sense in rows.senses:
        members[sense.synset].append(sense)
    for synset in lexicon.get("synsets", ()):
        rows.synset_links += _links(synset)
        examples = _examples(synset, rows.header)
        if synset.get("external"):
            rows.examples += [(synset["id"], text) for text in examples]
        else:
            rows.synsets.append(_synset(synset, members[synset["id"]], examples, rows.header))
    seen: set[str] = set()
    for one in rows.synsets:
        if one.id in seen or not 0 < len(one.id) <= LONGEST_ID:
            raise InputError(f"{file}: the synset id {one.id[:80]!r} is used twice, empty or too long. Mend it.")
        seen.add(one.id)
    return rows


def _header(lexicon: Element, file: str, ordered: bool) -> Header:
    try:
        tag = language_tag(lexicon["language"])
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    language = usual_code(base := base_language(tag)) + tag.removeprefix(base)
    extends = "{id}:{version}".format(**lexicon["extends"]) if lexicon.get("extends") else ""
    header = Header(lexicon["id"], lexicon["version"], language, lexicon["license"], extends)
    entries = [entry.get("senses", []) for entry in lexicon.get("entries", ())]
    if any(sense.get("n") for senses in entries for sense in senses):
        return header._replace(order="shared")
    # A converter that knows no order of senses lists them by synset. Few words may stand so by chance.
    ambiguous = [[sense.get("synset", "") for sense in senses] for senses in entries if len(senses) > 1]
    by_synset = len(ambiguous) >= 20 and sum(own == sorted(own) for own in ambiguous) >= 0.9 * len(ambiguous)
    return header._replace(order="entry" if ordered and not by_synset else "none")


def _read_entries(lexicon: Element, rows: LexiconRows, file: str) -> None:
    """A sense that an extension adds to its base's entry gets no lemma yet."""
    frames, senses, keys = _frames(lexicon), dict[str, Sense](), set[str]()
    irregular: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for entry in lexicon.get("entries", ()):
        headword = entry.get("lemma") or {}
        written, pos = (
            "_".join(headword.get("writtenForm", "").split()),
            _POS.get(headword.get("partOfSpeech", ""), "x"),
        )
        lemma = _form(written)
        for other in (written, *(form.get("writtenForm", "") for form in entry.get("forms", ()))):
            for form in {entry_form(other), _form(other)} - {"", lemma} if lemma else ():
                irregular[f"{form[:LONGEST_WORD]} {pos}"][lemma] = None
        for place, sense in enumerate(entry.get("senses", ()), 1):
            rows.sense_links += _links(sense)
            rows.examples += [(sense["id"], text) for text in _examples(sense, rows.header)]
            if sense.get("external"):
                continue
            earlier = senses.get(sense["id"])
            if earlier and (earlier.lemma, earlier.synset) == (lemma, sense["synset"]):
                continue
            if earlier or not 0 < len(sense["id"]) <= LONGEST_ID:
                raise InputError(
                    f"{file}: the sense id {sense['id'][:80]!r} is used twice, empty or too long. Mend it."
                )
            key = next((key for key in _keys(sense, lexicon["id"], lemma) if key not in keys), sense["id"])
            keys.add(key)
            rank, tally = sense.get("n") or place, sum(count["value"] for count in sense.get("counts", ()))
            own = sorted(frames.get(sense["id"], ()))
            senses[sense["id"]] = Sense(
                key,
                lemma,
                pos,
                sense["synset"],
                written,
                rank,
                min(max(tally, 0), 2**31),
                own,
                sense["id"],
                entry["id"],
            )
    rows.senses = list(senses.values())
    rows.irregular = {form: " ".join(bases) for form, bases in sorted(irregular.items())}


def _form(written: str) -> str:
    return entry_form(_UNWRITTEN.sub("", written))


def _keys(sense: Element, lexicon: str, lemma: str) -> list[str]:
    """The WordNet sense key that it states, or that its id encodes in one of Open English WordNet's two ways."""
    found = [(sense.get("meta") or {}).get("identifier", "")]
    if "__" in sense["id"]:
        from wn.compat.sensekey import unescape

        found += [unescape(sense["id"].removeprefix(f"{lexicon}-"), flavor=flavor) for flavor in ("oewn", "oewn-v2")]
    keys = [key for key in found if len(key) <= LONGEST_ID and _SENSE_KEY.fullmatch(key)]
    return sorted(keys, key=lambda key: (key.rpartition("%")[0] != lemma, len(key)))[:1]


def _frames(lexicon: Element) -> dict[str, set[str]]:
    """By sense. A frame names its senses, is named by them, or stands in an entry for all of its senses."""
    found = defaultdict(set)
    shared = {frame.get("id"): frame for frame in lexicon.get("frames", ())}
    stated = [(frame, frame.get("senses") or ()) for frame in lexicon.get("frames", ())]
    for entry in lexicon.get("entries", ()):
        senses = entry.get("senses", ())
        stated += [(frame, frame.get("senses") or [one["id"] for one in senses]) for frame in entry.get("frames", ())]
        stated += [(shared[name], [one["id"]]) for one in senses for name in one.get("subcat", ()) if name in shared]
    for frame, ids in stated:
        for sense in ids if (complements := frame_of(frame["subcategorizationFrame"])) else ():
            found[sense].add(complements or "")
    return found


def _synset(synset: Element, members: list[Sense], examples: list[str], header: Header) -> Synset:
    places = {member: at for at, member in enumerate(synset.get("members") or ())}
    members = sorted(members, key=lambda sense: places.get(sense.id, places.get(sense.entry, len(places))))
    words = list(dict.fromkeys(sense.written for sense in members if sense.written))
    pos = _POS.get(synset.get("partOfSpeech", ""), members[0].pos if members else "x")
    ili = synset["ili"] if re.fullmatch(r"i\d{1,9}", synset.get("ili", "")) else ""  # "in" only proposes one
    definitions = synset.get("definitions", ())
    definition = "; ".join(_texts(definitions, header))
    if not (definition or ili):  # one in another language is better than none
        definition = next((one["text"] for one in (*definitions, synset.get("ili_definition")) if one), "").strip()
    subject = (synset.get("meta") or {}).get("subject", "")
    supersense = synset.get("lexfile") or (subject if re.fullmatch(r"(noun|verb|adj|adv)\.\w+", subject) else "")
    return Synset(synset["id"], "", pos, words, definition, supersense, examples, synset.get("offset", ""), ili)


def _texts(elements: Iterable[Element], header: Header) -> list[str]:
    """Those that are in the wordnet's language, each once."""
    language = base_language(header.language)
    own = (one for one in elements if usual_code(base_language(one.get("language") or language).lower()) == language)
    return list(dict.fromkeys(filter(None, (" ".join(one["text"].split()) for one in own))))


def _examples(element: Element, header: Header) -> list[str]:
    unquoted = (re.sub(r'^["“]([^"“”]*)["”]$', r"\1", text) for text in _texts(element.get("examples", ()), header))
    return [text.strip() for text in unquoted if 0 < len(text.strip()) <= limits.EXAMPLE_CHARACTERS]


def _links(element: dict[str, Any]) -> Iterator[Link]:
    for relation in element.get("relations", ()):
        if relation["relType"] in _LINKS:
            kind, backwards = _LINKS[relation["relType"]]
            ends = element["id"], relation["target"]
            yield Link(kind, *(ends[::-1] if backwards else ends))
