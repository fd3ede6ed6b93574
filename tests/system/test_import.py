"""`wits import`, on tables as people save them."""

import gzip
from pathlib import Path

import pytest
from harness import play, shared, wits, write

ROWS = [
    ["name", "color", "shape", "size", "weight", "smell", "eat:power", "is a"],
    ["Pêche", "orange", "round", "0.08", "150.5", "fruity|sweet", "food", "fruit"],
    ["no", "grey", "?", "1.5", "", "", "", ""],
]


def table(separator=",", rows=ROWS, ending="\n"):
    return "".join(separator.join(row) + ending for row in rows)


def imported(contents, *options, status=0):
    Path("table.csv").write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return wits("import", "objects", "table.csv", *options, status=status)


def test_a_table_becomes_a_library_that_a_scenario_can_use():
    imported(table(), "--out", "library.yaml")
    play("""
        include: library.yaml
        places: {yard: }
        objects: [{type: pêche, name: it, in: yard}, {type: no, in: yard}]
        agents: {ann: {in: yard, tasks: {eat: it}}}
        expect:
          - type(it, fruit), color(it, orange), size(it, 0.08), weight(it, 150.5)
          - sense(_, ann, power, food), sense(_, ann, smell, sweet), sense(_, ann, color, grey)
    """)


@pytest.mark.parametrize(
    "saved",
    [
        table(";").replace(".", ","),
        "\ufeff" + table(ending="\r\n"),
        table("\t").encode("utf-16"),
        table(ending="\r"),
        "My things, as of May,,,,,,\n,,,,,,,\n\n" + table(ending="\n\n,,,\n"),
        "sep=;\n" + table(" ; "),
        table(rows=[[name.upper() for name in ROWS[0]], *ROWS[1:]]),
        table(rows=[[f'"{cell}"' for cell in row] for row in ROWS]),
        table(rows=[[number, *row] for number, row in zip(["", "0", "1"], ROWS, strict=True)]),
        gzip.compress(table().encode()),
        table() + "Total,,,1.58,150.5\n",
        "Made,2024-01-01,by,hand,in,the,north,wing\n\n" + table(),
        table("\t", rows=[ROWS[0], ["---"] * 8, *ROWS[1:]]),
        table(rows=[*ROWS[:2], ["fruit Total", "", "", "0.08"], ROWS[2], ["", "TOTAL:", "2"]]),
        "```csv\n" + table() + "```\n",
    ],
    ids=range(15),
)
def test_a_table_as_spreadsheets_save_it_reads_like_a_clean_one(saved):
    assert imported(saved).stdout == imported(table()).stdout


def test_a_total_is_a_row_whose_figures_are_a_sum_and_is_said_to_be_left_out():
    rows = "Stock\nroom_id,object_type,count\nbath,soap,700\n,Toothpaste Total,700\n"
    sums = 'bath Total,,"1,400"\nden Total,,2\nden,desk,2\nGrand total,,1402\n'
    done = wits("import", "rooms", write(rows + sums, "a.csv"))
    assert done.stdout == wits("import", "rooms", write(rows + "den,desk,2\n", "b.csv")).stdout
    assert "toothpaste total" in done.stdout
    left_out = [line.split('"')[1] for line in done.stderr.splitlines()]
    assert left_out == ["Stock", "bath Total", "den Total", "Grand total"]


@pytest.mark.parametrize(
    "total",
    [
        ",,Room Total,3",
        ",,Sub-total,3",
        "r1,,Subtotal,3",
        "r1 Total,,,3",
        "Sum,,,3",
        "Total items,,,3",
    ],
)
def test_a_total_may_have_any_usual_label(total):
    rows = "room_id,room_type,object_type,count\nr1,bathroom,soap,\nr1,bathroom,towel,2\n"
    clean = wits("import", "rooms", write(rows, "a.csv")).stdout
    assert wits("import", "rooms", write(rows + total, "b.csv")).stdout == clean


def test_a_row_called_total_that_is_no_sum_is_kept():
    done = imported("name,weight,shelf\ncheerios,30,1\nTotal,41,3\ntrix,45,3\nkix,25,2\n")
    assert "total:" in done.stdout and '"Total" is kept' in done.stderr


def test_a_product_called_total_is_kept():
    done = wits("import", "rooms", shared("cases/faults/total.csv"))
    assert "toothpaste total" in done.stdout and not done.stderr


