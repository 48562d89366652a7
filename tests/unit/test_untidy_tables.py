"""An untidy table gives the clean table's result, or a message that says what to pass."""

import datetime
import re
import sys
from collections import Counter

import numpy as np
import openpyxl
import pandas as pd
import pytest
from benchmarks import summary_rows
from numpy.testing import assert_allclose

from helpers import fit_table, read_table

pytestmark = pytest.mark.filterwarnings("error")
HEAD, BODY = "name,area,price", "A,50,250/B,60,271/C,70,289/D,80,310/E,90,330"
BASE = f"{HEAD}/{BODY}"
AREA, PRICE = [50, 60, 70, 80, 90], [250, 271, 289, 310, 330]
PAIRS = [*zip(AREA, PRICE, strict=True)]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8", lines="/"):
        (path := tmp_path / "a.csv").write_bytes(text.replace(lines, "\n").encode(encoding))
        return path

    return save


@pytest.fixture
def workbook(tmp_path):
    pytest.importorskip("python_calamine")

    def save(rows, change=lambda book: None):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        change(book)
        book.save(path := tmp_path / "a.xlsx")
        return path

    return save


def each(row, head=HEAD):
    return "/".join([head, *(row.format(*pair, n="ABCDE"[i]) for i, pair in enumerate(PAIRS))])


def is_clean(table, scale=1):
    return table.X.tolist() == [[a] for a in AREA] and (table.y / scale).tolist() == PRICE


def advised(path, option, *names):
    """The message's own advice, as keyword arguments."""
    with pytest.raises(ValueError) as caught:
        read_table(path, *names)
    return eval(f"dict({re.search(rf'{option}=(.*?[])])', str(caught.value))[0]})")


UNTIDY = [
    f"{HEAD}/전국,350,1450/{BODY}",
    f"{HEAD}/World,350,1450/{BODY}",
    BASE.replace("/C", "/Всего,350,1450/C"),
    f"{BASE}/,350,1450",
    f"{BASE}/Mean,70,290/SD,15.8,31.5/Min,50,250/Max,90,330",
    f"{HEAD}/μ,70,290/σ,14.14,28.15/{BODY}",
    f"{BASE}/n,5,5/Somme,350,1450//Médiane,70,289",
    f"{HEAD}/All,350,1450/{BODY}/Mean,70,290",
    BASE.replace("/C", "/a,110,521/C") + "/b,240,929/c,350,1450",
    f"{HEAD}/c,350,1450/a,110,521/" + BODY.replace("/C", "/b,240,929/C"),
    BASE.replace("E,", "Total,"),
    each("{n},{},{},", HEAD + ",side").replace("330,", "330,Total"),
    each("{},{}", "area,price") + "/Source: our survey",
    each("{},{}", "area,price") + "/Total,1450".replace("Total", "350") + "/* estimated",
    each("{},{},{n}", "area,price,name") + "/Source: our survey, second edition, page 5, row 3",
    each("{1},{0},{n},", "price,area,name,remark") + "/Page,1,,",
    each("{1},{0}", "price,area") + "//Notes/All prices include tax",
    f"{HEAD}/,m2,EUR/{BODY}",
    f"{HEAD}/,(m²),(1000 €)/{BODY}",
    f",size,money/{BASE}",
    f"name,size,price/,area,/{BODY}",
    f"{HEAD}/,2020,2021/{BODY}",
    BASE.replace("/C", "/a,55,260.5/C") + "/b,80,309.7",
    f"price/{BASE}",
    f"Houses, price, and area//{BASE}",
    f"Table 3,price/{BASE}",
    BASE.replace("A,", "North/A,").replace("/D", "/South,,/D"),
    BASE.replace(",", " "),
    BASE.replace(",", "    ").replace("/", " /  "),
    BASE.replace(",", "\t").replace("B", '"Rose" Cottage'),
    BASE.replace("B", '"two\nlines"'),
    *(f"{BASE}/F,{gap},5/G,7,{gap}" for gap in ["..", "n.a.", "<NA>", "#VALUE!", "…", "NULL"]),
    *(each("{n},{},$".replace("$", form)) for form in ["US${}", "CHF {}", "{} EUR", "R$ {}.00"]),
    each("{n},{} m²,{}"),
    each("{n};€{},0;€{},0", "name;area;price").replace("€90,0;€330,0", "€90;€330"),
    each("{n},{},{},{n}1", HEAD + ",flat").replace("A1", "12A").replace("B1", "7"),
    each("{n},{0},{1},{0}", HEAD + ",flat").replace("250,50", "250,12A"),
    each("{n},{0},{1},1{0}", HEAD + ",customer_id"),
    each("1{0},{0},{1}", "id,area,price"),
    each("{0},{0},{1}", "Unnamed: 0,area,price"),
    each("{0},{0},{1}", ",area,price"),
    each("19{0}0115,{0},{1}", "sold,area,price"),
    each("19{0}-01-15,{0},{1}", "sold,area,price"),
    each("{n},{},{}", HEAD + ",comment").replace("250", "250,nice"),
]


