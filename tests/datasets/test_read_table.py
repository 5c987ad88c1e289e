"""Files as people save them give the same corpus as clean ones, or a message that says why not."""

import csv
import io
import json
import random
import warnings
import zipfile

import openpyxl
import pandas as pd
import pytest

from linclass._tables import files
from linclass.datasets import Corpus, read_table

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

ROWS = [
    ["¿Qué pasó? El niño añoró la canción.", "sí"],
    ['He said "no", twice; then\nhe left', "no"],
    ["NA", "null"],
    ["007", "007"],
    ['"Quoted” — 5 €', "NA"],
    ["a\ttab", "no"],
    ["a\ttab", "no"],
    [" None ", "sí"],
]
CLEAN = Corpus(*zip(*ROWS, strict=True))
HEADER = ["text", "label"]
LAYOUTS = {
    "clean": [HEADER, *ROWS],
    "other case and spaces": [[" Text", "LABEL  "], *ROWS],
    "extra columns": [["id", "label", "", "text", "notes"]]
    + [[str(i), label, "", text, "a, b"] for i, (text, label) in enumerate(ROWS)],
    "empty rows": [[], HEADER, ["", ""], *ROWS[:3], [], [" "], *ROWS[3:], ["", ""], []],
    "a title": [["Reviews, by label; text"], ["Made on", "Monday"], [], HEADER, *ROWS],
    "empty columns": [["", *row, "", ""] for row in [HEADER, *ROWS]],
}


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, name="mine.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / name, **options)

    return write_and_read


def as_xlsx(*sheets, change=lambda sheet: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"part {number}")
        for row in rows:
            sheet.append(row)
        change(sheet)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", ",;\t|")
def test_any_layout_with_any_separator_encoding_and_line_end(read, layout, separator):
    warnings.filterwarnings("ignore", ".* not Unicode")  # test_encodings.py expects it
    for quoting in [csv.QUOTE_MINIMAL, csv.QUOTE_ALL]:
        content = as_csv(LAYOUTS[layout], delimiter=separator, quoting=quoting)
        for encoding in ["utf-8", "utf-8-sig", "utf-16", "cp1252"]:
            for end in ["\n", "\r\n", "\r"]:
                assert read(content.replace("\n", end).encode(encoding)) == CLEAN


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_in_a_workbook(read, layout):
    assert read(as_xlsx([["Notes"]], LAYOUTS[layout]), "mine.XLSX") == CLEAN


@pytest.mark.parametrize("separator", ",;\t")
def test_columns_by_position(read, separator):
    content = as_csv([row[::-1] for row in ROWS], delimiter=separator)
    assert read(content, text=1, label=0) == CLEAN
    titled = f"Title\nkind{separator}words\n{content}"
    assert read(titled, text=1, label=0, header=True) == CLEAN
    assert read(titled, text="Words", label=0) == CLEAN


def test_what_pandas_writes(tmp_path):
    table, path = pd.DataFrame(ROWS, columns=["Text", "Label"]), tmp_path / "mine.txt"
    for write in [
        table.to_csv,
        lambda path: table.to_csv(path, sep="\t"),
        lambda path: table.to_json(path, orient="records", lines=True),
        lambda path: table.to_json(path, orient="records", lines=True, force_ascii=False),
    ]:
        write(path)
        assert read_table(path) == CLEAN
    table.to_json(tmp_path / "mine.json", orient="records", indent=2)
    assert read_table(str(tmp_path / "mine.json")) == CLEAN


@pytest.mark.parametrize("seed", range(5))
def test_random_texts_survive_any_dialect(read, seed):
    rng = random.Random(seed)
    pieces = [*"\",;\t\n|' \\#", "é", "word", "two words", "\x85", "\u2028", "\x0c", "🙂"]
    for _ in range(40):
        rows = [
            ["".join(rng.sample([*rng.choices(pieces, k=4), "x"], 5)), rng.choice(["yes", "no"])]
            for _ in range(rng.randint(1, 6))
        ]
        # A tab and a line break in one text can make a TSV file ambiguous: see the warnings.
        both = any("\t" in text and "\n" in text for text, _ in rows)
        content = as_csv([HEADER, *rows], delimiter=rng.choice(",;" if both else ",;\t"))
        assert read(content) == Corpus(*zip(*rows, strict=True))


@pytest.mark.parametrize(
    "texts",
    [
        ['"Keep going', "on, and on", 'to the end"', "bye"],  # as valid CSV, one row
        ['"Hello" he said', "plain"],
        ['"never closed', "plain"],
        ['"All of it"', 'a 6" nail'],
    ],
)
def test_a_tsv_without_quoting_keeps_every_row_and_every_quote(read, texts):
    content = "".join(f"ham\t{text}\n" for text in texts)
    assert read(content, text=1, label=0).texts == texts
    assert read("label\ttext\n" + content).texts == texts


