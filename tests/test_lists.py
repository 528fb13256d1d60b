import pytest

from sayward_lm.lists import MAX_BYTES, MAX_VALUES, Columns, read_list
from sayward_lm.tables import ListError
from sayward_lm.values import Entry

TOWNS = (Entry("Portland, OR", ("Rose City", "PDX"), 1200), Entry("Zürich", (), 3), Entry("Salem"))


@pytest.fixture
def read(tmp_path):
    def read(content, name="list.csv", **columns):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_list(tmp_path / name, Columns(**columns))

    return read


def values(found):
    return [entry.value for entry in found.entries]


@pytest.mark.parametrize(
    "text",
    [
        'value,alias,count\n"Portland, OR",Rose City|PDX,1200\nZürich,,3\nSalem,,\n',
        '\ufeffVALUE;Aliases;Count\r\nPortland, OR;"Rose City; PDX";1.200\r\n;;\r\nZu\u0308rich;;3\r\nSalem\r\n',
        "Our towns\n\nCount\tName\tAlias 1\tAlias 2\n1,200\tPortland, OR\tRose City\tPDX\n3.0\t Zürich \n\tSalem",
        'sep=;\nvalue;alias;count\nPortland, OR;Rose City|PDX;1,2E+03\nZürich;;3\n="Salem";;\n',
        'Towns,,,\n,value,alias,count\n,"Portland, OR",Rose City,1000\n,Zürich,,3\n,Salem,,\n'
        ',value,alias,count\n,"Portland, OR",PDX,200\n,Total,,1203\n',
    ],
)
def test_a_table_reads_alike_however_it_was_saved(read, text):
    assert read(text).entries == TOWNS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Portland, OR\nSalem, OR\n"),
        ("a.txt", "\ufeff\n Portland,\xa0OR \r\n\r\nSalem, OR\rSalem, OR"),
        ("a.csv", '"Portland, OR"\n"Salem, OR"\n'),
        ("a.csv", "City\nPortland, OR\nSalem, OR\n"),
        ("a.csv", "# Exported today\n# By Kim\nname\nPortland, OR\nSalem, OR\n"),
        ("a.txt", "```text\n\x1b[32mPortland, OR\x1b[0m\nSalem, OR\n```\n"),
        ("a.txt", "name\tstate\nPortland, OR\tOregon\nSalem, OR\tOregon\n"),
    ],
)
def test_commas_stay_in_values(read, name, text):
    assert values(read(text, name)) == ["Portland, OR", "Salem, OR"]


def test_plain_text_keeps_values_that_look_like_headings_or_quotes(read):
    assert values(read('Name\n12" pizza\n"Big" one\n007', "a.txt")) == ["Name", '12" pizza', '"Big" one', "007"]
    assert values(read("Age\nHeight\nName\nTown\n")) == ["Age", "Height", "Name", "Town"]


def test_columns_can_be_named(read):
    table = "Code,Stop,Riders\nBOS,Boston,9\nDEN,Denver,4\n"
    wanted = (Entry("Boston", ("BOS",), 9), Entry("Denver", ("DEN",), 4))
    assert read(table, value="stop", aliases=("CODE",), count="riders").entries == wanted
    assert read(table.partition("\n")[2], value="2", aliases=("1",), count="3").entries == wanted
    assert values(read(table, label="Stop:")) == ["Boston", "Denver"]


def test_a_doubtful_first_line_is_pointed_out(read):
    assert "If it is a heading, add: column Flavour" in read("Flavour\nMint\n").notes[0]
    assert values(read("Flavour\nMint\n", value="Flavour")) == ["Mint"]


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        ("Code,Stop\nBOS,Boston\n", {}, "any of the columns 1 “Code”, 2 “Stop”"),
        ("Portland, OR\nSalem, OR\n", {}, r"save it as \.txt"),
        ("value,count\nPortland, OR,5\n", {}, "line 2 has more cells"),
        ("value,count\nSalem,lots\n", {}, "line 2 has the count “lots”"),
        ("value,count\nSalem,1.5\n", {}, "whole number"),
        ("value,alias\n,PDX\n", {}, "line 2 has nothing"),
        ('value\nSalem\n"Bend\nEugene\n', {}, "line 3 has an unclosed quotation mark"),
        ("name,code\nSalem,SLE\n", {"value": "town"}, "no column is headed “town”"),
        ("value,alias\n\n", {}, "no values"),
        ("", {}, "no values"),
        ("x" * 300, {}, "over 200 characters"),
        ("Zürich".encode("cp1252"), {}, "not UTF-8"),
        ("Salem".encode("utf-16-le"), {}, "not UTF-8"),
        pytest.param(b"x" * (MAX_BYTES + 1), {}, "over 5 MB", id="bytes"),
        pytest.param("\n".join(map(str, range(MAX_VALUES + 1))), {}, "over 50,000", id="values"),
    ],
)
def test_refusals_name_the_cause(read, content, columns, message):
    with pytest.raises(ListError, match=rf"^list\.csv: .*{message}"):
        read(content, **columns)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path, message in ((tmp_path / "none.txt", "cannot open"), (tmp_path, "not a file")):
        with pytest.raises(ListError, match=message):
            read_list(path)
