"""A small awkward wordnet in WordNet's file format, and a few sentences in SemCor's.

It has a diamond (salmon), a cycle (restrain, inhibit), a satellite adjective, multiwords, an instance, a
lemma in two cases, an isolated synset and a definition with markup.
"""

from collections import Counter

LEXNAMES = [
    "adj.all", "adv.all", "noun.Tops", "noun.animal", "noun.artifact", "noun.food", "noun.group", "noun.object",
    "noun.person", "noun.possession", "noun.phenomenon", "noun.cognition", "verb.contact", "verb.consumption",
    "verb.possession", "verb.stative",
]  # fmt: skip

# label | words | lexicographer file | pointers | gloss
SYNSETS = """
entity | entity | noun.Tops | | anything that exists
person | person | noun.Tops | @ entity | a human being
animal | animal | noun.Tops | @ entity | a living thing that moves
food | food | noun.Tops | @ entity | what people eat or drink
artifact | artifact | noun.Tops | @ entity | a thing that people made
lender | bank | noun.group | @ entity | a firm that keeps and lends money; "the bank lends money to farmers"
slope | bank | noun.object | @ entity | sloping land beside a river; "they fished from the muddy bank"
river | river | noun.object | @ entity | a wide stream of water
money | money cash | noun.possession | @ entity | coins and notes
cloud | cloud | noun.phenomenon | @ entity | a mass of water drops in the sky; "a dark cloud hid the sun"
earth | Earth earth | noun.object | @i entity | the planet that we live on
fish | fish | noun.animal | @ animal | an animal that lives in water and has gills
salmon | salmon | noun.animal | @ fish @ food | a large fish with pink flesh
trout | trout | noun.animal | @ fish | a spotted river fish
seabass | bass | noun.animal | @ fish | a spiny fish; "he caught a bass in the river"
singer | bass | noun.person | @ person | a man with a deep singing voice; "the bass sang in the choir"
trainer | coach trainer | noun.person | @ person | someone who trains a team; "the coach trained the team"
baker | baker | noun.person | @ person | someone who bakes bread
bird | bird | noun.animal | @ animal | an animal with feathers
wader | crane | noun.animal | @ bird | a tall wading bird; "the crane flew over the marsh"
heron | heron | noun.animal | @ bird | a grey wading bird
goose | goose | noun.animal | @ bird | a large water bird that honks
machine | machine | noun.artifact | @ artifact | a device with moving parts
hoist | crane | noun.artifact | @ machine | a machine that lifts heavy loads; "the crane lifted the steel beam"
bus | bus coach | noun.artifact | @ machine | a road vehicle for many passengers; "we boarded the coach to the airport"
computer | computer | noun.artifact | @ machine | a machine that stores data and runs programs
pipe | pipe | noun.artifact | @ artifact | a tube for smoking tobacco
cigar | cigar | noun.artifact | @ artifact | a roll of tobacco leaves
room | room | noun.artifact | @ artifact | a part of a house
hall | hall | noun.artifact | @ artifact | a large room
drink | drink | noun.food | @ food | a liquid to swallow
beer | beer | noun.food | @ drink | a drink brewed from malt
wine | wine | noun.food | @ drink | a drink made from grapes
hotdog | hot_dog | noun.food | @ food | a sausage in a bun
dog | dog | noun.animal | @ animal | an animal that barks
plan | plan | noun.cognition | | steps worked out <b>ahead</b> & written `down`
ignite | light | verb.contact | + cigar | set fire to; "she lit a cigar"
brighten | light | verb.contact | | make a place bright; "two lamps lit the room"
smoke | smoke | verb.consumption | | breathe in burning tobacco; "he smoked a pipe"; "she smokes a cigar"
paint | paint | verb.contact | | cover with colour; "they painted the room"; "we painted the hall"
swallow | drink | verb.consumption | | swallow a liquid; "they drink beer and wine"
catch | catch | verb.contact | | capture an animal; "she caught a trout and a salmon"
give | give | verb.possession | | hand over
abandon | give_up | verb.possession | | stop trying; "he gave up the plan"
restrain | restrain | verb.contact | @ inhibit | hold back
inhibit | inhibit | verb.contact | @ restrain | keep from acting
be | be | verb.stative | | have a quality
large | large | adj.all | & enormous | great in size
enormous | enormous | adj.all | & large | very large indeed; "an enormous meal"
quickly | quickly | adv.all | | at speed
"""
IRREGULAR = {"noun": "geese goose\n", "verb": "lit light\ngave give\ncaught catch\n", "adj": "", "adv": ""}

