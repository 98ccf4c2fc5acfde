import duckdb
import numpy as np
import pandas as pd
import pytest

from harness.data.tables import read_table, table_from_frame
from harness.errors import UsageError

DAYS = pd.date_range("2024-01-08", periods=12)
CLOSE = [1000.25 + 11.5 * day for day in range(12)]
VOLUME = [1_200_300 + day for day in range(12)]
SWAP_MARKS = str.maketrans(",.", ".,")


def lines(separator=",", date="%Y-%m-%d", number=str):
    rows = zip(DAYS.strftime(date), map(number, CLOSE), map(number, VOLUME), strict=True)
    return [separator.join(row) for row in [("Date", "Close", "Volume"), *rows]]


def german(value):
    return f"{value:,}".translate(SWAP_MARKS)


CLEAN = lines()


@pytest.fixture
def read(tmp_path):
    def read(content, name="prices.csv", time="Date", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else "\n".join(content).encode())
        return read_table(path, time=time, **options)

    return read


def assert_is_the_price_table(frame):
    assert list(frame) == ["Date", "Close", "Volume"]
    assert [dtype.kind for dtype in frame.dtypes] == ["M", "f", "i"]
    assert frame.index.equals(pd.RangeIndex(12))
    assert frame.to_dict("list") == {"Date": list(DAYS), "Close": CLOSE, "Volume": VOLUME}