@pytest.mark.parametrize("text", UNTIDY, ids=range(len(UNTIDY)))
def test_the_result_of_the_clean_table(saved, text):
    assert is_clean(read_table(saved(text), "price"))


@pytest.mark.parametrize(
    ("form", "encoding", "scale"),
    [
        ('"{},000원"', "utf-8", 1000),
        ('"\\{},000"', "cp949", 1000),
        ('"${},000"', "utf-8", 1000),
        ("{}'000", "utf-8", 1000),
        ("({})", "utf-8", -1),
        ("{}-", "utf-8", -1),
        ("$({}.00)", "utf-8", -1),
        ("(${})", "utf-8", -1),
        ("−{} €", "utf-8", -1),
        ("–{}", "utf-8", -1),
        ("{}00%", "utf-8", 1),
        ("{}.-", "utf-8", 1),
        ("-{}.–", "utf-8", -1),
        ('"{}.000,-- €"', "utf-8", 1000),
        ("Fr. {}'000.-", "utf-8", 1000),
        ("kr {} 000", "utf-8", 1000),
        ("Rs.{}", "utf-8", 1),
        ('"Rp{}.000,00"', "utf-8", 1000),
        ("₱{}", "utf-8", 1),
        ('"{} 000,000"', "utf-8", 1000),
    ],
)
def test_ways_to_write_a_number(saved, form, encoding, scale):
    path = saved(each("{n},{}," + form, "이름,면적,가격"), encoding)
    assert is_clean(read_table(path, "가격"), scale)


def test_a_label_that_is_written_once_for_its_group_is_explained(saved):
    path = saved(each("{},{},", "area,price,town").replace("250,", "250,Ulm") + "Kiel")
    assert "the same as above" in read_table(path, "price").notes[0]
    with pytest.raises(ValueError, match="'town' is mostly empty"):
        read_table(saved(path.read_text().replace("271,", "271,Bonn") + "/1,2,"), "price", "town")


def test_a_column_of_ticks_and_blanks_is_explained(saved):
    path = saved(each("{},{},x", "area,price,garden").replace("250,x", "250,"))
    assert 'means "no"' in read_table(path, "price").notes[0]


@pytest.mark.parametrize("values", [["-", "+", "++"], ["NA", "EU", "APAC"], ["*", "**", "***"]])
def test_a_mark_for_a_missing_value_can_be_a_category(values):
    frame = pd.DataFrame({"x": np.sin(range(12)), "kind": values * 4, "y": np.cos(range(12))})
    assert "kind" in str(read_table(frame, "y").notes)
    fit = fit_table(frame, "y", categories=["kind"])
    assert fit.table.columns["kind"] == sorted(values)
    [note] = fit.table.notes
    assert f"'kind' has [{values[0]!r}" in note and "among its categories" in note
    assert_allclose(fit.predict(frame), fit.table.X @ fit.w + fit.b)


def test_numbers_that_pandas_calls_categories_are_categories():
    frame = pd.DataFrame({"zone": pd.Categorical([1, 2, 3] * 4), "y": [5, 9, 2, 6, 8, 1] * 2})
    assert_allclose(fit_table(frame, "y").predict({"zone": [1, 2, 3]}), [5.5, 8.5, 1.5])