# A word before a slash and a synset's label is tagged with that sense.
SEMCOR = {
    "br-a01": [
        "The bank/lender lends money/money to the baker/baker .",
        "She paid cash/money into the bank/lender .",
        "The bank/lender raised its rates .",
        "The coach/trainer picked the team .",
    ],
    "br-k02": [
        "We sat on the bank/slope of the river/river .",
        "He lit/ignite a cigar/cigar .",
        "A heron/heron and a crane/wader waded in the river/river .",
        "A grey cloud/cloud brought rain .",
    ],
}

_POS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


def _synsets(without=()):
    rows = [[cell.strip() for cell in line.split("|")] for line in SYNSETS.strip().splitlines()]
    used = Counter()
    for number, (label, words, lexname, pointers, gloss) in enumerate(rows, 1):
        pos = _POS[lexname.partition(".")[0]]
        kind, keys = "s" if label == "enormous" else pos, {}
        for word in dict.fromkeys(words.lower().split()):
            head = "large:00" if kind == "s" else ":"
            keys[word] = (
                f"{word}%{'nvars'.index(kind) + 1}:{LEXNAMES.index(lexname):02}:{used[word, lexname]:02}:{head}"
            )
            used[word, lexname] += 1
        if label not in without:
            yield label, f"{number:08}", pos, kind, words.split(), lexname, pointers.split(), gloss, keys


# By synset label: the key of its first word, as in KEY["slope"].
KEY = {label: next(iter(keys.values())) for label, *_, keys in _synsets()} | {"bus": "coach%1:04:00::"}


def write_wordnet(folder, without=()):
    """`without` leaves out some synsets that nothing points to."""
    folder.mkdir(parents=True, exist_ok=True)
    synsets = list(_synsets(without))
    places = {label: f"{offset} {kind}" for label, offset, _, kind, *_ in synsets}
    data, index, ranks = {name: ["  1 a licence line\n"] for name in _POS}, [], Counter()
    for _, offset, pos, kind, words, lexname, pointers, gloss, keys in synsets:
        links = [
            f"{s} {places[to]} {'0101' if s == '+' else '0000'}" for s, to in zip(*[iter(pointers)] * 2, strict=True)
        ]
        fields = [offset, f"{LEXNAMES.index(lexname):02}", kind, f"{len(words):02x}", *(f"{word} 0" for word in words)]
        fields += [f"{len(links):03}", *links, *(["01 + 08 00"] if pos == "v" else [])]
        data[lexname.partition(".")[0]].append(f"{' '.join(fields)} | {gloss}  \n")
        for word, key in keys.items():
            ranks[word, pos] += 1
            index.append(f"{key} {offset} {ranks[word, pos]} {3 if ranks[word, pos] == 1 else 0}\n")
    for name, lines in data.items():
        (folder / f"data.{name}").write_text("".join(lines))
        (folder / f"{name}.exc").write_text(IRREGULAR[name])
    (folder / "index.sense").write_text("".join(sorted(index)))
    (folder / "lexnames").write_text("".join(f"{n:02}\t{name}\t0\n" for n, name in enumerate(LEXNAMES)))
    return folder


def write_semcor(folder):
    folder.mkdir(parents=True, exist_ok=True)
    keys = {label: own for label, *_, own in _synsets()}

    def token(written):
        word, _, label = written.partition("/")
        if not label:
            return f"<wf>{word}</wf>"
        lemma, _, sense = keys[label].get(word, KEY[label]).partition("%")
        return f'<wf lemma="{lemma}" wnsn="1" lexsn="{sense}">{word}</wf>'

    for name, sentences in SEMCOR.items():
        body = "".join(f"<s>{''.join(map(token, sentence.split()))}</s>" for sentence in sentences)
        (folder / f"{name}.xml").write_text(f"<contextfile>{body}</contextfile>")
    return folder