SAVED = {
    "clean": CLEAN,
    "tabs": lines("\t"),
    "decimal commas": lines(";", number=lambda value: str(value).replace(".", ",")),
    "thousands points": lines(";", "%d.%m.%Y", german),
    "thousands points under a title": ["Kurse, täglich", "", *lines(";", "%d.%m.%Y", german)],
    "thousands commas": lines(number=lambda value: f'"{value:,}"'),
    "thousands commas and tabs": ["Prices", *lines("\t", number=lambda value: f"{value:,}")],
    "thousands spaces": lines(";", number=lambda value: german(value).replace(".", "\u00a0")),
    "BOM and CRLF": "\r\n".join(CLEAN).encode("utf-8-sig"),
    "mixed line ends": [CLEAN[0] + "\r", *CLEAN[1:]],
    "title": ["Daily prices", "", *CLEAN],
    "padded title": ["Daily prices,,", "Date,2024-02-01,", ",,", *CLEAN],
    "separator line": ["sep=;", *lines(";")],
    "empty rows": [*CLEAN[:4], "", ",,", "  ", *CLEAN[4:], "", ""],
    "trailing separators": [line + "," for line in CLEAN],
    "spaces": lines(" , "),
    "spaces before quotes": lines(", ", number=lambda value: f'"{value:,}"'),
    "header case": [" DATE ,Close,Volume", *CLEAN[1:]],
    "newest first": [CLEAN[0], *CLEAN[:0:-1]],
    **{
        date: lines(";", date)
        for date in ("%d/%m/%Y", "%m/%d/%Y", "%Y/%m/%d", "%Y%m%d", "%d-%b-%Y", "%B %d, %Y")
    },
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_the_way_a_table_is_saved_does_not_change_it(read, content):
    assert_is_the_price_table(read(content).frame)


@pytest.mark.parametrize("way", ["title", "padded title", "thousands points under a title"])
def test_the_header_is_found_without_a_time_column(read, way):
    table = read(SAVED[way], time=None)
    assert table.numbers("close").tolist() == CLOSE
    assert "above the header" in table.notes[0]


def with_row(text):
    return [*CLEAN[:3], text, *CLEAN[4:]]


REFUSED = {
    "empty": (b"", "empty"),
    "header only": (CLEAN[:1], "no rows"),
    "no header": (CLEAN[1:], "no header"),
    "latin-1": ("Date,é\n2024-01-01,1".encode("latin-1"), "not UTF-8"),
    "utf-16": ("\n".join(CLEAN).encode("utf-16"), "not UTF-8"),
    "short row": (with_row("2024-01-10,5"), "row 3 has 2 cell.*header has 3"),
    "long row": (with_row("2024-01-10,5,5,7"), "row 3 has 4 cell.*header has 3"),
    "open quote": (with_row('2024-01-10,"5,7'), "quote"),
    "text": (with_row("2024-01-10,halted,7"), "'Close'.*row 3.*'halted'"),
    "two marks": (with_row('2024-01-10,"5,5",7'), "mixes decimal marks"),
    "missing time": (with_row(",5,7"), "'Date' is missing in data row 3"),
    "bad time": (with_row("2024-02-30,5,7"), "'2024-02-30' in data row 3"),
    "today": (with_row("today,5,7"), "'today' in data row 3"),
    "commented row": (with_row("#2024-01-10,5,7"), "row 3"),
    "total": ([*CLEAN, "Total,5,7"], "'Total' in data row 13"),
    "repeated time": (with_row("2024-01-08,5,7"), "repeated, in data rows 1 and 3.*`group`"),
    "day or month": (lines(date="%d/%m/%Y")[:5], "ambiguous.*date_format"),
    "century": (["Date,x", "12/31/68,1", "01/31/69,2"], "century"),
    "some offsets": (with_row("2024-01-10 00:00+01:00,5,7"), "no UTC offset"),
    "1,234": (["Date;x", "2024-01-01;1,234"], "1234 or 1.234"),
    "1.234": (["Date;x", "2024-01-01;1.234"], "1.234 or 1234"),
    "twin columns": (["Date,x,x", "2024-01-01,1,2"], "two columns are named 'x'"),
    "no such column": (["Dates,x", "2024-01-01,1"], "Did you mean 'Dates'"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_doubtful_table_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(UsageError, match=rf"prices\.csv: .*{cause}"):
        read(content)


def test_a_long_row_far_down_is_refused(read):
    with pytest.raises(UsageError, match="30002"):
        read(["a,b", *["1,2"] * 30_000, "1,2,3"], time=None)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"absent\.csv: cannot read"):
        read_table(tmp_path / "absent.csv")


def test_a_name_is_never_a_pattern(read):
    read(with_row("2030-01-01,5,7"), "it's 1.csv")
    assert_is_the_price_table(read(CLEAN, "it's [1].csv").frame)


def test_date_format_settles_day_and_month(read):
    table = read(lines(date="%d/%m/%Y")[:5], date_format="%d/%m/%Y")
    assert list(table.frame["Date"]) == list(DAYS[:4])
    with pytest.raises(UsageError, match="%Q"):
        read(CLEAN, date_format="%Q")


def test_times_sort_as_moments_not_as_text(read):
    table = read(["Date,x", "2024-10-27T02:10+01:00,2", "2024-10-27T02:50+02:00,1"])
    assert table.numbers("x").tolist() == [1, 2]
    assert "moved 2" in table.notes[-1]
    assert read(["Date,x", "10,2", "9,1"]).numbers("x").tolist() == [1, 2]


def test_a_panel_sorts_stably_and_keeps_its_names(read):
    rows = ["date,id,x", "2024-01-02,1,3", "2024-01-01,NA,0", "2024-01-01,1,1", "2024-01-01,01,2"]
    table = read(rows, group="ID")
    assert table.frame["ID"].tolist() == ["NA", "1", "01", "1"]
    assert table.numbers("x").tolist() == [0, 1, 2, 3]
    with pytest.raises(UsageError, match="repeated within ID 1"):
        read([*rows, "2024-01-02,1,9"], group="ID")


def test_columns_get_their_types(read):
    rows = [
        "Date;gap;flag;word;price;count",
        "2024-01-02;n/a;TRUE;x_1;−1,5;1.234",
        "2024-01-01;2;false;;2;7",
    ]
    table = read(rows)
    np.testing.assert_array_equal(table.numbers("gap"), [2, np.nan])
    assert table.frame["flag"].tolist() == [False, True]
    assert table.numbers("price").tolist() == [2, -1.5]
    assert table.numbers("count").tolist() == [7, 1234]
    assert table.column(" WORD") == "word"
    assert "'n/a' in data row 1" in table.notes[0]
    with pytest.raises(UsageError, match="row 1 has the text 'x_1'"):
        table.numbers("word")


def test_accounting_negatives(read):
    assert read(["x", "(1.5)", "2.5-", "3"], time=None).numbers("x").tolist() == [-1.5, -2.5, 3]


def test_every_digit_survives(read):
    values = np.random.default_rng(0).normal(size=200) * 10.0 ** np.arange(-100, 100)
    assert (read(["x", *map(str, values)], time=None).numbers("x") == values).all()


def test_parquet_reads_like_csv(read, tmp_path):
    read(SAVED["newest first"])
    source = duckdb.read_csv(str(tmp_path / "prices.csv"))
    source.write_parquet(str(tmp_path / "a.parquet"))
    assert_is_the_price_table(read((tmp_path / "a.parquet").read_bytes(), "[a].PARQUET").frame)
    with pytest.raises(UsageError, match="not valid Parquet"):
        read(CLEAN, "text.parquet")


def test_parquet_with_time_zones_and_gaps(tmp_path):
    rows = "VALUES (TIMESTAMPTZ '2024-01-01 01:00:00+01', 1), (TIMESTAMPTZ '2025-01-01', NULL)"
    duckdb.sql(f"FROM ({rows}) rows(t, x)").write_parquet(str(tmp_path / "a.parquet"))
    frame = read_table(tmp_path / "a.parquet", time="t").frame
    assert frame["t"][0] == pd.Timestamp("2024-01-01", tz="UTC")
    assert frame["x"].dtype == np.float64


def test_a_frame_in_memory_is_arranged_and_left_alone():
    frame = pd.DataFrame({"Close": CLOSE, "Volume": VOLUME}, DAYS.rename("date")).iloc[::-1]
    before = frame.copy()
    assert_is_the_price_table(table_from_frame(frame, time="Date").frame)
    pd.testing.assert_frame_equal(frame, before)


def test_real_prices_match_pandas(data_folder):
    path = data_folder / "SPY.csv"
    expected = pd.read_csv(path, parse_dates=["Date"])
    pd.testing.assert_frame_equal(read_table(path, time="Date").frame, expected, rtol=1e-14)
