"""Tables as people save them, against least squares."""

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

from helpers import fit_table, read_table
from helpers.datasets.tables import grid

pytestmark = pytest.mark.filterwarnings("error")
RNG = np.random.default_rng(0)
X = np.c_[RNG.integers(1950, 2025, 30), RNG.uniform(30, 200, 30).round(1)]
Y = (X @ [900, 3100] - 1.6e6 + RNG.normal(0, 2e4, 30)).round(2)
ROWS = [f"{year:.0f},{area},{price}" for (year, area), price in zip(X, Y, strict=True)]
CLEAN = "\n".join(["year,area,price", *ROWS]) + "\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "표 1.csv").write_bytes(text.encode(encoding))
        return path

    return save


def agrees(fit, X=X, y=Y):
    theirs = LinearRegression().fit(X, y)
    assert_allclose([*fit.w, fit.b], [*theirs.coef_, theirs.intercept_], rtol=1e-7)
    return fit.converged


def as_csv(X, y):
    header = ",".join([*(f"x{j}" for j in range(X.shape[1])), "y"])
    return "\n".join([header, *(",".join(map(repr, row)) for row in np.c_[X, y].tolist())])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        GERMAN,
        "sep=;\n" + GERMAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("year,area,price", " Year , AREA,Price "),
        "House sales, 2024\nprice\n\n" + CLEAN,
        CLEAN + f"Total,{X[:, 1].sum():.1f},{Y.sum():.2f}\n",
    ],
    ids=lambda text: ascii(text[:22]),
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_ways_to_save_the_same_table(saved, text, encoding):
    assert agrees(fit_table(saved(text, encoding), "price", ["year", "area"]))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Baujahr;Größe;Kaufpreis €"),
        ("cp1252", "année;surface m²;coût"),
        ("cp1252", "year;area;price £"),
        ("cp1250", "rok;powierzchnia użytkowa;wartość"),
        ("cp1251", "год;площадь;цена"),
        ("cp949", "연도;면적;가격"),
        ("cp932", "築年;面積;価格"),
        ("gbk", "年份;面积;价格"),
        ("utf-8", "연도;면적;가격"),
        ("utf-8", "year;area;price £"),
        ("utf-16", "연도;면적;가격"),
        ("cp1252", "year;temp °C;price"),
    ],
)
def test_code_pages(saved, encoding, names):
    path = saved(GERMAN.replace("year;area;price", names), encoding)
    fit = fit_table(path, names.split(";")[2])
    assert agrees(fit) and fit.table.features == names.split(";")[:2]


def test_a_spreadsheet_with_a_title_and_another_sheet(tmp_path):
    pytest.importorskip("python_calamine")
    book = openpyxl.Workbook()
    book.active.append(["Notes only"])
    sheet = book.create_sheet("Sales")
    for row in [["Sales"], [], ["Year", "Area", "Price"], *np.c_[X, Y].tolist()]:
        sheet.append([None, *row])
    book.save(path := tmp_path / "a.XLSX")
    assert agrees(fit_table(path, "price"))
    book.copy_worksheet(sheet)
    book.save(path)
    with pytest.raises(ValueError, match="sheet='Sales'"):
        fit_table(path, "price")
    assert agrees(fit_table(path, "price", sheet="sales"))


@pytest.mark.parametrize("seed", range(12))
def test_any_units_agree_with_least_squares(saved, seed):
    rng = np.random.default_rng(seed)
    n = seed % 6 + 1
    Z = rng.normal(size=(50, n)) + 3 * rng.normal(size=(50, 1)) + rng.normal(0, 100, n)
    units, y = 10.0 ** rng.integers(-5, 8, n), Z @ rng.normal(size=n) + rng.normal(size=50)
    fit, theirs = fit_table(saved(as_csv(Z * units, y)), "y"), LinearRegression().fit(Z, y)
    assert fit.converged
    assert_allclose([*fit.w * units, fit.b], [*theirs.coef_, theirs.intercept_], rtol=1e-7)
    assert_allclose(fit.predict(Z[0] * units), theirs.predict(Z[:1]))


def test_nearly_collinear_columns_get_least_squares_and_say_so(saved):
    tangled = np.c_[X, (X[:, 1] * 10.7639).round()]
    fit = fit_table(saved(as_csv(tangled, Y)), "y")
    assert not agrees(fit, tangled) and "['x1', 'x2'] are collinear" in str(fit)