@pytest.mark.parametrize(
    "content",
    [
        'label, text\nyes, "Good, really"\nno, Bad\n',
        '"label"\t"text"\n"1"\t"yes"\t"Good, really"\n"2"\t"no"\t"Bad"\n',
        "sep=;\nlabel;text\nyes;Good, really\nno;Bad",
        'label,text,notes\nyes,"Good, really",x\nno,Bad,y\nno,Bad\n',
        'label,text\nyes,"Good, really",,\nno,Bad,\n',
        '{"Text ": "Good, really", "label": "yes"}\n\n{"label": "no", "text": "Bad", "n": [1]}\n',
    ],
)
def test_files_typed_by_hand(read, content):
    corpus = read(content)
    assert (corpus.texts[:2], corpus.labels[:2]) == (["Good, really", "Bad"], ["yes", "no"])


def test_a_long_document_is_whole_and_the_csv_modules_limit_is_put_back(read):
    limit = csv.field_size_limit()
    assert read(as_csv([HEADER, ["word, " * 100_000, "a"]])).texts == ["word, " * 100_000]
    assert csv.field_size_limit() == limit


def test_numbers_are_strings_in_every_format(read):
    def pad(sheet):
        sheet["A3"].number_format = "000"

    expected = Corpus(["1.5", "007", "#N/A"], ["1", "0", "1"])
    assert read(as_xlsx([HEADER, [1.5, 1.0], [7, 0], ["#N/A", "1"]], change=pad)) == expected
    records = [[1.5, 1], ["007", 0], ["#N/A", "1"]]
    assert read("\n".join(json.dumps({"text": t, "label": y}) for t, y in records)) == expected


def test_a_workbook_that_understates_its_size_loses_no_row(read):
    whole, changed = zipfile.ZipFile(io.BytesIO(as_xlsx([HEADER, *ROWS]))), io.BytesIO()
    assert b"A1:B9" in whole.read("xl/worksheets/sheet2.xml")
    with zipfile.ZipFile(changed, "w") as archive:
        for name in whole.namelist():
            archive.writestr(name, whole.read(name).replace(b"A1:B9", b"A1:B2"))
    assert read(changed.getvalue()) == CLEAN


def test_options_settle_what_is_ambiguous(read):
    assert read("text,label\nПривет,да".encode("cp1251"), encoding="cp1251").texts == ["Привет"]
    assert read(b"\xef\xbb\xbfa,b", text=0, label=1, encoding="utf-8").texts == ["a"]
    assert read("sep=;\na, b;x\nc, d;y", text=0, label=1).texts == ["a, b", "c, d"]
    assert read("a, b;x\nc, d;y", text=0, label=1, separator=";").texts == ["a, b", "c, d"]
    assert read("text,label\na,x", text=0, label=1, header=False).labels == ["label", "x"]
    assert read(as_xlsx([HEADER, ["a", "x"]], [HEADER, *ROWS]), sheet="part 2") == CLEAN


