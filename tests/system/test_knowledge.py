"""Building commonsense bases, asking them, and classifying tables of rooms."""

import gzip
import json
import os
import re
from pathlib import Path

import pytest
from harness import CONFIGS, ROOT, Run, shared, wits, write

BARE = ("--without", "wordnet", "--without", "table")

TURTLE = """\
@prefix : <http://example.org/o#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
:Kitchen rdfs:subClassOf :Room .
:KitchenTool a owl:Class .
:Mx4r1 rdfs:subClassOf :KitchenTool ; rdfs:label "Zerdrücker"@de, "zorb"@en ;
    :Mx4rwLSVCpwpEbGdrcN5Y29ycA "zorbling"@en ;
    rdfs:subClassOf [ owl:onProperty :hasColor ; owl:hasValue "teal" ] .
"""
STATEMENTS = [
    "<o:Kitchen> <s:subClassOf> <o:Room>",
    "<o:Mx4r1> <s:subClassOf> <o:KitchenTool>",
    '<o:Mx4r1> <s:label> "zorb"@en',
    '<o:Mx4r1> <o:prettyString> "zorbling"@en',
    '<o:Mx4r1> <o:hasColor> "teal"',
]
N_TRIPLES = (
    "".join(f"{each} .\n" for each in STATEMENTS)
    .replace("<o:", "<http://example.org/o#")
    .replace("<s:", "<http://www.w3.org/2000/01/rdf-schema#")
)
RDF_XML = """\
<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE rdf:RDF [ <!ENTITY o "http://example.org/o#"> ]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="&o;"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#">
  <owl:Class rdf:about="&o;Kitchen"><rdfs:subClassOf rdf:resource="&o;Room"/></owl:Class>
  <owl:Class rdf:about="&o;Mx4r1">
    <rdfs:label xml:lang="de">Zerdrücker</rdfs:label>
    <rdfs:label xml:lang="en">zorb</rdfs:label>
    <prettyString xml:lang="en">zorbling</prettyString>
    <hasColor>teal</hasColor>
    <rdfs:subClassOf rdf:resource="&o;KitchenTool"/>
  </owl:Class>
</rdf:RDF>
"""
ONTOLOGIES = {
    "turtle": TURTLE.encode(),
    "n-triples": N_TRIPLES.encode(),
    "n-quads": N_TRIPLES.replace(" .\n", " <http://example.org/graph> .\n").encode(),
    "rdf-xml": RDF_XML.encode("latin-1"),
}
EDGES = [
    ("AtLocation", "en/zorbs", "en/den", 4),
    ("AtLocation", "fr/florb", "en/den", 1),
    ("AtLocation", "en/glorp", "en/den", -1),
    ("IsA", "en/zorb/n", "en/gadget/n/wikt/en_1", 1),
    ("IsA", "en/gadget", "en/zorb", 1),
    ("HasProperty", "en/zorb", "en/bright_red", 1),
    ("LocatedNear", "en/zorb", "en/door", 1),
    ("UsedFor", "en/zorb", "en/rolling_downhill/v", 1),
    ("Synonym", "en/zorbling", "en/zorb", 1),
]


def extract(edges, separator="\t"):
    rows = [(f"/r/{how}", f"/c/{start}", f"/c/{end}", str(n)) for how, start, end, n in edges]
    return "".join(separator.join(row) + "\r\n" for row in rows).encode()


def dump(edges):
    lines = []
    for how, start, end, weight in edges:
        edge = [f"/r/{how}", f"/c/{start}", f"/c/{end}"]
        details = json.dumps(
            {"surfaceEnd": "weight", "surfaceText": '"weight": 0', "weight": weight}
        )
        lines.append("\t".join([f"/a/[{'/,'.join(edge)}/]", *edge, details]) + "\n")
    return "".join(lines).encode()


def save(contents, name="source"):
    Path(name).write_bytes(contents)
    return name


def build(*arguments, status=0, **options):
    return wits("kb", "build", *arguments, "--out", "my.kb", status=status, **options)


