"""The smallest zips and spreadsheets that a reader takes."""

import io
import struct
import zipfile


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(cells, number_format=0, folder="worksheets", quotes='"'):
    """A minimal xlsx, from references such as "A1" to values. Format 14 is a date."""
    schemas = "http://schemas.openxmlformats.org"
    kind = f"{schemas}/officeDocument/2006/relationships"
    link = f'<Relationships xmlns="{schemas}/package/2006/relationships">'
    link += '<Relationship Id="r1" {}/></Relationships>'
    rows = "".join(
        f'<row><c r="{at}" s="0" t="{"str" if isinstance(value, str) else "n"}">'
        f"<v>{value}</v></c></row>"
        for at, value in cells.items()
    ).replace('"', quotes)
    return zipped(
        {
            "_rels/.rels": link.format(f'Type="{kind}/officeDocument" Target="xl/workbook.xml"'),
            "xl/workbook.xml": f'<workbook xmlns:r="{kind}">'
            '<sheets><sheet name="Pages" r:id="r1"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": link.format(
                f'Type="{kind}/worksheet" Target="{folder}/s.xml"'
            ),
            "xl/styles.xml": f'<styleSheet><cellXfs><xf numFmtId="{number_format}"/></cellXfs>'
            "</styleSheet>",
            f"xl/{folder}/s.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
        }
    )


def ods(url, row, column):
    """A URL in the first cell, and a number in another. Both count from 1, and are 3 or more."""
    cell = '<table:table-cell office:value-type="{}" office:{}="{}"/>'.format
    rows = (
        f"<table:table-row>{cell('string', 'string-value', url)}</table:table-row>"
        f'<table:table-row table:number-rows-repeated="{row - 2}">'
        "<table:table-cell/></table:table-row>"
        f'<table:table-row><table:table-cell table:number-columns-repeated="{column - 1}"/>'
        f"{cell('float', 'value', 1)}</table:table-row>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:spreadsheet><table:table table:name="Pages">{rows}'
            "</table:table></office:spreadsheet>",
        }
    )


def xls(url, row, column):
    """The same as Excel 97's records, in a compound file with that one stream."""

    def record(kind, layout="", *values):
        return struct.pack(f"<HH{layout}", kind, struct.calcsize(f"<{layout}"), *values)

    book, sheet = (record(0x809, "HH12x", 0x600, kind) for kind in (0x05, 0x10))
    end, sheet_at = record(0x0A), 41
    stream = (
        book
        + record(0x85, "I2xBx5s", sheet_at, 5, b"Pages")
        + end
        + sheet
        + record(0x204, f"6xHx{len(url)}s", len(url), url.encode())
        + record(0x203, "HH2xd", row - 1, column - 1, 1)
        + end
    )

    def entry(name, kind, child, start, size):
        name = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBx3i36xiQ", name, len(name), kind, -1, -1, child, start, size)

    # Sector 0 says which sector follows which, 1 is the directory, and 2 to 9 hold the stream.
    last, free = -2, -1
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x2i4x6i", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 4096, last, 0, last, 0, 0
    )
    following = struct.pack("<128i", -3, last, *range(3, 10), last, *[free] * 118)
    directory = entry("Root Entry", 5, 1, last, 0) + entry("Workbook", 2, -1, 2, 4096)
    return (
        header.ljust(512, b"\xff")
        + following
        + directory.ljust(512, b"\0")
        + stream.ljust(4096, b"\0")
    )