@pytest.mark.parametrize("dtype", [str, int])
def test_a_code_is_the_same_with_or_without_its_leading_zeros(dtype):
    frame = pd.DataFrame({"zip": ["02139", "10001"] * 4, "y": [5, 9, 6, 8] * 2})
    fit = fit_table(frame.astype({"zip": dtype}), "y", categories="zip")
    assert_allclose(fit.predict({"zip": ["02139", 2139, "10001"]}), [5.5, 5.5, 8.5])


def test_invisible_characters_do_not_matter(saved):
    rows = each("{},\u200f{},Ulm", "area,\u200eprice,town").replace("Ulm", "Ulm\u200b", 2)
    assert is_clean(read_table(saved(rows), "price"))


def test_the_accounting_zero_is_a_zero(saved):
    path = saved(each("{n}, ${}.00 ,{}") + "/F, $-   ,150/G,-,7")
    assert read_table(path, "price").X.ravel().tolist() == [*AREA, 0]


@pytest.mark.parametrize("features", [None, "area"])
@pytest.mark.parametrize("separator", ";\t")
def test_a_month_does_not_set_the_decimal_mark(saved, features, separator):
    path = saved(each("19{0}.01;{0};{1}.000", "Monat;area;price").replace(";", separator))
    with pytest.raises(ValueError, match="'price' is ambiguous.*decimal="):
        read_table(path, "price", features)
    assert is_clean(read_table(path, "price", features, decimal=","), 1000)


def test_thousands_that_begin_far_down(saved):
    rows = [f"{i % 7};{i}" for i in range(500, 1000)] + ["3;1.000", "4;1.200"]
    assert read_table(saved("/".join(["a;y", *rows])), "y").y[-2:].tolist() == [1000, 1200]


@pytest.mark.parametrize(
    ("text", "rows"), [("x,price/1,2/2,5/3,6/4,7/10,20", 5), (f"{BASE}/Average,70,290", 6)]
)
def test_a_row_that_may_be_either_is_asked_about(saved, text, rows):
    path = saved(text)
    for option, count in (("keep_rows", rows), ("skip_rows", rows - 1)):
        assert len(read_table(path, "price", **advised(path, option, "price")).y) == count


@pytest.mark.parametrize(
    "text",
    [
        f"{BASE}/World,356,1470",
        f"{BASE}/Total,350,290/Source: our survey",
        f"{BASE}/Min,50,250/Max,90,330",
        f"{BASE}/Mean,70,290/SE,7.07,14.07/SD,15.8,31.5",
        f"{BASE}//name,rooms,price/F,3,200/G,4,280",
        f"{BASE}//town,people,cars/F,3,200/G,4,280",
        f"{BASE}/F,70,5,5",
        each("{},{}", "area,price") + "/Total,77",
        each("{n},{0},{1},3{0}", HEAD + ",year").replace("/C", "/F,400,1999/C"),
    ],
    ids=range(9),
)
def test_the_advice_leads_to_the_clean_result(saved, text):
    path, names = saved(text), ("price", "area")
    assert is_clean(read_table(path, *names, **advised(path, "skip_rows", *names)))


def test_tables_one_above_the_other(saved):
    path = saved(f"{HEAD}/F,3,200/G,4,280/{BASE}")
    with pytest.raises(ValueError, match=r"header=4.*header=1, skip_rows=\[4\]"):
        read_table(path, "price")
    assert is_clean(read_table(path, "price", header=4))
    assert len(read_table(path, "price", header=1, skip_rows=[4]).y) == 7


def test_names_that_repeat_under_merged_cells(saved):
    path = saved(each("{n},1{0},2{1},{0},{1}", ",before,,after,/name,area,price,area,price"))
    assert is_clean(read_table(path, "after price", "after area"))


@pytest.mark.parametrize("slope", [1, 2, 2.37])
@pytest.mark.parametrize("m", [5, 6, 11, 101])
def test_an_exact_line_has_no_summary(m, slope):
    x = np.arange(1, m + 1)
    frame = pd.DataFrame({"name": [f"row {i}" for i in x], "x": x, "y": slope * x})
    for table in (frame, frame[::-1], pd.concat([frame] * 2), frame.loc[frame.index.repeat(3)]):
        assert len(read_table(table, "y", "x").y) == len(table)