def ask(*question, status=0):
    return wits("kb", *question, "--kb", "my.kb", status=status).stdout


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
@pytest.mark.parametrize("syntax", ONTOLOGIES)
def test_an_ontology_is_recognised_and_read_in_each_syntax(syntax, packed):
    build(save(packed(ONTOLOGIES[syntax])), *BARE)
    about = ask("about", "zorblings")
    assert "is a: kitchen tool [source]" in about and "color: teal [source]" in about
    assert "zerdr" not in about
    assert ask("where", "zorb").startswith("kitchen: as kitchen tool")


def test_a_restriction_that_denies_a_fact_does_not_give_it():
    def located(place, cardinality):
        limit = f"owl:{cardinality}QualifiedCardinality {int(cardinality == 'min')}"
        return (
            f":Mx4r1 rdfs:subClassOf [ owl:onProperty :locatedIn; owl:onClass {place}; {limit} ] ."
        )

    build(save((TURTLE + located(":Attic", "max") + located(":Cellar", "min")).encode()), *BARE)
    assert "cellar" in ask("about", "zorb") and "attic" not in ask("about", "zorb")


def test_a_long_turtle_file_is_read_whole():
    classes = (
        f':C{n} rdfs:comment """One.\n{"x" * 99} .\n""" ;\n rdfs:subClassOf :Room .\n'
        for n in range(9000)
    )
    build(save((TURTLE + "".join(classes)).encode()), *BARE)
    assert int(ask("sources").split()[-3]) > 9000


def test_an_ontology_opens_no_other_file():
    write("classified", "secret.txt")
    entity = f'<!ENTITY secret SYSTEM "{Path("secret.txt").resolve().as_uri()}"> ]>'
    build(save(RDF_XML.replace("]>", entity).replace(">teal<", ">teal&secret;<").encode()), *BARE)
    assert (
        "color: teal [" in ask("about", "zorb") and b"classified" not in Path("my.kb").read_bytes()
    )


@pytest.mark.parametrize(
    "contents",
    [
        dump(EDGES),
        gzip.compress(dump(EDGES)),
        extract(EDGES),
        b"rel;from;to;weight\n" + extract(EDGES, ";"),
    ],
    ids=["dump", "gzipped", "extract", "spreadsheet"],
)
def test_conceptnet_is_recognised_and_read_in_each_shape(contents):
    build(save(contents), *BARE)
    about = ask("about", "zorbling")
    for fact in (
        "found in: den",
        "is a: gadget",
        "color: bright red",
        "near: door",
        "used for: rolling downhill",
    ):
        assert f"{fact} [ConceptNet: source]" in about
    assert not re.search("florb|glorp", ask("place", "den"))


def test_conceptnet_may_come_through_a_pipe():
    build("/dev/stdin", *BARE, input=dump(EDGES).decode())
    assert ask("isa", "zorbs", "gadget") == "yes\n"


def test_sources_meet_through_wordnet_and_a_crowd_cannot_overrule_it():
    crowd = [
        ("AtLocation", "en/fridges", "en/garages", 2),
        ("AtLocation", "en/zorb", "en/attic", 2),
        ("Synonym", "en/zorb", "en/stapler", 1),
        ("IsA", "en/sofa", "en/chair", 2),
        ("IsA", "en/mouse", "en/rodent", 2),
        ("IsA", "en/furniture", "en/table", 2),
        ("IsA", "en/cat", "en/pet", 2),
    ]
    rodents = TURTLE + ':M rdfs:label "mouse" ; rdfs:subClassOf :Rodent . :Zab rdfs:subClassOf :M .'
    build(
        save(extract(crowd)),
        save(rodents.replace("zorb", "zub").encode(), "o"),
        "--without",
        "table",
    )
    assert re.search(r"garage: .*ConceptNet: source", ask("where", "refrigerator"))
    assert "attic" in ask("where", "stapler") and "kitchen" in ask("where", "zub")
    assert "model-labelled" not in ask("sources")
    for pair in (
        "cat pet",
        "zab animal",
        "mouse device",
        "banana food",
        "fern plant",
        "table furniture",
    ):
        ask("isa", *pair.split())
    for pair in ("sofa chair", "mouse rodent", "furniture table"):
        ask("isa", *pair.split(), status=1)