POSITIONS = {"text": 0, "label": 1}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("Title\nid;Review;Stars\n1;a, b;5", {}, "'text' or 'label'.* are 'id', 'Review', 'Stars'"),
        ("text\tkind\na\tx", {}, "no column 'label'.* are 'text', 'kind'"),
        ("x\ta, b\ny\tc", {}, "are 'x', 'a, b'.*positions"),
        ("a,x", {"text": 0, "label": 2}, "no column 2"),
        ("a,x", {"text": -1}, "position from 0"),
        ("a,x", {"text": 0, "label": 0}, "same column"),
        ("a,x", {"header": False}, "give positions"),
        ("text,label\na,x\n\nb,\nc, \nd", {}, "label is empty in rows 4, 5, 6"),
        ('text,label\n"a\nb",x\nc,', {}, "label is empty in row 3"),
        ("text,label\na,x\nb,X\nc,x \nd,x", {}, "'x' in rows 2, 5; 'X' in row 3; 'x ' in row 4"),
        ("text,label\na,1\nb,1.0", {}, "'1' in row 2; '1.0' in row 3"),
        ("text,label\na,sí\nb,si\u0301", {}, "differ only"),
        ("text,label,Label\na,x,y", {}, "two columns are called 'label'"),
        ("a,x\ntext,label\nb,x", {}, "data above the header, in row 1"),
        ("text,label\na,x\nWell, no,y", {}, "more cells in row 3"),
        ("label,text,n\nx,a,1\nx,first\nsecond,2", {}, "fewer cells in row 4"),
        ('text,label\na,x\n"Open,y\nb,x', {}, r"row 3 \(from line 3\) has a quote"),
        ('text,label\n"So" he said,x', {}, "row 2 .* has a quote"),
        ("text,label\na,x", POSITIONS, "may be a header"),
        ("words,kind\n" + "a,x\nb,y\n" * 4, POSITIONS, "'kind', so it may be a header"),
        ("a, b;x\nc, d;y", POSITIONS, "separator could be"),
        ("text,label\n", {}, "no row under the header"),
        ("", {}, "no rows"),
        ("text,label\né,x", {"encoding": "ascii"}, "encoding='ascii'"),
        ("text,label\na,x", {"encoding": "klingon"}, "encoding='klingon'"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", {}, "not plain text"),
        (b"\xd0\xcf\x11\xe0 an old workbook", {}, r"again as \.xlsx"),
        (b"PK\x03\x04 cut short", {}, r"again as \.xlsx"),
        ('{"text": "a", "label": "x"}\n{"text": "b",', {}, "line 2 is not JSON"),
        ('{"text": "a", "label": "x"}\n3', {}, "row 2 should be like"),
        ('{"text": "a", "label": "x"}\n{"text": "b", "label": null}', {}, "empty in row 2"),
        ('{"text": "a", "label": ["x", "y"]}', {}, "a list or an object in row 1"),
        ('{"text": "a", "Text": "b", "label": "x"}', {}, "two keys in row 1"),
        ('{"body": "a", "label": "x"}', {}, "found are 'body', 'label'"),
        (as_xlsx([HEADER, *ROWS], [HEADER, *ROWS]), {}, "several sheets.*'part 1', 'part 2'"),
        (as_xlsx([HEADER, *ROWS]), {"sheet": "other"}, "no sheet 'other'.*part 1"),
        (as_xlsx([HEADER, ["#NAME?", "x"]]), {}, "formula has no value in row 2"),
        (as_xlsx([HEADER, ["a", "x"], ["=A2", "=B2"]]), {}, "formula has no value in row 3"),
        ('"a \\"b\\" c"\t"x"\n"d"\t"y"', POSITIONS, "a backslash does not"),
        ("text label\na x", {}, "single cell.*separator="),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else None,
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    ("content", "count", "message"),
    [
        ("text,label\n,x\nb,y", 2, "text is empty in row 2"),
        ("text,label\na,x\n\ufefftext,label\nb,y", 2, "header comes again in row 3"),
        ('text,label\n"Open,x\nb,y\nsix feet 2",x\nc,y', 2, "row 2 has lines that look like rows"),
        ('text\tlabel\n"a\tb\nc"\tx', 2, "meant to go on in row 2"),
        ("label,text,\nx,a,\ny,Well, no", 2, "go on in the next cell in row 3"),
        (as_xlsx([["label", "text"], ["x", "Well", " no"]]), 1, "go on in the next cell in row 2"),
        ('text,label\n"Open, a,x\nsix feet 2",y\nc,x', 2, "row 2 has lines that look like rows"),
        ("a,y\nb,y\ntext,label\nc,x", 1, "rows 1, 2 are taken for a title"),
        ("text,label\n" + "a,x\nb,y\n" * 10 + "Total,20", 21, "label of row 22"),
        ("text,label\n" + "".join(f"a,x{i}\n" for i in range(30)), 30, "30 different labels"),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else None,
)
def test_what_is_doubtful_is_read_with_a_warning(read, content, count, message):
    with pytest.warns(UserWarning, match=message):
        assert len(read(content)) == count


@pytest.mark.parametrize("separator", [None, ",", ";", "\t"])
@pytest.mark.parametrize("options", [{}, POSITIONS, POSITIONS | {"header": True}])
def test_a_file_with_nothing_in_it_says_so(read, separator, options):
    for content in ["", "\ufeff", " \n\n", "sep=,\n", "".encode("utf-16"), as_xlsx([])]:
        with pytest.raises(ValueError, match="there are no rows"):
            read(content, separator=separator, **options)
    for content in ["", "[]", "{}"]:
        with pytest.raises(ValueError, match="there are no rows"):
            read(content, "mine.json", separator=separator, **options)


def test_a_file_past_the_limit_is_refused_unread(read, tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(500_000_001)
    with pytest.raises(ValueError, match="limit of 500 MB"):
        read_table(tmp_path / "huge.csv")
    packed = as_xlsx([HEADER, *[[f"{i} " * 5000, "x"] for i in range(200)]])
    monkeypatch.setattr(files, "MOST_BYTES", 10**6)
    assert len(packed) < 10**6
    with pytest.raises(ValueError, match="limit of 1 MB"):
        read(packed)


def test_a_wrong_path_says_where_it_looked(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.csv"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(IsADirectoryError, match="read_folders"):
        read_table(tmp_path)