def test_ordinary_tables_pass_and_totals_do_not():
    rng = np.random.default_rng(0)
    tables = [summary_rows.random_table(rng, m) for m in (8, 30, 200) for _ in range(15)]
    assert Counter(map(summary_rows.outcome, tables))["all fitted"] >= 44
    for kind in ("total", "statistics", "subtotals"):
        spoilt = [summary_rows.with_summary(rng, table, kind) for table in tables[15::4]]
        assert "all fitted" not in map(summary_rows.outcome, spoilt)


def test_standardised_whole_numbers_are_not_taken_for_subtotals():
    x = np.array([1, 3, 2, 7, 5, 9, 7, 20, 11, 13])  # 2 and 7 are the means of the rows above
    frame = pd.DataFrame({"x": (x - x.mean()) / x.std(), "y": np.sin(np.arange(10))})
    assert len(read_table(frame, "y").y) == 10


def test_subtotals_of_long_groups_of_small_numbers():
    group = pd.DataFrame({"x": [1, 2, 3, 1, 4] * 8, "y": [2, 2, 4, 5, 1, 3, 1, 2] * 5})
    frame = pd.concat([group, group.agg(["sum"]), group[:30], group[:30].agg(["sum"])])
    assert len(read_table(frame, "y").y) == 70


def test_a_total_of_two_rows(saved):
    path = saved(f"{HEAD}/A,52,351/B,61,177/C,113,528")
    assert read_table(path, "price").y.tolist() == [351, 177]


@pytest.mark.parametrize("layout", summary_rows.LAYOUTS)
def test_totals_far_from_their_parts(layout):
    for m in (12, 60):
        clean, spoilt = summary_rows.regional_table(np.random.default_rng(m), m, layout)
        assert len(read_table(clean, "x0", "people").y) == len(clean)
        assert sorted(read_table(spoilt, "x0", "people").y) == sorted(clean.x0)


def test_totals_that_no_column_explains():
    clean, spoilt = summary_rows.regional_table(np.random.default_rng(0), 40, "regions and world")
    spoilt = spoilt.drop(columns="region").sample(frac=1, random_state=0)
    assert sorted(read_table(spoilt, "x0").y) == sorted(clean.x0)


def test_a_total_shows_that_small_subtotals_are_hidden():
    clean, spoilt = summary_rows.regional_table(np.random.default_rng(0), 40, "both sexes")
    world = clean[["people", "x0"]].sum().to_frame(999).T
    spoilt = pd.concat([spoilt, world])[["people", "x0"]].sample(frac=1, random_state=0)
    with pytest.raises(ValueError, match=r"skip_rows=\[999\].*other totals"):
        read_table(spoilt, "x0")


def test_columns_that_follow_from_each_other_are_no_proof():
    rng = np.random.default_rng(0)
    for m in (12, 60, 400):
        for _ in range(4):
            assert summary_rows.outcome(summary_rows.sales_table(rng, m)) == "all fitted"
        x = np.linspace(0, 7, m)
        line = pd.DataFrame({"x0": x * np.pi, "x": x, "square": x**2})
        assert summary_rows.outcome(line) == "all fitted"


def test_na_among_other_codes_is_a_category(saved):
    rows = [f"{code},{i},{i * i % 7}" for i, code in enumerate(["EU", "NA", "AS"] * 4)]
    fit = fit_table(saved("/".join(["part,x,y", *rows, "EU,NA,3"])), "y")
    assert fit.features == ["part=EU", "part=NA", "x"] and fit.table.rows_left_out == 1
    assert_allclose(fit.predict({"part": "NA", "x": 0}), fit.b + fit.w[1])


@pytest.mark.parametrize(
    ("cells", "categories"),
    [
        (["3rd", "3rd", "3rd", "1st", "2nd"], ["1st", "2nd", "3rd"]),
        (["+", "-"], ["+", "-"]),
        (["M", "F", "NA", "-"], ["F", "M"]),
        (["None", "Large", "n/a", " Large "], ["Large", "None"]),
        (["K\u00f6ln", "Ko\u0308ln", "Ulm"], ["Köln", "Ulm"]),
        ([["a"], ["b"]], ["['a']", "['b']"]),
    ],
)
def test_categories(cells, categories):
    frame = pd.DataFrame({"kind": cells * 4}).assign(y=lambda frame: frame.index**2 % 7)
    assert read_table(frame, "y").columns == {"kind": categories}