def test_the_manuals_knowledge_reaches_a_run():
    page = (ROOT / "docs/knowledge.md").read_text()
    build(write(re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)[0], "clinic.yaml"))
    assert ask("where", "pulse ox").startswith("triage room: as pulse oximeter")
    assert "used for: measuring oxygen [clinic.yaml]" in ask("about", "pulse oximeters")
    ask("isa", "mouse", "rodent")
    scenario = write("""
        places: {hall: , near: {type: office, doors: hall}, far: {type: triage bay, doors: hall}}
        objects: [{type: pulse ox, in: near}, {type: pulse ox, in: far}]
        agents: {ann: {in: hall, knows: {places: all}, tasks: [fetch: pulse oximeter]}}
        expect: ["take(_, ann, _, far)"]
    """)
    wits("run", scenario, env={**os.environ, "WITS_KNOWLEDGE": "my.kb"})


@pytest.mark.parametrize(
    ("contents", "explanation"),
    [
        (dump(EDGES)[:-9], "source:9: the last column"),
        (extract(EDGES)[:-9], "source:9: this line has 3 columns, not 4"),
        (gzip.compress(dump(EDGES), 0)[:-40], "source:9: the compressed file is cut off"),
        (extract(EDGES).replace(b"-1", b"many"), 'source:3: the weight "many"'),
        (extract(EDGES).replace(b"/r/LocatedNear", b"near"), "source:7: expected a relation"),
        (extract(EDGES).replace(b"door", b"d\xf6r"), "source:7: this is not UTF-8"),
        (ONTOLOGIES["turtle"][:-9], "source:8: "),
        (ONTOLOGIES["n-triples"][:-5], "source:5: "),
        (ONTOLOGIES["n-quads"][:-30], "source:5: "),
        (ONTOLOGIES["rdf-xml"][:-12], "source:12: "),
        (ONTOLOGIES["rdf-xml"].replace(b"</hasColor>", b"</has>"), "source:10: "),
        (b"types:\n  zorb: {colour: red}", 'source:2:10: unknown key "colour"'),
        (b"just some words", "this is no source of knowledge"),
        (b"", "it is empty"),
        (b"PK\x03\x04", "unpack it"),
        (b'<?xml version="1.0"?>\n<Ontology xmlns="x"/>', "save it as RDF/XML or Turtle"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_source_is_placed_and_the_old_base_stays_whole(contents, explanation):
    old = b"WITSKNOW and so on"
    save(old, "my.kb")
    assert explanation in build(save(contents), *BARE, status=2).stderr
    assert Path("my.kb").read_bytes() == old and sorted(os.listdir()) == ["my.kb", "source"]


def test_a_handbook_may_not_turn_wordnet_upside_down():
    done = build(write("types: {furniture: {is a: table}}", "k.yaml"), status=2)
    assert 'k.yaml:1:27: WordNet has "table" as a kind of "furniture"' in done.stderr


def test_a_build_replaces_nothing_but_a_base():
    assert "not a knowledge base" in build(save(extract(EDGES), "my.kb"), *BARE, status=2).stderr
    assert Path("my.kb").read_bytes() == extract(EDGES)


def test_every_public_sample_imports():
    files = [*shared("data/conceptnet").iterdir(), *shared("data/opencyc").iterdir()]
    summary = build(*files).stdout
    assert all(re.search(rf"[1-9]\d* +\d+  .*{file.name}", summary) for file in files)
    assert "fridge" in ask("place", "kitchen")
    for pair in ("banana food", "fern plant", "mouse device", "table furniture"):
        ask("isa", *pair.split())


def test_the_default_base_knows_many_places_and_names_its_sources():
    table = "".join(path.read_text() for path in (CONFIGS / "knowledge").iterdir())
    assert len(re.findall(r"^  \w.*:$", table, re.M)) >= 160
    kitchen = wits("kb", "place", "kitchen").stdout
    assert "cutting board" in kitchen and "; WordNet" in kitchen and "model-labelled" in kitchen
    assert "color: yellow [Wits table (model-labelled)]" in wits("kb", "about", "banana").stdout


def rooms(name, *listed):
    rows = [
        f"{room}\t{kind}\t{thing}\t1\n" for room, kind, things in listed for thing in things.split()
    ]
    return write("room_id\troom_type\tobject_type\tcount\n" + "".join(rows), name)


def test_classify_prints_each_rooms_type_and_ignores_the_one_given():
    asked = rooms(
        "asked.tsv", ("z", "garage", "zab zyx"), ("k", "", "stove fridge pan"), ("q", "x", "qwzx")
    )
    seen = rooms(
        "seen.tsv", *((n, "Alpha", "zab zob") for n in range(9)), ("b", "Beta_Room", "zab zyx")
    )

    def classify(*options):
        return wits("kb", "classify", asked, *options).stdout

    assert classify("--seen", seen) == "z\tBeta_Room\nk\tkitchen\nq\tunknown\n"
    assert classify("--seen", seen, "--rule", "sum").startswith("z\tAlpha\n")
    assert classify("--among", "bedroom, break_room") == "z\tunknown\nk\tbreak_room\nq\tunknown\n"
    assert classify("--confidence").endswith("q\tunknown\t0.00\n")


@pytest.mark.parametrize(
    ("options", "explanation"),
    [
        (["--rule", "summ"], 'did you mean "sum"'),
        (["--seen", "untyped.tsv"], "untyped.tsv:2"),
        (["--seen", "twice.tsv"], "in an earlier row"),
        (["--out", "x"], "takes no --out"),
    ],
)
def test_classify_explains_bad_input(options, explanation):
    rooms("twice.tsv", ("a", "den", "zab"), ("a", "attic", "zob"))
    asked = rooms("untyped.tsv", ("a", "", "zab"))
    assert explanation in wits("kb", "classify", asked, *options, status=2).stderr


def test_an_agent_classifies_by_the_balanced_rule_unless_told_otherwise():
    scenario = write("""
        places: {hall: , room: {type: beta, doors: hall}}
        objects: [{type: zab, in: room}, {type: zyx, in: room}]
        agents:
          ann:
            in: hall
            knows: {seen: {alpha: {zab: 90, zob: 90}, beta: {zab: 5, zyx: 5}}}
            tasks: [explore]
    """)
    [balanced] = Run(scenario).log("classify")
    [summed] = Run(scenario, "--set", "agents.ann.classify=sum").log("classify")
    assert (balanced["type"], balanced["method"], summed["type"]) == ("beta", "balanced", "alpha")


@pytest.mark.parametrize(
    "parents",
    [
        [[0, 0], []],
        [[n + 1] for n in range(1000)] + [[]],
        [[n + 1] * 3 for n in range(30)] + [[], []],
    ],
    ids=["cycle", "chain", "ladder"],
)
def test_a_wordnet_whose_classes_never_end_is_refused(parents):
    last = len(parents) - 1
    words = {0: "low", last: "high"}
    synsets = (
        f"{n} 06 n 01 {words.get(n, 'low')} 0 {len(up)} {''.join(f'@ {p} n 0 ' for p in up)}| x\n"
        for n, up in enumerate(parents)
    )
    write("".join(synsets), "net/data.noun")
    write(f"low n 1 0 1 0 0\nhigh n 1 0 1 0 {last}\n", "net/index.noun")
    for name in "cntlist.rev", "noun.exc":
        write("", f"net/{name}")
    handbook = write("types: {low: {sense: high}}", "k.yaml")
    done = build("net", handbook, "--without", "table", status=2)
    assert 'data.noun: the classes above "low" go in a circle, or' in done.stderr


def test_wordnet_cannot_be_both_named_and_left_out():
    done = build("/usr/share/wordnet", "--without", "wordnet", status=2)
    assert "drop one of the two" in done.stderr