def test_missing_values_are_counted(saved):
    fit = fit_table(saved(CLEAN + "1990,,5\n1991,NA,5\n1992,70\n"), "price")
    assert agrees(fit) and fit.table.rows_left_out == 3 and "3 row(s)" in str(fit)


def test_text_and_constant_columns_are_named(saved):
    path = saved("\n".join(["town,floors,year,area,price", *(f"Ulm,2,{row}" for row in ROWS)]))
    fit = fit_table(path, "price")
    assert agrees(fit) and "'town' is constant" in str(fit) and "'floors' is constant" in str(fit)
    for name in ("town", "floors"):
        with pytest.raises(ValueError, match=name):
            fit_table(path, "price", ["year", name])


@pytest.mark.parametrize(
    ("rows", "left_out"),
    [
        ("a b c d Total,290,975 Source:ONS", "[6]"),
        ("a b c d ,290,975", "[6]"),
        ("TOTAL(4),290,975 a b c d", "[2]"),
        ("a b Subtotal,110,415 c d Subtotal,180,560 Mean,72.5,243.8", "[4, 7, 8]"),
        ("a b c average,100,298", None),
    ],
)
def test_rows_that_sum_up_the_others(saved, rows, left_out):
    known = {"a": "a,50,200", "b": "b,60,215", "c": "c,80,262", "d": "d,100,298"}
    lines = ["name,area,price", *(known.get(row, row) for row in rows.split())]
    table = read_table(saved("\n".join(lines)), "price", "area")
    assert table.y.tolist() == [200, 215, 262, 298]
    assert left_out in table.notes[0] if left_out else not table.notes


def test_total_as_an_ordinary_value(saved):
    path = saved("sex,age,cases\nTotal,10,0\nTotal,20,4\nTotal,30,9\nTotal,40,11\n")
    assert read_table(path, "cases", "age").y.tolist() == [0, 4, 9, 11]


def test_percentages_and_footnote_marks(saved):
    assert read_table(saved("a,y\n5%,1\n7.5%,2\n"), "y").X.ravel().tolist() == [0.05, 0.075]
    for odd in ("21²", "5%"):
        with pytest.raises(ValueError, match="row 4"):
            read_table(saved(f"a,y\n1,1\n2,2\n{odd},3\n"), "y")


def test_thousands_marks(saved):
    for text in ("day;a;y\n01.2020;1.200;1\n02.2020;2.350;2\n", "a,y\n€1.200,1\n€2.350,2\n"):
        with pytest.raises(ValueError, match="'a' is ambiguous"):
            read_table(saved(text), "y", "a")
    path = saved("a;y\n1.200;1\n2.350;2\n3.100;4\n")
    with pytest.raises(ValueError, match="'a' is ambiguous"):
        read_table(path, "y")
    assert read_table(path, "y", decimal=",").X[0] == 1200
    assert read_table(saved("a;y\n1.200;1,5\n2.350;2\n"), "y").X[0] == 1200
    assert read_table(saved('a,y\n"$1,200",1\n"$2,350",2\n'), "y").X[0] == 1200


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (CLEAN.replace("price", "prices"), "no column 'price'.*Did you mean 'prices'"),
        (CLEAN.replace("area", "price"), "2 columns are called"),
        (CLEAN + "1990,70,5O\n", "'price' has '5O' in row 32"),
        (CLEAN + "1990,70,5,5\n", "Row 32 has more cells"),
        (CLEAN + '1990,"70,5\n', "quotation mark"),
        ("year,price\n", "no data"),
        ("", "no data"),
        ("year,area,price\n1,2,3\n2,1,4\n", "too few"),
    ],
    ids=range(8),
)
def test_bad_tables_are_explained(saved, text, says):
    with pytest.raises(ValueError, match=says):
        fit_table(saved(text), "price")


@pytest.mark.parametrize(("limit", "says"), [("MAX_MEGABYTES", "MB"), ("MAX_CELLS", "cells")])
def test_limits(saved, monkeypatch, limit, says):
    monkeypatch.setattr(grid, limit, 0)
    with pytest.raises(ValueError, match=says):
        fit_table(saved(CLEAN), "price")


def test_names_stay_text_in_the_plot(saved, capsys):
    name = r"$\oops{$ <b>가격"
    fit_table(saved(CLEAN.replace("price", name)), name)._ipython_display_()
    shown = capsys.readouterr().out
    assert name in shown and "&lt;b&gt;" in shown