def test_a_stray_cell_and_near_twins_are_named(saved):
    path = saved(each("{n},{0},{1},{0}", HEAD + ",size").replace("B,60", "B,6O"))
    assert "'area' has '6O' in row 3" in " ".join(read_table(path, "price").notes)
    with pytest.raises(ValueError, match=r"'6O' in row 3.*skip_rows=\[3\]"):
        read_table(path, "price", "area")
    with pytest.raises(ValueError, match="'kind' has values that differ only in case"):
        read_table(pd.DataFrame({"kind": ["Male", "male"] * 3, "y": [4, 1, 8, 2, 2, 9]}), "y")


def test_a_late_sign_in_utf8(saved):
    rows = [f"north of the river,{i % 89},{i % 97}" for i in range(12_000)] + ["Köln,1,2"]
    assert "Köln" in read_table(saved("/".join([HEAD, *rows])), "price").columns["name"]


def test_a_wrong_encoding_is_named(saved):
    path = saved(each("{n},{},{}", "이름,면적,가격"), "cp949")
    for encoding in ("latin-1", "utf-8"):
        with pytest.raises(ValueError, match=f"read as {encoding}.*cp949"):
            read_table(path, "가격", encoding=encoding)


def test_a_spreadsheet_agrees_with_its_csv(saved, workbook):
    rows = [[a / 100, a > 60, datetime.date(1900 + a, 1, 2), p] for a, p in PAIRS]
    lines = [f"{a}%,{str(a > 60).upper()},02.01.19{a},{p}" for a, p in PAIRS]
    book = read_table(workbook([["rate", "new", "sold", "price"], *rows]), "price")
    text = read_table(saved("/".join(["rate,new,sold,price", *lines])), "price")
    assert book.features == text.features == ["rate", "new"]
    assert_allclose(book.X, text.X)


def test_hidden_sheets_and_formatted_blank_cells(workbook):
    def change(book):
        book.copy_worksheet(book.active).sheet_state = "hidden"
        book.active.cell(1_048_576, 200).number_format = "0.00"

    assert is_clean(read_table(workbook([["area", "price"], *PAIRS], change), "price"))


@pytest.mark.parametrize("cell", ["=A2*4", 0])
def test_formulas_without_stored_values(workbook, cell):
    with pytest.raises(ValueError, match="'price'.*formulas"):
        read_table(workbook([["area", "price"], *([a, cell] for a in AREA)]), "price")


def test_without_the_spreadsheet_library(workbook, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(ValueError, match="python-calamine.*CSV"):
        read_table(workbook([["area", "price"], *PAIRS]), "price")


def test_a_damaged_spreadsheet(workbook):
    path = workbook([["area", "price"], *PAIRS])
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(ValueError, match="cannot be opened"):
        read_table(path, "price")


@pytest.mark.parametrize("seed", range(60))
def test_numbers_in_any_locale_are_read_rightly_or_asked_about(saved, seed):
    rng = np.random.default_rng(seed)
    thousands, point = rng.choice([",.", ".,", "\u202f,", "’.", " ."]).item()
    marks, columns, texts = {ord(","): thousands, ord("."): point}, [], []
    for places in rng.integers(4, size=2):
        columns.append((rng.lognormal(size=12) * 10.0 ** rng.integers(1, 7)).round(places))
        form = rng.choice(["#", "$#", "# €", "# kg"]).replace("#", "{:#}")
        form = form.replace("#", f"{rng.choice(['', ','])}.{places}f")
        texts.append([form.format(number).translate(marks) for number in columns[-1]])
    path = saved("/".join(map(rng.choice([*";\t|"]).join, [("x", "y"), *zip(*texts, strict=True)])))
    try:
        table = read_table(path, "y")
    except ValueError as error:
        assert "decimal=" in str(error)
        table = read_table(path, "y", decimal=point)
    assert_allclose([table.X[:, 0], table.y], columns)