def test_a_column_of_numbers_and_words_is_words():
    wits("import", "objects", shared("cases/faults/mixed-column.csv"), "--out", "cars.yaml")
    play("""
        include: cars.yaml
        places: {yard: }
        objects: [{type: van, name: van, in: yard}, {type: coupe, name: coupe, in: yard}]
        agents: {ann: {in: yard, tasks: [inspect: van, inspect: coupe]}}
        expect: sense(_, ann, doors, '5more'), sense(_, ann, doors, '2')
    """)


def test_a_table_without_a_header_takes_its_columns_from_an_option():
    named = imported(table(rows=ROWS[1:]), "--columns", ",".join(ROWS[0]))
    assert named.stdout == imported(table()).stdout


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (b"pear,green,long,1,2,,,fruit,extra", "column without a name"),
        (b'pear,"green,long', "quotation mark"),
        (b"NO,green", "has a row already, on line 3"),
        (b"Total,green", "may be a sum"),
        (b",green", 'has no "name"'),
        (b"pear,green,long,-4", "from 0.001"),
        (b"p\xe9ar,green", "not UTF-8"),
        (b'pear,green,long,1,"1,200"', "not a plain number"),
        (b"pear,green,long,2 m", "not a plain number"),
    ],
)
def test_a_bad_table_gets_its_line_and_cause_and_writes_nothing(row, cause):
    done = imported(table().encode() + b"\n" + row + b"\n", "--out", "out.yaml", status=2)
    assert done.stderr.startswith("table.csv:5:") and cause in done.stderr
    assert not Path("out.yaml").exists()


def test_a_title_as_wide_as_the_header_is_passed_over_or_else_pointed_at():
    title, rows = "Things,in,stock\n", "sour,red,round\nsweet,green,long\n"
    clean = imported("flavour,colour,shape\n" + rows)
    assert imported(title + "flavour,colour,shape\n" + rows).stdout == clean.stdout
    assert clean.stderr == ""
    assert "1:1: warning: this row is taken for the header" in imported(title + rows).stderr


def test_a_point_that_may_mark_thousands_is_refused_unless_its_column_tells():
    assert "mark for thousands" in imported("name;mass\nox;1.200\nhen;2\n", status=2).stderr
    assert "mass: 1.200" in imported("name;mass\nox;1.200\nhen;2.5\n").stdout


def test_an_existing_file_is_not_overwritten():
    write("mine", "out.yaml")
    assert "exists" in imported(table(), "--out", "out.yaml", status=2).stderr
    assert Path("out.yaml").read_text() == "mine"


INVENTORY = """Room ID;Room Type;Object Type;Count
Flat 1/no;Kitchen;pan;2
;;Blender;
corridor;bedroom;bed;1
corridor;bedroom;lamp;0
attic;;;
"""


def test_an_inventory_becomes_a_building_that_an_agent_can_search():
    wits("import", "rooms", write(INVENTORY, "rooms.csv"), "--out", "building.yaml")
    play("""
        include: building.yaml
        agents: {ann: {in: attic, tasks: [fetch: blender]}}
        expect:
          - inside(blender_1, attic), inside(pan_2, 'Flat 1/no'), type(corridor, bedroom)
          - \\+ type(_, lamp)
    """)


@pytest.mark.parametrize("command", [("import", "rooms"), ("kb", "classify", "--confidence")])
def test_both_readers_of_an_inventory_take_the_same_forms(command):
    clean = "room_id,room_type,object_type,count\na,kitchen,pan,2\na,kitchen,bed,0\nb,den,desk,1\n"
    saved = "Room;Type;Item;Qty\na;kitchen;pan;2\n;;bed;0\n;;Subtotal;2\nb;den;desk;1\nTotal;;;3\n"
    assert (
        wits(*command, write(saved, "a.csv")).stdout == wits(*command, write(clean, "b.csv")).stdout
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("corridor;hall;rug;1", '"bedroom" on line 4'),
        ("attic;;box;1,5", "whole number"),
        ("attic;;box;1000001", "from 0 to 1000000"),
        ("attic;;box;2.000", "no mark for thousands"),
    ],
)
def test_a_bad_inventory_gets_its_line_and_cause(row, cause):
    done = wits("import", "rooms", write(INVENTORY + row, "rooms.csv"), status=2)
    assert done.stderr.startswith("rooms.csv:7:") and cause in done.stderr


@pytest.mark.parametrize(("name", "places"), [("alfred", 121), ("behavior1k", 311)])
def test_the_public_inventories_import(name, places):
    wits("import", "rooms", shared(f"data/rooms/{name}.tsv"), "--out", "building.yaml")
    assert f"{places} places" in wits("check", "building.yaml").stdout
